"""Long random games, recorded here and run again in Go. `make build` makes the command that they need."""

import contextlib
import math
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import gai
from gai import kernels

CONFORMANCE = Path(os.environ.get("CONFORMANCE", Path(__file__).parents[2] / "bin/conformance"))
GAMES = int(os.environ.get("GAMES", "4"))
SENSORS, VERBS, ACTIONS = ["noise", "ammo", "Foe"], ["walk", "aim", "shoot"], ["patrol", "attack", "rest"]
ODD_READINGS = [math.nan, math.inf, -math.inf, -0.0, 1e300, 5e-324, 7, True]


class GameError(Exception):
    pass


class RandomGame:
    """A squad whose sensors, verbs and halts raise, and call into brains, as far as the spec allows."""

    def __init__(self, seed, recorder):
        self.chance, self.recorder = random.Random(seed), recorder
        self.profiles = [self.profile() for _ in range(3)]
        self.squad, self.brains, self.members = gai.Squad(), [], []
        self.pet = gai.Brain(self.profiles[0], gai.preset("scout"))  # Ticked inside the verbs of others.
        self.pet.record(recorder, "pet")
        for _ in range(4):
            self.join()
        self.squad.record(recorder, "red")

    def value(self):
        sources = [{"sensor": self.chance.choice(SENSORS)}, {"signal": "alarm"}, {"gene": "greed"}]
        curved = {**self.chance.choice(sources), "curve": [[0, 1], [1, 0.2]]}
        return self.chance.choice([*sources, curved, {"product": sources}, self.chance.random()])

    def test(self):
        return {"sensor": self.chance.choice(SENSORS), "above": self.chance.random() / 3}

    def tree(self, depth, *leaves):
        verb = {"verb": self.chance.choice(VERBS), "args": [self.value(), self.value()]}
        if depth == 0:
            return self.chance.choice(
                [verb, verb, {"wait": self.value()}, {"condition": self.test()}, *leaves]
            )
        children = [self.tree(depth - 1, *leaves) for _ in range(2)]
        lists = [
            {kind: children, "reactive": self.chance.random() < 0.5} for kind in ("sequence", "selector")
        ]
        timed = [{kind: children[0], "seconds": self.value()} for kind in ("cooldown", "timeout")]
        others = [{"parallel": children}, {"inverter": children[0]}, {"repeat": children[0], "times": 2}]
        return self.chance.choice([*lists, *timed, *others, {"parallel": children, "need": 1}])

    def profile(self):
        actions = [
            {
                "name": name,
                "gene": self.chance.choice(["greed", "caution"]),
                "gate": [{"any": [self.test(), self.test()]}],
                "target": self.chance.choice(SENSORS),
                "smell": self.value(),
                "hold": self.chance.random() < 0.5,
                "cooldown": self.chance.random(),
                "tree": self.tree(3, {"use": "shared"}),
            }
            for name in self.chance.sample(ACTIONS, self.chance.randint(2, 3))
        ]
        signals = [{"name": "alarm", "sensor": "noise", "base": 1, "gene": "caution", "gain": 1}]
        trees = {"shared": self.tree(1), "unused": {"verb": "spare", "args": [{"sensor": "spare"}]}}
        return gai.Profile(
            {"format": 2, "signals": signals, "trees": trees, "actions": actions},
            sensors=dict.fromkeys([*SENSORS, "spare"], self.sense),
            verbs=dict.fromkeys([*VERBS, "spare"], self.run),
            halts=dict.fromkeys(VERBS, lambda id, target: self.raise_by_chance(0.05)),
        )

    def raise_by_chance(self, chance):
        if self.chance.random() < chance:
            raise GameError

    def sense(self, id):
        self.raise_by_chance(0.002)
        return self.chance.choice(ODD_READINGS) if self.chance.random() < 0.05 else self.chance.random()

    def run(self, id, call):
        self.raise_by_chance(0.01)
        if id is not None and self.chance.random() < 0.1:
            self.meddle(self.chance.choice([id, self.chance.choice(self.members or [id])]))
            self.pet.tick(call.dt)
        return self.chance.choice(["running"] * 5 + ["success", "success", None])

    def join(self):
        id = len(self.brains)
        genome = {gene: self.chance.random() for gene in ("greed", "caution", "leadership", "teamwork")}
        self.brains.append(gai.Brain(self.chance.choice(self.profiles), genome, agent=id, salt=id))
        self.squad.join(id, self.brains[id])
        self.members.append(id)

    def meddle(self, id):
        brain = self.brains[id]
        deeds = [
            brain.halt,
            brain.request_decision,
            lambda: setattr(brain, "order", self.chance.choice(ACTIONS)),
            lambda: setattr(self.squad, "command", self.chance.choice([None, None, *ACTIONS])),
            lambda: brain.record_place(self.chance.random(), self.chance.random()),
            lambda: brain.record_note("é"),
            lambda: brain.record(self.chance.choice([None, *[self.recorder] * 5]), self.chance.choice("ab")),
        ]
        self.chance.choice(deeds)()
        if id in self.members and self.chance.random() < 0.1:
            self.members.remove(id)
            self.chance.choice([self.squad.kill, self.squad.leave])(id)

    def play(self, frames):
        for _ in range(frames):
            if len(self.members) < 4:
                self.join()
            dt = self.chance.choice([0, 0.1, 0.1, self.chance.random() / 4])
            for half in (self.squad.think, self.squad.act):
                with contextlib.suppress(GameError):
                    half(dt)
                with contextlib.suppress(GameError):
                    self.interrupt()

    def interrupt(self):
        luck, id = self.chance.random(), self.chance.choice(self.members or [0])
        if luck < 0.02:
            self.brains[id].reload(self.chance.choice(self.profiles))
        elif luck < 0.1:
            self.meddle(id)


@unittest.skipUnless(CONFORMANCE.exists(), f"{CONFORMANCE} is not built")
class ReplayTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name, "game.gairec")

    def replay(self, status):
        ended = subprocess.run(
            [CONFORMANCE, "replay", self.path], capture_output=True, text=True, timeout=120
        )
        self.assertEqual(ended.returncode, status, ended.stdout + ended.stderr)

    def test_go_agrees_with_streams(self):
        for seed in range(GAMES):
            with self.subTest(seed=seed):
                with gai.Recorder(self.path) as recorder:
                    RandomGame(seed, recorder).play(1500)
                self.replay(status=0)

    def test_go_agrees_with_rings(self):
        for seed in range(GAMES):
            with self.subTest(seed=seed):
                ring = gai.Recorder.ring(5)
                RandomGame(GAMES + seed, ring).play(300)
                ring.dump(self.path)
                self.replay(status=0)

    def test_go_finds_a_runtime_that_is_a_little_wrong(self):
        right = kernels.signal_tau
        wrong = mock.patch.object(kernels, "signal_tau", lambda *args: right(*args) * (1 + 1e-12))
        with wrong, gai.Recorder(self.path) as recorder:
            RandomGame(0, recorder).play(20)
        self.replay(status=1)
