"""The client's files."""

import mimetypes
from pathlib import Path

import turnlens

ASSETS = Path(turnlens.__file__).parent / "static" / "assets"


async def test_the_clients_files_keep_their_types_whatever_the_system_says(lens, monkeypatch):
    one_of_each_kind = {file.suffix: f"/assets/{file.name}" for file in ASSETS.iterdir()} | {".html": "/"}
    mimetypes.init()
    for suffix in one_of_each_kind:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")  # As a Windows registry may have it.

    served = {suffix: (await lens.http.get(path)).headers["content-type"] for suffix, path in one_of_each_kind.items()}

    assert served == {
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript; charset=utf-8",
        ".css": "text/css; charset=utf-8",
        ".svg": "image/svg+xml",
        ".woff2": "font/woff2",
    }
