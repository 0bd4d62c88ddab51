"""A recorder, as a game sees it."""

from __future__ import annotations

import io
import math
import os
import weakref
from collections.abc import Iterable
from typing import Union

from .. import records
from ..document import Field, Json, RefusalError
from ..recording import Recording
from ..tapes import Output, RingTape, StreamTape

_Destination = Union[str, "os.PathLike[str]", Output]

_SHAPE_KINDS = ("box", "line", "disc", "ring")
_SHAPE_NUMBERS = ("x", "y", "x2", "y2", "radius")
_SHAPE_TEXTS = ("colour", "label")


class Recorder:
    """Keeps all that enters some brains, so that `experiment inspect` can show why each acted.

    It and its brains must be used by one thread at a time.
    """

    def __init__(self, out: _Destination) -> None:
        """Streams to a path or a binary stream, at least once in each second of the game's time."""
        if isinstance(out, (str, os.PathLike)):
            file = io.FileIO(out, "w")
            tape = StreamTape(file, owned=file)
        else:
            tape = StreamTape(_checked_stream(out), owned=None)
        self._state = Recording(tape)
        weakref.finalize(self._state, tape.close)  # For a game that ends without closing its recorder.

    @classmethod
    def ring(cls, seconds: float) -> Recorder:
        """Keeps the last so many seconds in memory, and up to half as many again, for `dump`."""
        field = Field(seconds, "seconds")
        if not 0 < field.real() < math.inf:
            field.refuse("must be a finite number above 0")
        recorder = cls.__new__(cls)
        recorder._state = Recording(RingTape(field.real()))
        return recorder

    def note(self, text: str) -> None:
        """Adds a note about the whole game to the timeline."""
        self._state.add(records.text_record(records.NOTE, records.WHOLE_GAME, Field(text, "text").text()))

    def draw(self, layer: str, shapes: Iterable[Json]) -> None:
        """Puts shapes on a named layer of the map, in place of those that it had."""
        if isinstance(shapes, dict) or not isinstance(shapes, Iterable):
            raise RefusalError("shapes: must be a list")
        checked = [_checked_shape(shape) for shape in Field(list(shapes), "shapes").items()]
        self._state.draw(Field(layer, "layer").text(), checked)

    def dump(self, out: _Destination) -> None:
        """Writes what a ring holds to a path or a binary stream. The recorder goes on."""
        tape = self._state.tape
        if not isinstance(tape, RingTape):
            raise RefusalError("dump: this recorder streams; Recorder.ring makes one that can be dumped")
        if isinstance(out, (str, os.PathLike)):
            with open(out, "wb") as file:
                tape.dump(file)
        else:
            tape.dump(_checked_stream(out))

    def flush(self) -> None:
        """Writes out what a streaming recorder holds. If any write has failed, this raises its error."""
        tape = self._state.tape
        if isinstance(tape, StreamTape):
            tape.hand_on()
            if tape.error is not None:
                raise tape.error.with_traceback(None)

    def close(self) -> None:
        """Flushes, and ends a streaming recording. It closes the file only if it was given a path."""
        if isinstance(self._state.tape, StreamTape):
            self._state.tape.close()
        self.flush()

    def __enter__(self) -> Recorder:
        return self

    def __exit__(self, raised: type[BaseException] | None, *details: object) -> None:
        try:
            self.close()
        except Exception:
            if raised is None:  # The game's own error matters more.
                raise


def recording_of(recorder: Recorder | None) -> Recording | None:
    if recorder is not None and not isinstance(recorder, Recorder):
        raise RefusalError("recorder: must be a Recorder or None")
    return recorder._state if recorder else None


def checked_coordinate(field: Field) -> float:
    """Takes NumPy's numbers too."""
    try:
        math.isnan(field.value)  # Unlike float, it refuses text.
    except (TypeError, OverflowError):
        field.refuse("must be a number")
    return float(field.value)


def _checked_stream(out: Output) -> Output:
    if isinstance(out, io.TextIOBase) or not hasattr(out, "write"):
        raise RefusalError('out: must be a path or a binary stream, such as a file opened with "wb"')
    return out


def _checked_shape(field: Field) -> Json:
    field.allow_keys("kind", *_SHAPE_NUMBERS, *_SHAPE_TEXTS)
    shape: Json = {"kind": field["kind"].text()}
    if shape["kind"] not in _SHAPE_KINDS:
        field["kind"].refuse(f"must be one of {', '.join(_SHAPE_KINDS)}")
    for key in _SHAPE_NUMBERS:
        shape[key] = checked_coordinate(field.get(key, 0))
        if not math.isfinite(shape[key]):
            field[key].refuse("must be finite")
    for key in _SHAPE_TEXTS:
        shape[key] = field.get(key, "").text()
    return {key: value for key, value in shape.items() if value}
