"""The sensors and verbs of a sheep. Like Mesa's own rule, they see only the four cells next to it."""

from __future__ import annotations

from collections.abc import Callable

from mesa.discrete_space import Cell
from mesa.examples.advanced.wolf_sheep.agents import GrassPatch, Sheep, Wolf

import gai


def has_wolf(cell: Cell) -> bool:
    return any(isinstance(agent, Wolf) for agent in cell.agents)


def has_grass(cell: Cell) -> bool:
    return any(agent.fully_grown for agent in cell.agents if isinstance(agent, GrassPatch))


def share_of_neighbours(test: Callable[[Cell], bool]) -> Callable[[Sheep], float]:
    return lambda sheep: sum(map(test, sheep.cell.neighborhood)) / len(sheep.cell.neighborhood)


def step_to_neighbour(test: Callable[[Cell], bool]) -> Callable[[Sheep, gai.VerbCall], str]:
    def step(sheep: Sheep, call: gai.VerbCall) -> str:
        cells = list(filter(test, sheep.cell.neighborhood))
        if not cells:
            return "failure"
        sheep.cell = cells[int(call.random() * len(cells))]
        return "success"

    return step


SENSORS: dict[str, Callable[[Sheep], float]] = {
    "wolves": share_of_neighbours(has_wolf),
    "grass": share_of_neighbours(has_grass),
    "energy": lambda sheep: sheep.energy,
}
VERBS = {
    "graze": step_to_neighbour(has_grass),
    "flee": step_to_neighbour(lambda cell: not has_wolf(cell)),
    "wander": step_to_neighbour(lambda cell: True),
}
