"""Lets GAI Lab play a game as a world (docs/games.md)."""

from __future__ import annotations

import json
import math
import os
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO, SupportsFloat

from .api.recorder import Recorder
from .document import Json

__all__ = ["Episode", "serve"]

_LAB_VERSION = 1
_PARSE_ERROR = -32700
_INVALID_REQUEST = -32600
_UNKNOWN_METHOD = -32601
_INTERNAL_ERROR = -32603

_Stats = Iterable[Mapping[str, SupportsFloat]]


@dataclass(frozen=True)
class Episode:
    """One episode to play. All chance must come from `seed` and the salts."""

    seed: int
    numbers: dict[str, float]
    profile: Json  # A profile document, not yet compiled.
    genomes: list[dict[str, float]]  # One for each agent.
    salts: list[int]  # One for each agent.
    controller: str | None = None  # If given, play with it and ignore the profile and the genomes.
    record: str | None = None  # Where to write a recording, if the game can.

    @cached_property
    def recorder(self) -> Recorder | None:
        """For a brain's or squad's `record`. It is None unless the lab wants a recording.

        The file is made when this is first read, and `serve` closes it.
        """
        return Recorder(self.record) if self.record else None


def serve(
    play: Callable[[Episode], _Stats],
    *,
    name: str,
    agents: int,
    profile: Json,
    sensors: Iterable[str],
    verbs: Iterable[str],
    weights: Mapping[str, float],
    numbers: Mapping[str, Json] | None = None,
    controllers: Iterable[str] = (),
    about: str = "",
) -> None:
    """Answers the lab on stdin and stdout until stdin ends. `play` returns each agent's stats, in order.

    The keywords are the keys of the reply to `hello`. From this call on, what the game prints goes to stderr.
    """
    hello = {
        "lab": _LAB_VERSION,
        "name": name,
        "about": about,
        "agents": agents,
        "profile": profile,
        "sensors": list(sensors),
        "verbs": list(verbs),
        "weights": dict(weights),
        "numbers": dict(numbers or {}),
        "controllers": list(controllers),
    }
    methods: dict[str, Callable[[Json], Json]] = {
        "hello": lambda params: hello,
        "episode": lambda params: {"stats": _played(play, _read_episode(params))},
    }
    with _take_stdout() as replies:
        for line in sys.stdin.buffer:  # Bytes, so that the locale does not choose the encoding.
            request = line.decode("utf-8-sig", errors="replace").strip()
            if request:
                replies.write(_answer(request, methods).encode() + b"\n")
                replies.flush()


def _take_stdout() -> BinaryIO:
    """Returns the only way to stdout. The descriptor moves too, as native code and child processes use it."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return replies


def _answer(line: str, methods: Mapping[str, Callable[[Json], Json]]) -> str:
    try:
        request = json.loads(line)
    except ValueError as problem:
        return _error_reply(None, _PARSE_ERROR, str(problem))
    if not isinstance(request, dict):
        request = {}
    request_id, method = request.get("id"), request.get("method")
    if not isinstance(method, str):
        return _error_reply(request_id, _INVALID_REQUEST, "a request must name a method")
    if method not in methods:
        return _error_reply(request_id, _UNKNOWN_METHOD, f'unknown method "{method}"')
    try:
        result = methods[method](request.get("params", {}))
        return json.dumps({"jsonrpc": "2.0", "id": request_id, "result": result}, allow_nan=False)
    except Exception as error:
        traceback.print_exc()
        return _error_reply(request_id, _INTERNAL_ERROR, f"{type(error).__name__}: {error}")


def _error_reply(request_id: object, code: int, message: str) -> str:
    return json.dumps({"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": message}})


def _read_episode(params: Json) -> Episode:
    return Episode(
        seed=params["seed"],
        numbers=params["numbers"],
        profile=params["profile"],
        genomes=[agent["genome"] for agent in params["agents"]],
        salts=[agent["salt"] for agent in params["agents"]],
        controller=params.get("controller"),
        record=params.get("record"),
    )


def _played(play: Callable[[Episode], _Stats], episode: Episode) -> list[dict[str, float]]:
    try:
        stats = _checked_stats(play(episode))
    except BaseException:
        with suppress(Exception):  # The game's own error matters more.
            _close_recorder(episode)
        raise
    _close_recorder(episode)
    return stats


def _close_recorder(episode: Episode) -> None:
    recorder = vars(episode).get("recorder")  # Reading the property would make one.
    if recorder:
        recorder.close()


def _checked_stats(stats: _Stats) -> list[dict[str, float]]:
    """Converts NumPy's numbers, which JSON cannot write, and names any stat that is not a finite number."""
    if isinstance(stats, Mapping) or not isinstance(stats, Iterable):
        raise TypeError("an episode must return a list, with a dict of stats for each agent")
    checked = []
    for agent, own in enumerate(stats):
        for name, value in own.items():
            if not (hasattr(value, "__float__") and math.isfinite(value)):
                raise ValueError(f'stat "{name}" of agent {agent} is {value!r}, not a finite number')
        checked.append({name: float(value) for name, value in own.items()})
    return checked
