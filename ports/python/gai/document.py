"""Checked reading of parsed JSON, with refusals that name their place."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Container, Mapping
from typing import Any, NoReturn, TypeVar

Json = dict[str, Any]
T = TypeVar("T")

NAME = re.compile("[A-Za-z][A-Za-z0-9_]{0,63}")


class RefusalError(Exception):
    """Input that the specification refuses. Nothing has been changed."""


class Field:
    """A JSON value and its path. Each reader returns the value as one type, or refuses it."""

    def __init__(self, value: Any, place: str = "") -> None:
        self.value = value
        self.place = place

    def refuse(self, cause: str) -> NoReturn:
        raise RefusalError(f"{self.place or 'document'}: {cause}")

    def _as(self, kind: type[T], description: str) -> T:
        if not isinstance(self.value, kind):
            self.refuse(f"must be {description}")
        return self.value

    def __contains__(self, key: str) -> bool:
        return key in self._as(dict, "an object")

    def __getitem__(self, key: str) -> Field:
        field = self.get(key, None)
        if key not in self:
            field.refuse("is missing")
        return field

    def get(self, key: str, default: object) -> Field:
        value = self._as(dict, "an object").get(key, default)
        return Field(value, f"{self.place}.{key}" if self.place else key)

    def entries(self) -> dict[str, Field]:
        """An object's fields, in id order."""
        return {key: self[key] for key in sorted(self._as(dict, "an object"))}

    def allow_keys(self, *allowed: str) -> None:
        for key in self._as(dict, "an object"):
            if key not in allowed:
                self.refuse(f"unknown key {key!r}")

    def sole_key(self, choices: Collection[str]) -> str:
        present = [key for key in choices if key in self]
        if len(present) != 1:
            self.refuse(f"must have exactly one of {', '.join(choices)}")
        return present[0]

    def items(self, fewest: int = 0, most: float = math.inf) -> list[Field]:
        values = self._as(list, "a list")
        if not fewest <= len(values) <= most:
            self.refuse(f"must have from {fewest} to {most} items")
        return [Field(value, f"{self.place}[{index}]") for index, value in enumerate(values)]

    def boolean(self) -> bool:
        return self._as(bool, "true or false")

    def flag(self, key: str) -> bool:
        """The boolean under key, or false if there is none."""
        return self.get(key, False).boolean()

    def real(self) -> float:
        """Any number, as a double: Python's exact integers would not round as 1.1 demands."""
        if type(self.value) not in (int, float):  # isinstance would let True through.
            self.refuse("must be a number")
        try:
            return float(self.value)
        except OverflowError:
            self.refuse("is too large for a double")

    def number(self, low: float = -1e9, high: float = 1e9) -> float:
        number = self.real()
        if not low <= number <= high:
            self.refuse(f"must be from {low:.16g} to {high:.16g}")
        return number

    def whole(self, low: float, high: float) -> int:
        number = self.number(low, high)
        if not number.is_integer():
            self.refuse("must be a whole number")
        return int(number)

    def uint32(self) -> int:
        return self.whole(0, 0xFFFFFFFF)

    def text(self) -> str:
        return self._as(str, "text")

    def name(self, taken: Container[str] = ()) -> str:
        name = self.text()
        if not NAME.fullmatch(name):
            self.refuse(f"{name!r} is not a name: use a letter, then letters, digits or _, up to 64 in all")
        if name in taken:
            self.refuse(f"{name!r} is already taken")
        return name

    def one_of(self, known: Container[str], noun: str) -> str:
        if self.text() not in known:
            self.refuse(f"unknown {noun} {self.value!r}")
        return self.text()

    def lookup(self, by_id: Mapping[int, T], noun: str) -> T:
        found = by_id.get(self.whole(-math.inf, math.inf))
        if found is None:
            self.refuse(f"no {noun} has the id {self.value}")
        return found

    def numbers_by_name(self, low: float, high: float) -> dict[str, float]:
        """An object that maps names to numbers, in id order."""
        return {Field(key, self.place).name(): item.number(low, high) for key, item in self.entries().items()}
