"""Brains (5, 11.2, 11.3). As in a save, "" stands for no action and for no order."""

from __future__ import annotations

import math
from functools import reduce
from operator import mul
from typing import TYPE_CHECKING, Any, NamedTuple

from . import kernels, records
from .arithmetic import clamp, clamp01
from .bindings import VerbCall
from .document import Field
from .genomes import Genome, seed_of
from .kernels import Terms
from .profile import AnyOf, Curved, Node, Product, Profile, Source, Test, Value
from .stream import Stream
from .tree import FAILURE, IDLE, RUNNING, SUCCESS, TreeRunner
from .tree_compiler import MAX_NODES

if TYPE_CHECKING:
    from .track import Call, RecordedSquad, Track

MAX_TARGET = 2147483647


class Intent(NamedTuple):
    action: str = ""
    target: int = -1


class Appraisal(NamedTuple):
    open: bool
    terms: Terms
    score: float
    probability: float


class Explanation(NamedTuple):
    draw: float
    actions: list[Appraisal]


GATED = Appraisal(False, Terms(0, 0, 0, 0, 0, 0), 0, 0)


def read_dt(field: Field) -> float:
    return field.number(0, 1e9)


class Brain:
    """Takes a genome from read_genome and each dt from read_dt."""

    def __init__(self, profile: Profile, genome: Genome, salt: int, agent: Any) -> None:
        self.profile = profile
        self.genome = genome
        self.salt = salt
        self.agent = agent
        self.genes = {**profile.gene_defaults, **genome}
        seed = seed_of(genome, salt)
        self.decision_stream = Stream(seed)
        self.verb_stream = Stream(seed ^ 0x9E3779B9)
        self.timer = profile.cadence * Stream(seed ^ 0x85EBCA6B).draw()
        self.beat = False
        self.asked = True
        self.order = ""
        self.intent = self.active = Intent()
        self.status = IDLE
        self.signals = dict.fromkeys(profile.signals, 0.0)
        self.clock = 0.0
        self.decisions = 0
        self.nan_readings = 0
        self.explanation: Explanation | None = None
        self.trees = TreeRunner(self)
        self.ready_at: dict[str, float] = {}  # By action, once its cooldown has started.
        self.dropped: list[str] = []  # By the last resume or reload.
        self.calls_under_way = 0  # Above 0 in the brain's own sensors, verbs and halts.
        self.track: Track | None = None  # While it is being recorded.
        self.recorded_squad: RecordedSquad | None = None
        self._call: Call | None = None  # The innermost think, act or halt, if that is being recorded.
        self._readings: dict[str, float] = {}
        self._acting = False
        self._halt_after_act = False

    def tick(self, dt: float) -> None:
        self.think(dt)
        self.act(dt)

    def think(self, dt: float) -> None:
        self._readings.clear()
        outer = self._call
        call = self._call = self.track.open_think(dt) if self.track else None
        self.calls_under_way += 1
        try:
            self._think(dt)
        except BaseException:
            self.asked = True
            self._readings.clear()
            if call:
                call.threw()
            raise
        else:
            if call:
                call.fold(self.signals.values())
                call.end(self.status)
        finally:
            self._call = outer
            self.calls_under_way -= 1

    def act(self, dt: float) -> None:
        outer = self._call
        call = self._call = self.track.open_act(dt) if self.track else None
        self._acting = True
        self.calls_under_way += 1
        try:
            self._act(dt)
        except BaseException:
            if call:
                call.threw()
            raise
        else:
            if call:
                call.end(self.status)
        finally:
            self._call = outer
            self.calls_under_way -= 1
            self._readings.clear()
            self._acting = False
            if self._halt_after_act:
                self.halt()

    def halt(self) -> None:
        """Called by one of the brain's own verbs, this takes effect when the act ends."""
        self._halt_after_act = self._acting
        if self._acting:
            return
        outer = self._call
        call = self._call = self.track.open_halt() if self.track else None
        try:
            self._halt()
        finally:
            self._call = outer
            if call:
                call.end(self.status)

    def ask(self) -> None:
        self.asked = True
        if self.track:
            self.track.mark(records.ASK)

    def set_order(self, order: str) -> None:
        if self.track and order != self.order:
            self.track.say(records.ORDER, order)
        self.order = order

    def become(self, other: Brain) -> None:
        """Takes over another brain's state, but stays on its recorder. The other must not be used again."""
        vars(self).update(vars(other), track=self.track, recorded_squad=self.recorded_squad)
        self.trees.owner = self

    def is_cooling(self, action: str) -> bool:
        return action in self.ready_at and self.clock < self.ready_at[action]

    def _halt(self) -> None:
        raised: list[Exception] = []
        # Each try tells at least one verb more, so a tree needs no more tries than it has nodes.
        while len(raised) <= MAX_NODES:
            self.calls_under_way += 1
            try:
                self._halt_active_tree()
                break
            except Exception as error:
                raised.append(error)
            finally:
                self.calls_under_way -= 1
        self.intent = self.active = Intent()
        self.status = IDLE
        self.asked = True
        if raised:
            raise raised[0]

    def _think(self, dt: float) -> None:
        for name, signal in self.profile.signals.items():
            value, target, base = self.signals[name], self._reading(signal.sensor), signal.base
            if signal.rise is not None and clamp01(target) > clamp01(value):
                base = signal.rise
            tau = kernels.signal_tau(base, self.genes[signal.gene], signal.gain)
            self.signals[name] = kernels.step_signal(value, target, dt, tau)
        self.timer -= dt
        if self.timer <= 0:
            self.beat = True
            cadence = self.profile.cadence
            self.timer = cadence - math.fmod(-self.timer, cadence) if cadence else 0.0
        action = self.profile.actions.get(self.intent.action)
        holding = action and action.hold and self.intent == self.active and self.status == RUNNING
        if self.asked or (self.beat and not holding) or (action and not self._is_open(self.intent.action)):
            self._decide()

    def _act(self, dt: float) -> None:
        self.clock += dt
        if self.intent != self.active:
            self._halt_active_tree()
            self.active = self.intent
        action = self.profile.actions.get(self.active.action)
        self.status = self.trees.tick(action.nodes[0], dt) if action else IDLE
        if action and action.decide_on_end and self.status != RUNNING:
            self.asked = True
        if action and action.cooldown is not None and self.status == SUCCESS:
            self.ready_at[self.active.action] = self.clock + clamp(self.evaluate(action.cooldown), 0, 1e9)

    def evaluate(self, value: Value) -> float:
        if isinstance(value, float):
            return value
        if isinstance(value, Product):
            return reduce(mul, map(self.evaluate, value.factors))
        return self._source(value.source) * value.scale + value.offset

    def passes(self, tests: list[Test]) -> bool:
        for test in tests:
            if isinstance(test, AnyOf):
                if any(self.passes([alternative]) for alternative in test.tests):
                    continue
                return False
            source = self._source(test.source)
            if test.above is not None and not source > self.evaluate(test.above):
                return False
            if test.below is not None and not source < self.evaluate(test.below):
                return False
        return True

    def run_verb(self, node: Node, args: list[float], dt: float, first: bool) -> str:
        if self._call:
            self._call.fold(args)
        call = VerbCall(args, dt, self.active.target, first, self.verb_stream)
        returned = self.profile.game.verbs[node.verb].run(self.agent, call)
        result = returned if returned in (RUNNING, SUCCESS) else FAILURE
        if self._call:
            self._call.verb(node, first, result)
        return result

    def halt_verb(self, node: Node) -> None:
        if self._call:
            self._call.halted(node)
        self.profile.game.verbs[node.verb].halted(self.agent, self.active.target)

    def _halt_active_tree(self) -> None:
        if self.active.action:
            self.trees.halt(self.profile.actions[self.active.action].nodes[0])

    def _reading(self, sensor: str) -> float:
        if sensor not in self._readings:
            reading = self.profile.game.sensors[sensor](self.agent)
            if self._call:
                self._call.reading(sensor, reading)
            if math.isnan(reading):
                reading = 0.0
                self.nan_readings += 1
            self._readings[sensor] = reading
        return self._readings[sensor]

    def _source(self, source: Source | Curved) -> float:
        if isinstance(source, Curved):
            return kernels.curve(source.points, self._source(source.source))
        if source.kind == "sensor":
            return self._reading(source.name)
        return (self.genes if source.kind == "gene" else self.signals)[source.name]

    def _is_open(self, action: str) -> bool:
        return not self.is_cooling(action) and self.passes(self.profile.actions[action].gate)

    def _decide(self) -> None:
        self.asked = self.beat = False
        self.decisions += 1
        names = list(self.profile.actions)
        appraisals = [self._appraise(name) for name in names]
        draw = self.decision_stream.draw()
        scores = [each.score if each.open else None for each in appraisals]
        probabilities, picked = kernels.pick(scores, self.profile.temperature, draw)
        explained = [each._replace(probability=chance) for each, chance in zip(appraisals, probabilities)]
        self.explanation = Explanation(draw, explained)
        self.intent = Intent() if picked is None else Intent(names[picked], self._target(names[picked]))
        if self._call:
            self._call.fold(probabilities)
            self._call.decision(picked, self.intent.target, draw, scores)

    def _appraise(self, name: str) -> Appraisal:
        action = self.profile.actions[name]
        if not self._is_open(name):
            return GATED
        order = kernels.order_strength(self.genes["teamwork"]) if name == self.order else 0.0
        terms = Terms(self.genes[action.gene], order, *map(self.evaluate, action.terms)).clamped()
        return Appraisal(True, terms, terms.score(), 0)

    def _target(self, name: str) -> int:
        sensor = self.profile.actions[name].target
        reading = -1 if sensor is None else self._reading(sensor)
        return -1 if reading < 0 else math.floor(min(reading, MAX_TARGET))
