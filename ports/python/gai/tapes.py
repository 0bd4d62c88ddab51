"""Where a recording's bytes go: to a stream, or round a ring in memory."""

from __future__ import annotations

import io
from collections import deque
from typing import Protocol

from .records import HEADER


class Output(Protocol):
    """A binary stream. Its `flush` is called too, if it has one."""

    def write(self, data: bytes, /) -> object: ...


def write_all(out: Output, data: bytes) -> None:
    """A raw stream, such as an unbuffered pipe, may take only a part at each write."""
    while data:
        count = out.write(data)
        if not isinstance(out, io.RawIOBase):
            break
        if not isinstance(count, int) or count == 0:
            raise BlockingIOError("the stream takes no more bytes")
        data = data[count:]
    if hasattr(out, "flush"):
        out.flush()


class StreamTape:
    span = 10.0  # Of a segment, in seconds.
    capacity = 64 << 10  # Of the buffer, in bytes.

    def __init__(self, out: Output, owned: io.IOBase | None) -> None:
        """`owned` is the file to close at the end, if the recorder opened it."""
        self.buffer = bytearray(HEADER)
        self.error: Exception | None = None  # The first, after which nothing more is written.
        self._out: Output | None = out
        self._owned = owned

    def hand_on(self) -> None:
        data = bytes(self.buffer)
        self.buffer.clear()
        if data and self._out is not None and self.error is None:
            try:
                write_all(self._out, data)
            except Exception as error:
                self.error = error

    def close(self) -> None:
        self.hand_on()
        self._out = None
        if self._owned is not None:
            try:
                self._owned.close()
            except OSError as error:
                self.error = self.error or error


class RingTape:
    capacity = 32 << 20

    def __init__(self, seconds: float) -> None:
        self.span = seconds / 2
        self.buffer = bytearray()  # The present segment.
        self._earlier: deque[bytes] = deque(maxlen=2)

    def end_segment(self) -> None:
        self._earlier.append(bytes(self.buffer))
        self.buffer.clear()

    def dump(self, out: Output) -> None:
        for part in (HEADER, *self._earlier, bytes(self.buffer)):
            write_all(out, part)
