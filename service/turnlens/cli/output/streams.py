"""The standard streams, set up so that any text can be printed and a failed write is no traceback."""

from __future__ import annotations

import errno
import io
import os
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

# Windows reports a pipe with no reader as EINVAL.
_READER_LEFT = {errno.EPIPE, errno.EINVAL} if os.name == "nt" else {errno.EPIPE}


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
        stream.reconfigure(errors="replace")
        return stream
    file = io.BufferedWriter(redirected(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(file, "utf-8", errors="replace", line_buffering=True)
