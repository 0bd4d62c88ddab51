"""Fits a brain's save to a profile, which may have changed since (8.1, 11.6, 11.7)."""

from __future__ import annotations

from typing import Any

from .brain import Brain
from .brain_saves import SavedBrain, SavedCooldown, read_brain_save, save_brain
from .document import Field, RefusalError
from .profile import Node, Profile
from .tree import RUNNING


def resume_brain(save: Field, profile: Profile, agent: Any) -> Brain:
    return _resume(read_brain_save(save), profile, agent)


def reload_brain(brain: Brain, profile: Profile) -> None:
    if brain.calls_under_way:
        raise RefusalError("reload: cannot be called from the brain's own sensors, verbs or halts")
    # The counts go around the reader, as a running brain's may pass what a save can hold (8).
    save = {**save_brain(brain, format=2), "decisions": 0, "nanReadings": 0}
    saved = read_brain_save(Field(save))._replace(decisions=brain.decisions, nan_readings=brain.nan_readings)
    reloaded = _resume(saved, profile, brain.agent)
    if saved.fingerprint != profile.fingerprint and not _keeps_progress(saved, profile):
        brain.halt()
    brain.become(reloaded)
    if brain.track:
        brain.track.reloaded()


def _resume(saved: SavedBrain, profile: Profile, agent: Any) -> Brain:
    brain = Brain(profile, saved.genome, saved.salt, agent)
    brain.decision_stream.state, brain.verb_stream.state = saved.decision_stream, saved.verb_stream
    brain.order, brain.decisions, brain.nan_readings = saved.order, saved.decisions, saved.nan_readings
    brain.signals = {name: saved.signals.get(name, 0.0) for name in profile.signals}
    brain.dropped = [f"signal {name}" for name in saved.signals if name not in profile.signals]
    if saved.fingerprint == profile.fingerprint:
        _restore_everything(brain, saved)
    elif saved.format == profile.format == 1:
        brain.dropped.append("clock")
        _drop_progress(brain, saved)
        brain.dropped.extend(map(_describe, saved.cooldowns))
    else:
        _restore_what_fits(brain, saved)
    for action, ready_at in saved.cooling:
        if _has_cooldown(profile, action):
            brain.ready_at[action] = ready_at
        else:
            brain.dropped.append(f"cooldown {action}")
    return brain


def _restore_everything(brain: Brain, saved: SavedBrain) -> None:
    brain.clock, brain.timer, brain.beat, brain.asked = saved.clock, saved.timer, saved.beat, saved.asked
    _restore_progress(brain, saved)
    for cooldown in saved.cooldowns:
        _restore_cooldown(brain, cooldown)


def _restore_what_fits(brain: Brain, saved: SavedBrain) -> None:
    brain.clock, brain.beat, brain.asked = saved.clock, saved.beat, saved.asked
    if saved.timer <= brain.profile.cadence:
        brain.timer = saved.timer
    if _keeps_progress(saved, brain.profile):
        _restore_progress(brain, saved)
    else:
        _drop_progress(brain, saved)
    _fit_cooldowns(brain, saved)


def _keeps_progress(saved: SavedBrain, profile: Profile) -> bool:
    intent, active = saved.intent.action, saved.active.action
    if intent and intent not in profile.actions:
        return False
    return not active or _is_unchanged(profile, active, saved.shape)


def _restore_progress(brain: Brain, saved: SavedBrain) -> None:
    for key in ("intent", "active"):
        saved.document[key]["action"].one_of({"", *brain.profile.actions}, "action")
    brain.intent, brain.active, brain.status = saved.intent, saved.active, saved.status
    previous = -1
    for entry, number, state, progress in saved.nodes:
        node = _find_node(entry, brain.profile, saved.active.action, number)
        if number <= previous:
            entry.refuse("must have a higher number than the entry before it")
        if node.parent and brain.trees.state[node.parent] != RUNNING:
            entry.refuse("has a parent that is not listed as running")
        brain.trees.state[node], brain.trees.progress[node] = state, progress
        previous = number


def _drop_progress(brain: Brain, saved: SavedBrain) -> None:
    brain.asked = True
    action = saved.active.action or saved.intent.action
    if action:
        brain.dropped.append(f"progress {action}")


def _fit_cooldowns(brain: Brain, saved: SavedBrain) -> None:
    profile = brain.profile
    moved: set[str] = set()  # Actions whose root cooldown has become their own, which renumbers their nodes.
    for cooldown in saved.cooldowns:
        action = cooldown.action
        node = _cooldown_node(profile, action, cooldown.number - (1 if action in moved else 0))
        if _is_unchanged(profile, action, cooldown.shape):
            _restore_cooldown(brain, cooldown)
        elif (
            cooldown.number == 0 and _has_cooldown(profile, action) and not _cooldown_node(profile, action, 0)
        ):
            brain.ready_at[action] = cooldown.ready_at
            moved.add(action)
        elif saved.format == 1 and node:
            brain.trees.ready_at[node] = cooldown.ready_at
        else:
            brain.dropped.append(_describe(cooldown))


def _restore_cooldown(brain: Brain, cooldown: SavedCooldown) -> None:
    node = _find_node(cooldown.entry, brain.profile, cooldown.action, cooldown.number)
    if node.kind != "cooldown":
        cooldown.entry.refuse("is not a cooldown node")
    brain.trees.ready_at[node] = cooldown.ready_at


def _describe(cooldown: SavedCooldown) -> str:
    return f"cooldown {cooldown.action} node {cooldown.number}"


def _is_unchanged(profile: Profile, action: str, shape: int | None) -> bool:
    return action in profile.actions and profile.actions[action].shape == shape


def _has_cooldown(profile: Profile, action: str) -> bool:
    return action in profile.actions and profile.actions[action].cooldown is not None


def _node_at(profile: Profile, action: str, number: int) -> Node | None:
    nodes = profile.actions[action].nodes if action in profile.actions else []
    return nodes[number] if 0 <= number < len(nodes) else None


def _cooldown_node(profile: Profile, action: str, number: int) -> Node | None:
    node = _node_at(profile, action, number)
    return node if node and node.kind == "cooldown" else None


def _find_node(entry: Field, profile: Profile, action: str, number: int) -> Node:
    return _node_at(profile, action, number) or entry.refuse(f"the action {action!r} has no node {number}")
