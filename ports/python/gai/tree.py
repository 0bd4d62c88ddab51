"""One agent's run through the trees of a profile (4)."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from typing import Protocol

from .arithmetic import clamp
from .profile import Node, Test, Value

IDLE, RUNNING, SUCCESS, FAILURE = "idle", "running", "success", "failure"


class Owner(Protocol):
    """What a tree needs of its brain."""

    clock: float

    def evaluate(self, value: Value) -> float: ...
    def passes(self, tests: list[Test]) -> bool: ...
    def run_verb(self, node: Node, args: list[float], dt: float, first: bool) -> str: ...
    def halt_verb(self, node: Node) -> None: ...


class TreeRunner:
    def __init__(self, owner: Owner) -> None:
        self.owner = owner
        self.state: dict[Node, str] = defaultdict(lambda: IDLE)
        self.progress: dict[Node, float] = defaultdict(float)
        self.ready_at: dict[Node, float] = defaultdict(float)

    def tick(self, node: Node, dt: float) -> str:
        if node.parent is not None:  # Set beforehand, in case the game's code raises (5.7).
            self.state[node.parent] = RUNNING
        result = _TICKS[node.kind](self, node, dt, self.state[node] != RUNNING)
        if result == RUNNING:
            self.state[node] = RUNNING
        else:
            self._reset(node)
        return result

    def halt(self, *nodes: Node) -> None:
        for node in nodes:
            was_running = self.state[node] == RUNNING
            if was_running:  # First, so that a halt that raises leaves the other verbs within reach (5.7).
                self.halt(*node.children)
            self._reset(node)
            if was_running and node.kind == "verb":
                self.owner.halt_verb(node)

    def _reset(self, node: Node) -> None:
        self.state[node] = IDLE
        self.progress[node] = 0.0

    def _amount(self, node: Node, low: float = 0, high: float = 1e9) -> float:
        return clamp(self.owner.evaluate(node.amount), low, high)

    def _verb(self, node: Node, dt: float, entering: bool) -> str:
        return self.owner.run_verb(node, [self.owner.evaluate(arg) for arg in node.args], dt, entering)

    def _condition(self, node: Node, dt: float, entering: bool) -> str:
        return SUCCESS if self.owner.passes(node.tests) else FAILURE

    def _sequence_or_selector(self, node: Node, dt: float, entering: bool) -> str:
        onward = SUCCESS if node.kind == "sequence" else FAILURE
        running = (index for index, child in enumerate(node.children) if self.state[child] == RUNNING)
        start = 0 if node.reactive else next(running, 0)
        for index in range(start, len(node.children)):
            result = self.tick(node.children[index], dt)
            if result != onward:
                self.halt(*node.children[index + 1 :])
                return result
        return onward

    def _parallel(self, node: Node, dt: float, entering: bool) -> str:
        n = len(node.children)
        if entering:
            self.progress[node] = math.floor(self._amount(node, 1, n))
        need = self.progress[node]
        tally = Counter(self.state[child] for child in node.children)
        for child in node.children:
            if self.state[child] in (IDLE, RUNNING):
                self.state[child] = self.tick(child, dt)
                tally[self.state[child]] += 1
            if tally[SUCCESS] >= need or tally[FAILURE] > n - need:
                self.halt(*node.children)
                return SUCCESS if tally[SUCCESS] >= need else FAILURE
        return RUNNING

    def _inverter(self, node: Node, dt: float, entering: bool) -> str:
        return {SUCCESS: FAILURE, FAILURE: SUCCESS, RUNNING: RUNNING}[self.tick(node.children[0], dt)]

    def _repeat(self, node: Node, dt: float, entering: bool) -> str:
        if entering and not node.endless:
            self.progress[node] = math.floor(self._amount(node))
            if self.progress[node] == 0:
                return SUCCESS
        result = self.tick(node.children[0], dt)
        if result == FAILURE:
            return FAILURE
        if result == SUCCESS and not node.endless:
            self.progress[node] -= 1
            if self.progress[node] <= 0:
                return SUCCESS
        return RUNNING

    def _wait(self, node: Node, dt: float, entering: bool) -> str:
        if entering:
            self.progress[node] = self._amount(node)
        self.progress[node] -= dt
        return SUCCESS if self.progress[node] <= 0 else RUNNING

    def _timeout(self, node: Node, dt: float, entering: bool) -> str:
        if entering:
            self.progress[node] = self._amount(node)
        if self.progress[node] <= 0:
            self.halt(node.children[0])
            return FAILURE
        self.progress[node] -= dt
        return self.tick(node.children[0], dt)

    def _cooldown(self, node: Node, dt: float, entering: bool) -> str:
        if entering and self.owner.clock < self.ready_at[node]:
            return FAILURE
        result = self.tick(node.children[0], dt)
        if result == SUCCESS:
            self.ready_at[node] = self.owner.clock + self._amount(node)
        return result


_TICKS = {
    "verb": TreeRunner._verb,
    "condition": TreeRunner._condition,
    "sequence": TreeRunner._sequence_or_selector,
    "selector": TreeRunner._sequence_or_selector,
    "parallel": TreeRunner._parallel,
    "inverter": TreeRunner._inverter,
    "repeat": TreeRunner._repeat,
    "wait": TreeRunner._wait,
    "timeout": TreeRunner._timeout,
    "cooldown": TreeRunner._cooldown,
}
