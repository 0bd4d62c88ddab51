"""Writes and reads a brain's save (8.1, 11.6)."""

from __future__ import annotations

from typing import NamedTuple

from .brain import MAX_TARGET, Brain, Intent
from .document import Field, Json
from .genomes import Genome, read_genome
from .profile import LATEST_FORMAT
from .save_fields import read_count, read_format, require_keys
from .tree import FAILURE, IDLE, RUNNING, SUCCESS

MAX_TIME = 1e24
KEYS = (
    "profile genome salt decisionStream verbStream signals order decisions nanReadings"
    " clock timer beat asked intent active status nodes cooldowns"
)


class SavedNode(NamedTuple):
    entry: Field
    number: int
    state: str
    progress: float


class SavedCooldown(NamedTuple):
    entry: Field
    action: str
    number: int
    ready_at: float
    shape: int | None  # None in format 1.


class SavedBrain(NamedTuple):
    """A save that is well formed, but may not fit a given profile. Each Field is kept for its place."""

    document: Field
    format: int
    fingerprint: int
    genome: Genome
    salt: int
    decision_stream: int
    verb_stream: int
    signals: dict[str, float]  # In id order.
    order: str
    decisions: int
    nan_readings: int
    clock: float
    timer: float
    beat: bool
    asked: bool
    intent: Intent
    active: Intent
    status: str
    nodes: list[SavedNode]
    cooldowns: list[SavedCooldown]
    shape: int | None  # Of the active tree. None in format 1.
    cooling: list[tuple[str, float]]  # Actions, each with its readyAt.


def save_brain(brain: Brain, format: int | None = None) -> Json:
    """The format is by default that of the brain's profile."""
    trees, actions = brain.trees, brain.profile.actions
    active = actions.get(brain.active.action)
    save: Json = {
        "format": format or brain.profile.format,
        "kind": "brain",
        "profile": brain.profile.fingerprint,
        "genome": dict(brain.genome),
        "salt": brain.salt,
        "decisionStream": brain.decision_stream.state,
        "verbStream": brain.verb_stream.state,
        "signals": dict(brain.signals),
        "order": brain.order,
        "decisions": brain.decisions,
        "nanReadings": brain.nan_readings,
        "clock": brain.clock,
        "timer": brain.timer,
        "beat": brain.beat,
        "asked": brain.asked,
        "intent": brain.intent._asdict(),
        "active": brain.active._asdict(),
        "status": brain.status,
        "nodes": [
            {"node": number, "state": trees.state[node], "progress": trees.progress[node]}
            for number, node in enumerate(active.nodes if active else [])
            if trees.state[node] != IDLE
        ],
        "cooldowns": [
            {"action": name, "node": number, "readyAt": trees.ready_at[node]}
            for name, action in actions.items()
            for number, node in enumerate(action.nodes)
            if node.kind == "cooldown" and trees.ready_at[node] > brain.clock
        ],
    }
    if save["format"] >= 2:
        for entry in save["cooldowns"]:
            entry["shape"] = actions[entry["action"]].shape
        save["shape"] = active.shape if active else 0
        save["cooling"] = [
            {"action": name, "readyAt": brain.ready_at[name]} for name in actions if brain.is_cooling(name)
        ]
    return save


def read_brain_save(save: Field) -> SavedBrain:
    """Checks every part, whether or not it will be restored."""
    format = read_format(save, "brain", LATEST_FORMAT)
    has_shapes = format >= 2
    require_keys(save, f"{KEYS} shape cooling" if has_shapes else KEYS)
    return SavedBrain(
        document=save,
        format=format,
        fingerprint=save["profile"].uint32(),
        genome=read_genome(save["genome"]),
        salt=save["salt"].uint32(),
        decision_stream=save["decisionStream"].uint32(),
        verb_stream=save["verbStream"].uint32(),
        signals=save["signals"].numbers_by_name(0, 2),
        order=save["order"].text(),
        decisions=read_count(save["decisions"]),
        nan_readings=read_count(save["nanReadings"]),
        clock=save["clock"].number(0, MAX_TIME),
        timer=save["timer"].number(0, 1e9),
        beat=save["beat"].boolean(),
        asked=save["asked"].boolean(),
        intent=_read_intent(save["intent"]),
        active=_read_intent(save["active"]),
        status=save["status"].one_of((IDLE, RUNNING, SUCCESS, FAILURE), "status"),
        nodes=[_read_node(entry) for entry in save["nodes"].items()],
        cooldowns=[_read_cooldown(entry, has_shapes) for entry in save["cooldowns"].items()],
        shape=save["shape"].uint32() if has_shapes else None,
        cooling=[_read_cooling(entry) for entry in save.get("cooling", []).items()],
    )


def _read_intent(field: Field) -> Intent:
    field.allow_keys("action", "target")
    intent = Intent(field["action"].text(), field["target"].whole(-1, MAX_TARGET))
    return intent if intent.action else Intent()


def _read_node(entry: Field) -> SavedNode:
    entry.allow_keys("node", "state", "progress")
    state = entry["state"].one_of((RUNNING, SUCCESS, FAILURE), "state")
    return SavedNode(entry, read_count(entry["node"]), state, entry["progress"].number())


def _read_cooldown(entry: Field, has_shape: bool) -> SavedCooldown:
    entry.allow_keys("action", "node", "readyAt", *(["shape"] if has_shape else []))
    return SavedCooldown(
        entry=entry,
        action=entry["action"].text(),
        number=read_count(entry["node"]),
        ready_at=entry["readyAt"].number(0, MAX_TIME),
        shape=entry["shape"].uint32() if has_shape else None,
    )


def _read_cooling(entry: Field) -> tuple[str, float]:
    entry.allow_keys("action", "readyAt")
    return entry["action"].text(), entry["readyAt"].number(0, MAX_TIME)
