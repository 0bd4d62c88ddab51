"""A profile's document, as a recording holds it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import cached_property

from .document import Json
from .records import to_json


class ProfileText:
    """A copy of a document that has compiled. The game may go on to change its own."""

    def __init__(self, document: Json) -> None:
        self._text = to_json(document)

    @cached_property
    def sensors(self) -> dict[str, int]:
        """Each sensor's index, in id order."""
        names = sorted(set(_texts_under(json.loads(self._text), "sensor", "target")))
        return {name: index for index, name in enumerate(names)}

    @cached_property
    def description(self) -> str:
        """The text of the profile's record."""
        document = json.loads(self._text)
        verbs = set(_texts_under(document, "verb"))
        verbs.update(action["name"] for action in document["actions"] if "tree" not in action)
        return to_json({"text": self._text, "sensors": list(self.sensors), "verbs": sorted(verbs)})


def _texts_under(value: object, *keys: str) -> Iterator[str]:
    """Every text that one of the keys holds, at any depth."""
    if isinstance(value, dict):
        yield from (value[key] for key in keys if isinstance(value.get(key), str))
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _texts_under(item, *keys)
