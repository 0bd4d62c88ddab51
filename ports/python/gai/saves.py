"""Saving and resuming (8)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .brain import MAX_TARGET, Brain, Intent
from .document import Field, Json
from .genomes import read_genome
from .pool import MAX_STAT, Member, Pool
from .profile import Node, Profile
from .squad import Squad
from .tree import FAILURE, IDLE, RUNNING, SUCCESS

MAX_COUNT = 1e15
MAX_TIME = 1e24
KEYS_BY_KIND = {
    "brain": "profile genome salt decisionStream verbStream signals order decisions nanReadings"
    " clock timer beat asked intent active status nodes cooldowns",
    "squad": "command members",
    "pool": "weights cullPercent parents rate step stream generation nextId members",
}


def save_brain(brain: Brain) -> Json:
    trees = brain.trees
    return {
        "format": 1,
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
            for number, node in enumerate(_nodes_of(brain.profile, brain.active.action))
            if trees.state[node] != IDLE
        ],
        "cooldowns": [
            {"action": name, "node": number, "readyAt": trees.ready_at[node]}
            for name, action in brain.profile.actions.items()
            for number, node in enumerate(action.nodes)
            if node.kind == "cooldown" and trees.ready_at[node] > brain.clock
        ],
    }


def resume_brain(save: Field, profile: Profile, agent: Any) -> Brain:
    _check_keys(save, "brain")
    brain = Brain(profile, read_genome(save["genome"]), save["salt"].uint32(), agent)
    brain.decision_stream.state = save["decisionStream"].uint32()
    brain.verb_stream.state = save["verbStream"].uint32()
    brain.order = save["order"].text()
    brain.decisions = _count(save["decisions"])
    brain.nan_readings = _count(save["nanReadings"])
    signals = save["signals"].numbers_by_name(0, 2)
    brain.signals = {name: signals.get(name, 0.0) for name in profile.signals}

    # The rest is checked whether or not it will be restored.
    clock, timer = save["clock"].number(0, MAX_TIME), save["timer"].number(0, 1e9)
    beat, asked = save["beat"].boolean(), save["asked"].boolean()
    intent, active = _read_intent(save["intent"]), _read_intent(save["active"])
    status = save["status"].one_of((IDLE, RUNNING, SUCCESS, FAILURE), "status")
    nodes = [(entry, *_read_node(entry)) for entry in save["nodes"].items()]
    cooldowns = [(entry, *_read_cooldown(entry)) for entry in save["cooldowns"].items()]
    if save["profile"].uint32() != profile.fingerprint:
        return brain

    for key in ("intent", "active"):
        save[key]["action"].one_of({"", *profile.actions}, "action")
    brain.clock, brain.timer, brain.beat, brain.asked = clock, timer, beat, asked
    brain.intent, brain.active, brain.status = intent, active, status
    previous = -1
    for entry, number, state, progress in nodes:
        node = _find_node(entry, profile, active.action, number)
        if number <= previous:
            entry.refuse("must have a higher number than the entry before it")
        if node.parent and brain.trees.state[node.parent] != RUNNING:
            entry.refuse("has a parent that is not listed as running")
        brain.trees.state[node], brain.trees.progress[node] = state, progress
        previous = number
    for entry, action, number, ready_at in cooldowns:
        node = _find_node(entry, profile, action, number)
        if node.kind != "cooldown":
            entry.refuse("is not a cooldown node")
        brain.trees.ready_at[node] = ready_at
    return brain


def save_squad(squad: Squad) -> Json:
    members = [
        {"id": member.id, "alive": member.alive, "brain": save_brain(member.brain)}
        for member in squad.members.values()
    ]
    return {"format": 1, "kind": "squad", "command": squad.command, "members": members}


def resume_squad(save: Field, profile_of: Callable[[int], Profile], agent_of: Callable[[int], Any]) -> Squad:
    _check_keys(save, "squad")
    squad = Squad()
    squad.command = save["command"].text()
    for entry in save["members"].items():
        entry.allow_keys("id", "alive", "brain")
        member_id = squad.read_new_id(entry["id"])
        brain = resume_brain(entry["brain"], profile_of(member_id), agent_of(member_id))
        squad.join(member_id, brain, entry["alive"].boolean())
    return squad


def save_pool(pool: Pool) -> Json:
    return {
        "format": 1,
        "kind": "pool",
        "weights": dict(pool.weights),
        "cullPercent": pool.settings.cull_percent,
        "parents": pool.settings.parents,
        "rate": pool.settings.rate,
        "step": pool.settings.step,
        "stream": pool.stream.state,
        "generation": pool.generation,
        "nextId": pool.next_id,
        "members": [member._asdict() for member in pool.members.values()],
    }


def resume_pool(save: Field) -> Pool:
    _check_keys(save, "pool")
    pool = Pool(save["stream"].uint32(), save)
    pool.generation = _count(save["generation"])
    pool.next_id = save["nextId"].whole(1, MAX_COUNT)
    for entry in save["members"].items():
        entry.allow_keys(*Member._fields)
        member_id = entry["id"].whole(1, pool.next_id - 1)
        if member_id in pool.members:
            entry["id"].refuse(f"{member_id} is already taken")
        pool.members[member_id] = Member(
            id=member_id,
            genome=pool.read_matching_genome(entry["genome"]),
            stats=entry["stats"].numbers_by_name(-MAX_STAT, MAX_STAT),
            parents=[_count(parent) for parent in entry["parents"].items(0, 2)],
            born=_count(entry["born"]),
        )
    return pool


def _check_keys(save: Field, kind: str) -> None:
    save["format"].whole(1, 1)
    if save["kind"].text() != kind:
        save["kind"].refuse(f"must be {kind!r}")
    keys = KEYS_BY_KIND[kind].split()
    save.allow_keys("format", "kind", *keys)
    for key in keys:
        if key not in save:
            save.refuse(f"lacks the key {key!r}")


def _count(field: Field) -> int:
    return field.whole(0, MAX_COUNT)


def _read_intent(field: Field) -> Intent:
    field.allow_keys("action", "target")
    intent = Intent(field["action"].text(), field["target"].whole(-1, MAX_TARGET))
    return intent if intent.action else Intent()


def _read_node(entry: Field) -> tuple[int, str, float]:
    entry.allow_keys("node", "state", "progress")
    state = entry["state"].one_of((RUNNING, SUCCESS, FAILURE), "state")
    return _count(entry["node"]), state, entry["progress"].number()


def _read_cooldown(entry: Field) -> tuple[str, int, float]:
    entry.allow_keys("action", "node", "readyAt")
    return entry["action"].text(), _count(entry["node"]), entry["readyAt"].number(0, MAX_TIME)


def _nodes_of(profile: Profile, action: str) -> list[Node]:
    return profile.actions[action].nodes if action in profile.actions else []


def _find_node(entry: Field, profile: Profile, action: str, number: int) -> Node:
    nodes = _nodes_of(profile, action)
    if number >= len(nodes):
        entry.refuse(f"the action {action!r} has no node {number}")
    return nodes[number]
