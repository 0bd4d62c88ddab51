"""Gymnasium's CartPole as a world of the lab. One brain pushes the cart left or right on every step."""

from __future__ import annotations

import json
import math
from collections.abc import Callable
from pathlib import Path

import gymnasium

import gai
from gai.game import Episode, serve

TASK = "CartPole-v1"
OBSERVATIONS = ("position", "velocity", "angle", "spin")  # In the task's order and units.
PUSHES = ("left", "right")  # In the task's order.


class Cart:
    def __init__(self, seed: int) -> None:
        self.task = gymnasium.make(TASK)
        self.observation, _ = self.task.reset(seed=seed)
        self.push = 0  # The task has no way to do nothing, so an idle brain repeats its last push.


def sensor(index: int) -> Callable[[Cart], float]:
    return lambda cart: cart.observation[index]


def verb(push: int) -> Callable[[Cart, gai.VerbCall], str]:
    def run(cart: Cart, call: gai.VerbCall) -> str:
        cart.push = push
        return "success"

    return run


SENSORS = {name: sensor(index) for index, name in enumerate(OBSERVATIONS)}
VERBS = {name: verb(push) for push, name in enumerate(PUSHES)}


def draw(cart: Cart, brain: gai.Brain, recorder: gai.Recorder) -> None:
    """Shows the cart, its pole and its track. On the map, y runs down."""
    physics = cart.task.unwrapped
    x, _, angle, _ = cart.observation
    pole, end = 2 * physics.length, physics.x_threshold  # The task's length is half the pole's.
    tip = {"x2": x + pole * math.sin(angle), "y2": -pole * math.cos(angle)}
    track = {"kind": "line", "x": -end, "x2": end, "colour": "grey", "label": "track"}
    brain.record_place(x, 0)
    recorder.draw("scene", [track, {"kind": "line", "x": x, **tip, "colour": "peru", "label": "pole"}])


def play(episode: Episode) -> list[dict[str, float]]:
    cart = Cart(episode.seed)
    profile = gai.Profile(episode.profile, sensors=SENSORS, verbs=VERBS)
    brain = gai.Brain(profile, episode.genomes[0], agent=cart, salt=episode.salts[0])
    brain.record(episode.recorder, "cart")
    total, fell, timed_out = 0.0, False, False
    while not (fell or timed_out):
        brain.tick(cart.task.unwrapped.tau)
        cart.observation, reward, fell, timed_out, _ = cart.task.step(cart.push)
        total += reward
        if episode.recorder:
            draw(cart, brain, episode.recorder)
    if fell:
        brain.record_death()
    return [{"reward": total, "fell": fell}]


if __name__ == "__main__":
    serve(
        play,
        name="cartpole",
        about=f"Gymnasium's {TASK}. Its reward threshold is {gymnasium.spec(TASK).reward_threshold:g}.",
        agents=1,
        profile=json.loads(Path(__file__).with_name("profile.json").read_bytes()),
        sensors=SENSORS,
        verbs=VERBS,
        weights={"reward": 1, "fell": 0},
    )
