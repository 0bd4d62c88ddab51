"""The scripted game (spec 9.4), whose sensors and verbs follow a script and record their calls."""

from __future__ import annotations

import math
from functools import partial

from gai.bindings import Game, Verb, VerbCall
from gai.brain import Brain
from gai.document import Json


class Agent:
    """The game's own value for an agent: its script, and what it has done in this step."""

    def __init__(self) -> None:
        self.begin_step({})

    def begin_step(self, script: Json, decisions_so_far: int = 0) -> None:
        self.script = script
        self.earlier_decisions = decisions_so_far
        self.reads: list[str] = []
        self.events: list[Json] = []


def read_sensor(name: str, agent: Agent) -> float:
    agent.reads.append(name)
    if name in agent.script.get("nan", []):
        return math.nan
    return float(agent.script.get("readings", {}).get(name, 0))


def run_verb(name: str, agent: Agent, call: VerbCall) -> str:
    event = {"verb": name, "target": call.target, "args": call.args, "dt": call.dt, "first": call.first}
    if call.first:
        event["draw"] = call.stream.draw()
    agent.events.append(event)
    return str(agent.script.get("results", {}).get(name, "running"))


def halt_verb(name: str, agent: Agent, target: int) -> None:
    agent.events.append({"halted": name, "target": target})


def scripted_game(sensors: list[str], verbs: list[str]) -> Game:
    return Game(
        sensors={name: partial(read_sensor, name) for name in sensors},
        verbs={name: Verb(partial(run_verb, name), partial(halt_verb, name)) for name in verbs},
    )


def begin_step(brain: Brain, script: Json) -> None:
    brain.agent.begin_step(script, brain.decisions)


def tree_record(brain: Brain) -> Json:
    return {"status": brain.status, "reads": sorted(brain.agent.reads), "events": brain.agent.events}


def brain_record(brain: Brain) -> Json:
    record = {
        **brain.intent._asdict(),
        **tree_record(brain),
        "signals": list(brain.signals.values()),
        "nanReadings": brain.nan_readings,
    }
    if brain.explanation and brain.decisions > brain.agent.earlier_decisions:
        record["decision"] = {
            "draw": brain.explanation.draw,
            "actions": [
                {
                    "open": each.open,
                    **each.terms._asdict(),
                    "score": each.score,
                    "probability": each.probability,
                }
                for each in brain.explanation.actions
            ],
        }
    return record
