"""A profile, bound to a game's functions (3)."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, SupportsFloat

from ..bindings import Game, Verb, VerbCall
from ..compiler import compile_profile
from ..document import Field, Json


class Profile:
    """A compiled profile. It never changes, and any number of brains may share it."""

    def __init__(
        self,
        document: Json,
        *,
        verbs: Mapping[str, Callable[[Any, VerbCall], str]],
        sensors: Mapping[str, Callable[[Any], SupportsFloat]] | None = None,
        halts: Mapping[str, Callable[[Any, int], None]] | None = None,
    ) -> None:
        """Compiles a parsed JSON document. Each function first receives a brain's agent."""
        halts = halts or {}
        for name in halts:
            Field(name, "halts").one_of(verbs, "verb")
        game = Game(
            sensors={name: _as_double(read) for name, read in (sensors or {}).items()},
            verbs={name: Verb(run, halts.get(name, _ignore_halt)) for name, run in verbs.items()},
        )
        self._compiled = compile_profile(Field(document), game)

    @property
    def fingerprint(self) -> int:
        """The hash by which a save recognises this profile."""
        return self._compiled.fingerprint


def _as_double(read: Callable[[Any], SupportsFloat]) -> Callable[[Any], float]:
    """A reading such as NumPy's float32 would otherwise make the arithmetic after it single precision."""
    return lambda agent: float(read(agent))


def _ignore_halt(agent: Any, target: int) -> None:
    pass
