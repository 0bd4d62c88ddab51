"""Writes what enters and leaves one brain (docs/recording-format.md)."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from typing import NamedTuple

from . import records
from .brain import Brain
from .brain_saves import save_brain
from .profile import Node
from .recording import Recording
from .records import STATUS_CODES, WORD, reading_record, text_record, to_json

_DOUBLE = struct.Struct("<d")
_TWO_WORDS = struct.Struct("<II")


class RecordedSquad(NamedTuple):
    recording: Recording
    name: str


def attach(brain: Brain, recording: Recording | None, name: str) -> None:
    """A brain that is on that recording keeps its number. Once the numbers run out, no other is recorded."""
    if brain.track and brain.track.recording is recording:
        brain.track.name = name
    elif recording and recording.agents < records.WHOLE_GAME:
        brain.track = Track(brain, recording, name)
    else:
        brain.track = None


class Track:
    """One brain's part in a recording, from when it is attached."""

    def __init__(self, brain: Brain, recording: Recording, name: str) -> None:
        self.brain = brain
        self.recording = recording
        self.name = name
        self.saved_as: object = None  # The _identity at the last save, or None if the game has since thrown.
        self._agent = recording.agents
        self._time = recording.before
        self._think_head, self._act_head = self._head(records.THINK), self._head(records.ACT)
        recording.agents += 1

    def mark(self, tag: int) -> None:
        """Writes a record that has only its agent."""
        self.recording.add(self._head(tag))

    def say(self, tag: int, text: str) -> None:
        self.recording.add(text_record(tag, self._agent, text))

    def place(self, x: float, y: float) -> None:
        self.recording.add(records.WITH_PLACE.pack(records.PLACE | self._agent << 8, x, y))

    def open_think(self, dt: float) -> Call:
        self.recording.before_think()
        if self.saved_as != self._identity():
            self.recording.buffer.extend(self._save(reloaded=False))
        self.recording.open_call(self._think_head, dt)
        return Call(self)

    def open_act(self, dt: float) -> Call:
        recording = self.recording
        if self._time + dt > recording.now:
            recording.before, recording.now = self._time, self._time + dt
        self._time = recording.now
        recording.open_call(self._act_head, dt)
        return Call(self)

    def open_halt(self) -> Call:
        self.recording.open_call(self._head(records.HALT), None)
        return Call(self)

    def reloaded(self) -> None:
        self.recording.add(self._save(reloaded=True))

    def _head(self, tag: int) -> bytes:
        return WORD.pack(tag | self._agent << 8)

    def _identity(self) -> tuple[int, str, str]:
        """The segment, name and squad. A change in any calls for a save."""
        squad = self.brain.recorded_squad
        in_squad = squad.name if squad and squad.recording is self.recording else ""
        return self.recording.segment, self.name, in_squad

    def _save(self, reloaded: bool) -> bytes:
        """Writes the profile if it is needed, and returns the save's record."""
        self.saved_as = _, name, squad = self._identity()
        entry = {
            "name": name,
            "squad": squad,
            "time": self._time,
            "profile": self.recording.profile_number(self.brain.profile.text),
            "reloaded": reloaded,
            "save": save_brain(self.brain),
        }
        return text_record(records.SAVE, self._agent, to_json(entry))


class Call:
    """A think, act or halt that is under way. It keeps to its track, even if the brain is detached."""

    __slots__ = ("_buffer", "_check", "_track")

    def __init__(self, track: Track) -> None:
        self._track = track
        self._buffer = track.recording.buffer
        self._check = 0

    def fold(self, numbers: Iterable[float]) -> None:
        check = self._check
        for number in numbers:
            if number > 0 or number < 0:  # Not a zero, nor a NaN.
                low, high = _TWO_WORDS.unpack(_DOUBLE.pack(number))
                check += low + high
            check = check * 0x9E3779B1 & 0xFFFFFFFF
        self._check = check

    def reading(self, sensor: str, reading: float) -> None:
        self._buffer += reading_record(self._track.brain.profile.text.sensors[sensor], reading)

    def verb(self, node: Node, first: bool, result: str) -> None:
        self._buffer += WORD.pack(records.VERB | (node.number * 8 + first * 4 + STATUS_CODES[result]) << 8)

    def halted(self, node: Node) -> None:
        self._buffer += WORD.pack(records.HALTED | node.number << 8)

    def decision(self, picked: int | None, target: int, draw: float, scores: list[float | None]) -> None:
        """A gated action's score is None."""
        head = records.DECISION | len(scores) << 8
        numbers = [-1.0 if score is None else score for score in scores]
        action = -1 if picked is None else picked
        self._buffer += struct.pack(f"<Iiid{len(scores)}d", head, action, target, draw, *numbers)

    def end(self, status: str) -> None:
        operand = (self._check >> 10) * 4 + STATUS_CODES[status]
        self._track.recording.close_call(WORD.pack(records.END | operand << 8))

    def threw(self) -> None:
        self._track.saved_as = None
        self._track.recording.close_call(WORD.pack(records.THREW))
