"""A squad, as a game sees it (6)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .. import saves, squad
from ..document import Field, Json
from ..track import RecordedSquad
from .brain import Brain, checked_dt
from .profile import Profile
from .recorder import Recorder, recording_of


class Squad:
    """Brains that follow a leader. The squad ticks them, so do not also tick them yourself."""

    def __init__(self) -> None:
        self._state = squad.Squad()
        self._brains: dict[int, Brain] = {}

    @classmethod
    def resume(
        cls, save: Json, profile_of: Callable[[int], Profile], agent_of: Callable[[int], Any]
    ) -> Squad:
        """Continues a squad that any runtime saved. Both functions receive a member's id."""
        resumed = cls()
        resumed._state = saves.resume_squad(Field(save), lambda id: profile_of(id)._compiled, agent_of)
        resumed._brains = {id: Brain._around(member.brain) for id, member in resumed._state.members.items()}
        return resumed

    def save(self) -> Json:
        return saves.save_squad(self._state)

    def join(self, id: int, brain: Brain) -> None:
        """Adds a member, under a whole number from 0 that is new to the squad."""
        self._state.join(self._state.read_new_id(Field(id, "id")), brain._state)
        self._brains[id] = brain

    def leave(self, id: int) -> None:
        """Removes a member, and does not halt it."""
        self._state.leave(self._member(id))
        del self._brains[id]

    def kill(self, id: int) -> None:
        """Halts a member, which stays in the squad but takes no more part."""
        self._state.kill(self._member(id))

    def tick(self, dt: float) -> None:
        self._state.tick(checked_dt(dt))

    def think(self, dt: float) -> None:
        self._state.think(checked_dt(dt))

    def act(self, dt: float) -> None:
        self._state.act(checked_dt(dt))

    @property
    def command(self) -> str | None:
        """The game's order to everyone, the leader too."""
        return self._state.command or None

    @command.setter
    def command(self, action: str | None) -> None:
        self._state.command = "" if action is None else Field(action, "command").text()

    @property
    def order(self) -> str | None:
        """The command, or else the leader's action."""
        return self._state.order() or None

    @property
    def leader(self) -> int | None:
        """The leader's id, or None if nobody is alive."""
        leader = self._state.leader()
        return leader.id if leader else None

    @property
    def living(self) -> dict[int, Brain]:
        """The brains of the living members by id, in order of joining."""
        return {member.id: self._brains[member.id] for member in self._state.living()}

    def record(self, recorder: Recorder | None, name: str = "squad") -> None:
        """Attaches every member to a recorder, and each that joins later. None detaches them.

        A member that is not on that recorder yet is named by the squad's name and its id, as in "red 3".
        """
        recording, name = recording_of(recorder), Field(name, "name").text()
        self._state.record(RecordedSquad(recording, name) if recording else None)

    def _member(self, id: int) -> squad.Member:
        return Field(id, "id").lookup(self._state.members, "member")
