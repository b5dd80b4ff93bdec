"""GraphQL multipart requests. Each file goes straight to disk, so an upload of any shape takes little memory.

Starlette's own form reader holds each small file in memory and each large one open, until the request ends.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import aiofiles
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.requests import Request
from strawberry.file_uploads.utils import replace_placeholders_with_files

from turnlens.ingest.finding.uploads import UploadedFile
from turnlens.limits import MAX_QUERY_BYTES, MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES
from turnlens.server.bodies import parse_json, shown_size, stream_body
from turnlens.server.refusals import bad_request, too_large

_FIELDS = ("operations", "map")
_WRITE_BYTES = 2**20


async def read_multipart(request: Request, folder: Path) -> Any:
    """The operation, with an `UploadedFile` under `folder` in the place of each file."""
    boundary = parse_options_header(request.headers["content-type"])[1].get(b"boundary")
    if not boundary:
        raise bad_request("The multipart request's Content-Type names no boundary.")
    try:
        form = _Form(boundary, folder)
        async for chunk in stream_body(request, MAX_UPLOAD_BYTES, "The upload"):
            form.parser.write(chunk)
            if form.unwritten_bytes >= _WRITE_BYTES:
                await form.write()
    except FormParserError as error:
        raise bad_request(f"The multipart request is malformed: {error}.") from None
    if not form.ended:
        raise bad_request("The multipart request ends before its closing boundary.")
    await form.write()
    if "operations" not in form.fields:
        raise bad_request("The multipart request has no `operations` field.")
    operations, places = (parse_json(bytes(form.fields.get(name, b"{}"))) for name in _FIELDS)
    try:
        return replace_placeholders_with_files(operations, places, form.files)
    except (LookupError, ValueError, TypeError, AttributeError):
        raise bad_request("`map` must lead from each file's part to a place in `operations`.") from None


@dataclass(slots=True)
class _Header:
    name: bytearray = field(default_factory=bytearray)
    value: bytearray = field(default_factory=bytearray)


class _Form:
    def __init__(self, boundary: bytes, folder: Path) -> None:
        self.fields: dict[str, bytearray] = {}
        self.files: dict[str, UploadedFile] = {}
        self.ended = False
        self.unwritten_bytes = 0
        self._folder = folder
        self._unwritten: dict[Path, bytearray] = {}
        self._headers: list[_Header] = []
        self._target: Path | bytearray = bytearray()
        self.parser = MultipartParser(
            boundary,
            {
                "on_part_begin": self._headers.clear,
                "on_header_begin": lambda: self._headers.append(_Header()),
                "on_header_field": lambda data, start, end: self._headers[-1].name.extend(data[start:end]),
                "on_header_value": lambda data, start, end: self._headers[-1].value.extend(data[start:end]),
                "on_headers_finished": self._open_part,
                "on_part_data": self._add_data,
                "on_end": lambda: setattr(self, "ended", True),
            },
        )

    async def write(self) -> None:
        for path, data in self._unwritten.items():
            async with aiofiles.open(path, "ab") as file:
                await file.write(data)
        self._unwritten, self.unwritten_bytes = {}, 0

    def _open_part(self) -> None:
        dispositions = (bytes(each.value) for each in self._headers if each.name.lower() == b"content-disposition")
        options = parse_options_header(next(dispositions, b""))[1]
        name = options.get(b"name", b"").decode(errors="replace")
        if name in self.fields or name in self.files:
            raise bad_request(f"The multipart request has two parts named {name[:100]!r}.")
        if name in _FIELDS:
            self._target = self.fields[name] = bytearray()
        elif b"filename" not in options:
            raise bad_request(f"The part {name[:100]!r} is not `operations` or `map`, so it needs a filename.")
        elif len(self.files) == MAX_UPLOAD_FILES:
            raise too_large(f"The upload has more than the limit of {MAX_UPLOAD_FILES:,} files. Send a zip.")
        else:
            self._target = self._folder / str(len(self.files))
            self._unwritten[self._target] = bytearray()
            self.files[name] = UploadedFile(options[b"filename"].decode(errors="replace"), self._target)

    def _add_data(self, data: bytes, start: int, end: int) -> None:
        if isinstance(self._target, Path):
            self._unwritten.setdefault(self._target, bytearray()).extend(data[start:end])
            self.unwritten_bytes += end - start
        elif len(self._target) + end - start > MAX_QUERY_BYTES:
            raise too_large(f"The upload's `operations` or `map` is over the limit of {shown_size(MAX_QUERY_BYTES)}.")
        else:
            self._target.extend(data[start:end])
