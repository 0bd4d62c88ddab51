"""Squads (6)."""

from __future__ import annotations

from dataclasses import dataclass

from .brain import Brain
from .document import Field


@dataclass
class Member:
    id: int
    brain: Brain
    alive: bool


class Squad:
    def __init__(self) -> None:
        self.members: dict[int, Member] = {}  # By id, in order of joining.
        self.command = ""

    def read_new_id(self, field: Field) -> int:
        member_id = field.whole(0, 2147483647)
        if member_id in self.members:
            field.refuse(f"{member_id} is already taken")
        return member_id

    def join(self, member_id: int, brain: Brain, alive: bool = True) -> None:
        """Takes an id from read_new_id."""
        self.members[member_id] = Member(member_id, brain, alive)

    def leave(self, member: Member) -> None:
        del self.members[member.id]
        member.brain.order = ""

    def kill(self, member: Member) -> None:
        if member.alive:
            member.alive = False
            member.brain.order = ""
            member.brain.halt()

    def living(self) -> list[Member]:
        return [member for member in self.members.values() if member.alive]

    def leader(self) -> Member | None:
        return max(self.living(), key=lambda member: member.brain.genes["leadership"], default=None)

    def order(self) -> str:
        leader = self.leader()
        return self.command or (leader.brain.intent.action if leader else "")

    def tick(self, dt: float) -> None:
        self.think(dt)
        self.act(dt)

    def think(self, dt: float) -> None:
        leader = self.leader()
        if leader is None:
            return
        members = self.living()
        leader.brain.order = self.command
        leader.brain.think(dt)
        order = self.command or leader.brain.intent.action
        for member in members:
            if member is not leader and self._takes_part(member):
                member.brain.order = order
                member.brain.think(dt)

    def act(self, dt: float) -> None:
        for member in self.living():
            if self._takes_part(member):
                member.brain.act(dt)

    def _takes_part(self, member: Member) -> bool:
        """False if the game's code has killed or removed the member since the pass began."""
        return member.alive and self.members.get(member.id) is member
