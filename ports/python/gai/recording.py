"""A recording's time, segments, profiles and layers (docs/recording-format.md)."""

from __future__ import annotations

import math

from . import records
from .document import Json
from .profile_text import ProfileText
from .records import WITH_DOUBLE, text_record, to_json
from .tapes import RingTape, StreamTape


class Recording:
    """What a recorder's brains share. Each writes through its own Track."""

    def __init__(self, tape: StreamTape | RingTape) -> None:
        self.tape = tape
        self.buffer = tape.buffer
        self.now = 0.0
        self.before = 0.0  # The time from which `now` was last reached, at which a new agent starts.
        self.agents = 0  # How many numbers have been given.
        self.open_calls = 0
        self.segment = 0  # Counts the segments.
        self._layers: dict[str, bytes] = {}  # The records of those with shapes, in order of getting them.
        self._hand_on_at = math.inf
        self._segment_ends_at = 0.0
        self._dt: float | None = None  # The last in this segment.
        self._profiles: dict[ProfileText, int] = {}  # The numbers of those in this segment.
        self._start_segment()
        if isinstance(tape, StreamTape):
            self._spill()

    def add(self, record: bytes) -> None:
        """Writes a record after which the buffer may be handed on, or its segment ended."""
        self.buffer += record
        if len(self.buffer) >= self.tape.capacity or self.now >= self._hand_on_at:
            self._spill()

    def before_think(self) -> None:
        if self.now >= self._segment_ends_at and not self.open_calls:
            self._next_segment()

    def open_call(self, head: bytes, dt: float | None) -> None:
        """A halt has no `dt`."""
        if dt is not None and dt != self._dt:
            self._dt = dt
            self.buffer += WITH_DOUBLE.pack(records.DT, dt)
        self.buffer += head
        self.open_calls += 1

    def close_call(self, record: bytes) -> None:
        self.open_calls -= 1
        self.add(record)

    def profile_number(self, profile: ProfileText) -> int:
        """Writes the profile, if this segment lacks it."""
        if profile not in self._profiles:
            self.buffer += text_record(records.PROFILE, len(self._profiles), profile.description)
            self._profiles[profile] = len(self._profiles)
        return self._profiles[profile]

    def draw(self, layer: str, shapes: list[Json]) -> None:
        record = text_record(records.LAYER, 0, to_json({"layer": layer, "shapes": shapes}))
        if shapes:
            self._layers[layer] = record
        else:
            self._layers.pop(layer, None)
        self.add(record)

    def _spill(self) -> None:
        if isinstance(self.tape, StreamTape):
            self._hand_on_at = math.floor(self.now) + 1
            self.tape.hand_on()
        elif not self.open_calls:
            self._next_segment()

    def _next_segment(self) -> None:
        if isinstance(self.tape, RingTape):
            self.tape.end_segment()
        self._start_segment()

    def _start_segment(self) -> None:
        self.segment += 1
        self._segment_ends_at = self.now + self.tape.span
        self._dt = None
        self._profiles.clear()
        self.buffer += text_record(records.SEGMENT, 0, to_json({"runtime": "Python", "time": self.now}))
        self.buffer += b"".join(self._layers.values())
