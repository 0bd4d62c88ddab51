"""The comparison is fair only if the controller `mesa` is Mesa's model, untouched by our counting."""

import unittest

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
