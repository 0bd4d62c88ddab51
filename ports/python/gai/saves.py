"""Saving and resuming squads and pools (8.2, 8.3)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .brain_saves import save_brain
from .document import Field, Json
from .pool import MAX_STAT, Member, Pool
from .profile import Profile
from .resuming import resume_brain
from .save_fields import MAX_COUNT, read_count, read_format, require_keys
from .squad import Squad

SQUAD_KEYS = "command members"
POOL_KEYS = "weights cullPercent parents rate step stream generation nextId members"


def save_squad(squad: Squad) -> Json:
    members = [
        {"id": member.id, "alive": member.alive, "brain": save_brain(member.brain)}
        for member in squad.members.values()
    ]
    return {"format": 1, "kind": "squad", "command": squad.command, "members": members}


def resume_squad(save: Field, profile_of: Callable[[int], Profile], agent_of: Callable[[int], Any]) -> Squad:
    read_format(save, "squad")
    require_keys(save, SQUAD_KEYS)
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
    read_format(save, "pool")
    require_keys(save, POOL_KEYS)
    pool = Pool(save["stream"].uint32(), save)
    pool.generation = read_count(save["generation"])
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
            parents=[read_count(parent) for parent in entry["parents"].items(0, 2)],
            born=read_count(entry["born"]),
        )
    return pool
