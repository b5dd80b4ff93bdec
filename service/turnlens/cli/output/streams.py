"""The standard streams, set up so that any text can be printed safely and a failed write is no traceback."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
from typing import TYPE_CHECKING, TextIO

from turnlens.plain_text import CONTROLS

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# Windows reports a pipe with no reader as EINVAL.
_READER_LEFT = {errno.EPIPE, errno.EINVAL} if os.name == "nt" else {errno.EPIPE}
# The group is what styles and progress bars are drawn with.
_ESCAPES = re.compile(rf"(\x1b\[(?:[0-9;]*m|\?25[hl]|2K|1A)|\r)|{CONTROLS.pattern}")


class _Filtered(io.TextIOWrapper):
    """Replaces the controls in what libraries print, such as a usage error or a traceback that quotes a log."""

    def write(self, text: str, /) -> int:
        super().write(_ESCAPES.sub(lambda match: match[1] or "\ufffd", text))
        return len(text)


class _Redirected(io.FileIO):
    """A file or pipe that is given up at its first failed write, so that the flush on exit does not fail again."""

    _given_up = False

    def write(self, data: ReadableBuffer, /) -> int:
        if not self._given_up:
            try:
                return super().write(data)
            except OSError as error:
                self._given_up = True
                self.report(error)
        return memoryview(data).nbytes

    def report(self, error: OSError) -> None:
        """When standard error itself fails, there is nowhere to say so."""


class _RedirectedOutput(_Redirected):
    def report(self, error: OSError) -> None:
        if error.errno in _READER_LEFT:
            sys.exit(1)  # As after `| head`, which needs no message.
        sys.exit(f"Error: Cannot write to standard output: {error.strerror}. The output is incomplete.")


def prepare_streams() -> None:
    """Files and pipes get UTF-8 on every system. A terminal shows `?` for what its encoding lacks."""
    # Python gives None for a stream that was closed when the program started.
    sys.stdin = sys.stdin or _nothing("r")
    sys.stdout = _prepared(sys.stdout or _nothing("w"), _RedirectedOutput)
    sys.stderr = _prepared(sys.stderr or _nothing("w"), _Redirected)


def _nothing(mode: str) -> TextIO:
    return io.TextIOWrapper(io.FileIO(os.open(os.devnull, os.O_RDWR), mode, closefd=False), "utf-8")


def _prepared(stream: TextIO, redirected: type[_Redirected]) -> TextIO:
    if isinstance(stream, io.TextIOWrapper) and stream.isatty():
        return _Filtered(stream.buffer, stream.encoding, errors="replace", line_buffering=True)
    file = io.BufferedWriter(redirected(stream.fileno(), "w", closefd=False))
    return _Filtered(file, "utf-8", errors="replace", line_buffering=True)
