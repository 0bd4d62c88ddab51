"""The bytes of a recording (docs/recording-format.md)."""

from __future__ import annotations

import json
import math
from struct import Struct

WORD = Struct("<I")
WITH_DOUBLE = Struct("<Id")
WITH_PLACE = Struct("<Idd")
_WITH_SINGLE = Struct("<If")
_LARGEST_SINGLE = 3.4028234663852886e38

HEADER = b"\x89GAI\r\n\x1a\n" + WORD.pack(1)

# The tags. A record's first word is `tag | operand << 8`.
DT, THINK, ACT, HALT, END, THREW, READING, SHORT_READING, VERB, HALTED, DECISION = range(1, 12)
ASK, JOINED, LEFT, DIED, PLACE, ORDER, NOTE, SEGMENT, PROFILE, SAVE, LAYER = range(12, 23)

WHOLE_GAME = 0xFFFFFF  # In place of an agent, and one more than the last.
STATUS_CODES = {"idle": 0, "running": 1, "success": 2, "failure": 3}


def text_record(tag: int, operand: int, text: str) -> bytes:
    encoded = text.encode(errors="replace")  # UTF-8 has no lone surrogates.
    return WORD.pack(tag | operand << 8) + WORD.pack(len(encoded)) + encoded + bytes(-len(encoded) % 4)


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def reading_record(sensor: int, reading: float) -> bytes:
    if abs(reading) <= _LARGEST_SINGLE or math.isinf(reading):  # Packing any other number would raise.
        short = _WITH_SINGLE.pack(SHORT_READING | sensor << 8, reading)
        if _WITH_SINGLE.unpack(short)[1] == reading:
            return short
    return WITH_DOUBLE.pack(READING | sensor << 8, reading)
