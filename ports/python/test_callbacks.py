"""What the protocol cannot reach: game code that raises, or that changes its squad."""

import contextlib
import json
import unittest
from functools import partial
from pathlib import Path

from gai.bindings import Game, Verb
from gai.brain import Brain
from gai.brain_saves import save_brain
from gai.compiler import compile_profile
from gai.document import Field
from gai.resuming import resume_brain
from gai.squad import Squad

SHARED = Path(__file__).parent / "../../reference/testdata"
SCENARIO = json.loads((SHARED / "throws.json").read_text())
GENOME = {"aggression": 0.5}


class GameError(Exception):
    pass


class Agent:
    def __init__(self, raises=lambda count: False, readings=None):
        self.calls, self.raises, self.readings = [], raises, readings

    def called(self, name):
        self.calls.append(name)
        if self.raises(len(self.calls)):
            raise GameError(name)


def sense(name, agent):
    agent.called(f"{name}?")
    return agent.readings.get(name, 0.0)


def run(name, agent, call):
    agent.called(f"+{name}" if call.first else name)
    return SCENARIO["results"][name]


def halt(name, agent, target):
    agent.called(f"-{name}")


PROFILE = compile_profile(
    Field(SCENARIO["profile"]),
    Game(
        {name: partial(sense, name) for name in SCENARIO["sensors"]},
        {name: Verb(partial(run, name), partial(halt, name)) for name in SCENARIO["results"]},
    ),
)


def play(brain):
    for readings in SCENARIO["steps"]:
        brain.agent.readings = readings
        brain.tick(0.25)


class CallbackTest(unittest.TestCase):
    def after_raise_at(self, nth):
        agent = Agent(lambda count: count == nth)
        brain = Brain(PROFILE, GENOME, 0, agent)
        self.assertRaises(GameError, play, brain)
        save = save_brain(brain)
        twin = Agent(readings=agent.readings)
        resume_brain(Field(save), PROFILE, twin).tick(0.25)

        agent.raises = lambda count: True
        with contextlib.suppress(GameError):
            brain.halt()
        halted = save_brain(brain)
        self.assertEqual((halted["nodes"], halted["active"]["action"], halted["status"]), ([], "", "idle"))
        nodes = ",".join(str(entry["node"]) for entry in save["nodes"])
        return (
            f"{agent.calls[nth - 1]} asked={json.dumps(save['asked'])} nodes={nodes}"
            f" halt={','.join(agent.calls[nth:])} tick={','.join(twin.calls)}"
        )

    def test_whichever_call_raises_the_brain_can_be_saved_resumed_and_halted(self):
        expected = (SHARED / "throws.txt").read_text().splitlines()
        self.assertEqual([self.after_raise_at(nth + 1) for nth in range(len(expected))], expected)

    def think_while_one_leaves(self, leaver):
        squad, log = Squad(), []

        def look(member_id):
            log.append(f"?{member_id}")
            if member_id == 0:
                squad.leave(squad.members[leaver])
            return 1.0

        go = Verb(lambda member_id, call: log.append(str(member_id)), lambda member_id, target: None)
        document = {"format": 1, "actions": [{"name": "go", "gene": "chaos", "gate": {"sensor": "look"}}]}
        profile = compile_profile(Field(document), Game({"look": look}, {"go": go}))
        for member_id in range(3):
            squad.join(member_id, Brain(profile, GENOME, 0, member_id))
        squad.tick(1)
        self.assertEqual(squad.living()[-1].brain.order, "go")
        return " ".join(log)

    def test_a_sensor_may_take_any_member_out(self):
        logs = [self.think_while_one_leaves(leaver) for leaver in range(3)]
        self.assertEqual(logs, ["?0 ?1 ?2 1 2", "?0 ?2 0 2", "?0 ?1 0 1"])
