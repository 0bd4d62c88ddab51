"""Squads (6)."""

from __future__ import annotations

from dataclasses import dataclass

from . import records
from .brain import Brain
from .document import Field
from .track import RecordedSquad, attach


@dataclass
class Member:
    id: int
    brain: Brain
    alive: bool


class Squad:
    def __init__(self) -> None:
        self.members: dict[int, Member] = {}  # By id, in order of joining.
        self.command = ""
        self._recorded: RecordedSquad | None = None

    def read_new_id(self, field: Field) -> int:
        member_id = field.whole(0, 2147483647)
        if member_id in self.members:
            field.refuse(f"{member_id} is already taken")
        return member_id

    def join(self, member_id: int, brain: Brain, alive: bool = True) -> None:
        """Takes an id from read_new_id."""
        member = self.members[member_id] = Member(member_id, brain, alive)
        if self._recorded:
            self._attach(member, self._recorded)
            self._mark(member, records.JOINED)

    def leave(self, member: Member) -> None:
        del self.members[member.id]
        self._mark(member, records.LEFT)
        if member.brain.recorded_squad is self._recorded:  # It may have joined another already.
            member.brain.recorded_squad = None
        member.brain.set_order("")

    def kill(self, member: Member) -> None:
        if member.alive:
            member.alive = False
            if member.brain.track:
                member.brain.track.mark(records.DIED)
            member.brain.set_order("")
            member.brain.halt()

    def record(self, recorded: RecordedSquad | None) -> None:
        self._recorded = recorded
        for member in self.members.values():
            if recorded:
                self._attach(member, recorded)
            else:
                member.brain.track = member.brain.recorded_squad = None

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
        leader.brain.set_order(self.command)
        leader.brain.think(dt)
        order = self.command or leader.brain.intent.action
        for member in members:
            if member is not leader and self._takes_part(member):
                member.brain.set_order(order)
                member.brain.think(dt)

    def act(self, dt: float) -> None:
        for member in self.living():
            if self._takes_part(member):
                member.brain.act(dt)

    def _attach(self, member: Member, squad: RecordedSquad) -> None:
        brain = member.brain
        brain.recorded_squad = squad
        if not brain.track or brain.track.recording is not squad.recording:
            attach(brain, squad.recording, f"{squad.name} {member.id}")

    def _mark(self, member: Member, tag: int) -> None:
        """Writes a record only if the member is on the squad's own recorder."""
        track = member.brain.track
        if track and self._recorded and track.recording is self._recorded.recording:
            track.mark(tag)

    def _takes_part(self, member: Member) -> bool:
        """False if the game's code has killed or removed the member since the pass began."""
        return member.alive and self.members.get(member.id) is member
