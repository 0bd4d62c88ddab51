"""Mesa's Wolf-Sheep model as a world of the lab. Brains choose where the sheep step, and Mesa does the rest.

An agent of the lab is a family: one of the first sheep and all its descendants, which share its genome.
"""

from __future__ import annotations

import json
import random
from pathlib import Path

from mesa.discrete_space import Cell
from mesa.examples import WolfSheep
from mesa.examples.advanced.wolf_sheep.agents import Sheep
from mesa.experimental.devs import ABMSimulator
from pasture import draw, place
from sheep import SENSORS, VERBS

import gai
from gai.game import Episode, serve


class Family:
    def __init__(self, episode: Episode, number: int, profile: gai.Profile | None) -> None:
        """With no profile, the sheep keep Mesa's rule."""
        self.number = number
        self.recorder = episode.recorder
        self.profile = profile
        self.genome = episode.genomes[number]
        self.salts = random.Random(episode.salts[number])
        self.stats = {"steps": 0, "lambs": 0}

    def adopt(self, sheep: Sheep) -> None:
        """Replaces methods on the one sheep. The model steps agents by exact type, so it skips a subclass."""
        mesa_move, mesa_spawn, mesa_remove = sheep.move, sheep.spawn_offspring, sheep.remove
        salt = self.salts.getrandbits(32)
        brain = gai.Brain(self.profile, self.genome, agent=sheep, salt=salt) if self.profile else None
        if brain:
            brain.record(self.recorder, f"sheep {self.number + 1}.{self.stats['lambs']}")
            brain.record_place(*place(sheep))

        def move() -> None:
            self.stats["steps"] += 1
            if brain:
                brain.tick(1)
                brain.record_place(*place(sheep))
            else:
                mesa_move()

        def spawn_offspring() -> None:
            self.stats["lambs"] += 1
            mesa_spawn()
            self.adopt(sheep.cell.agents[-1])  # The lamb is the cell's latest arrival.

        def remove() -> None:
            mesa_remove()
            if brain:
                brain.record_death()

        sheep.move, sheep.spawn_offspring, sheep.remove = move, spawn_offspring, remove


def release(model: WolfSheep) -> None:
    """Mesa 3.3 keeps every model alive through these tables, so a worker would grow by 1 MB an episode."""
    del Sheep._ids[model]
    Cell.get_neighborhood.cache_clear()
    Cell._neighborhood.cache_clear()


def play(episode: Episode) -> list[dict[str, int]]:
    simulator = ABMSimulator()
    model = WolfSheep(
        initial_sheep=len(episode.genomes),
        initial_wolves=int(episode.numbers["wolves"]),
        seed=episode.seed,
        simulator=simulator,
    )
    flock = model.agents_by_type[Sheep]
    profile = None if episode.controller else gai.Profile(episode.profile, sensors=SENSORS, verbs=VERBS)
    families = [Family(episode, number, profile) for number in range(len(episode.genomes))]
    for family, sheep in zip(families, flock):
        family.adopt(sheep)
    draw(model, episode.recorder)
    while flock and model.steps < episode.numbers["duration"]:
        simulator.run_for(1)
        draw(model, episode.recorder)
    release(model)
    return [family.stats for family in families]


if __name__ == "__main__":
    serve(
        play,
        name="wolf-sheep",
        about="Mesa's Wolf-Sheep model. A family of sheep scores the steps that its members live.",
        agents=100,
        profile=json.loads(Path(__file__).with_name("profile.json").read_bytes()),
        sensors=SENSORS,
        verbs=VERBS,
        weights={"steps": 1, "lambs": 0},
        numbers={
            "wolves": {"default": 50, "min": 1, "max": 200, "whole": True},
            "duration": {"default": 100, "min": 1, "max": 1000, "whole": True},
        },
        controllers=["mesa"],
    )
