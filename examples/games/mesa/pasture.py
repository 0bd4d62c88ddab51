"""The model's grid, as the map of a recording."""

from __future__ import annotations

from mesa.discrete_space import CellAgent
from mesa.examples import WolfSheep
from mesa.examples.advanced.wolf_sheep.agents import GrassPatch, Wolf

import gai

GRASS = {"kind": "box", "colour": "#5a9e4b55", "label": "grass"}
WOLF = {"kind": "ring", "radius": 0.4, "colour": "#d5402b", "label": "wolf"}


def place(agent: CellAgent) -> tuple[float, float]:
    """The middle of the agent's cell."""
    x, y = agent.cell.coordinate
    return x + 0.5, y + 0.5


def draw(model: WolfSheep, recorder: gai.Recorder | None) -> None:
    if recorder is None:
        return
    grown = [patch.cell.coordinate for patch in model.agents_by_type[GrassPatch] if patch.fully_grown]
    recorder.draw("grass", [{**GRASS, "x": x, "y": y, "x2": x + 1, "y2": y + 1} for x, y in grown])
    recorder.draw("wolves", [{**WOLF, "x": x, "y": y} for x, y in map(place, model.agents_by_type[Wolf])])
