"""The comparison is fair only if the controller `mesa` is Mesa's model, untouched by our counting."""

import json
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from mesa.examples import WolfSheep
from mesa.experimental.devs import ABMSimulator
from wolf_sheep import play

from gai.game import Episode

DURATION = 100


class MesaControllerTest(unittest.TestCase):
    def test_the_families_live_as_many_steps_as_the_sheep_of_the_plain_model(self):
        for seed in range(3):
            simulator = ABMSimulator()
            model = WolfSheep(seed=seed, simulator=simulator)
            simulator.run_for(DURATION)
            sheep_before_each_step = model.datacollector.model_vars["Sheep"][:DURATION]

            numbers = {"wolves": 50, "duration": DURATION}
            families = play(Episode(seed, numbers, {}, [{}] * 100, [0] * 100, controller="mesa"))
            self.assertEqual(sum(stats["steps"] for stats in families), sum(sheep_before_each_step))

    def test_recording_changes_nothing_and_shows_the_sheep_and_the_wolves(self):
        profile = json.loads(Path(__file__).with_name("profile.json").read_bytes())
        episode = Episode(1, {"wolves": 50, "duration": 5}, profile, [{"caution": 0.5}] * 100, [*range(100)])
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "sheep.gairec")
            recorded = replace(episode, record=str(path))
            with recorded.recorder:
                self.assertEqual(play(recorded), play(episode))
            for part in (b'"name":"sheep 100.0"', b'"label":"wolf"'):
                self.assertIn(part, path.read_bytes())
