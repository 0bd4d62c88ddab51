"""A brain, as a game sees it (5)."""

from __future__ import annotations

from typing import Any, SupportsFloat

from .. import brain, brain_saves, records, resuming
from ..document import Field, Json
from ..genomes import read_genome
from ..track import attach
from .profile import Profile
from .recorder import Recorder, checked_coordinate, recording_of


def checked_dt(dt: float) -> float:
    return brain.read_dt(Field(dt, "dt"))


class Brain:
    """The mind of one agent. Give clones different salts, or they draw the same numbers."""

    def __init__(
        self, profile: Profile, genome: dict[str, float], *, agent: Any = None, salt: int = 0
    ) -> None:
        genes = read_genome(Field(genome, "genome"), allowed=profile._compiled.gene_defaults)
        self._state = brain.Brain(profile._compiled, genes, Field(salt, "salt").uint32(), agent)

    @classmethod
    def resume(cls, profile: Profile, save: Json, *, agent: Any = None) -> Brain:
        """Continues a brain that any runtime saved."""
        return cls._around(resuming.resume_brain(Field(save), profile._compiled, agent))

    @classmethod
    def _around(cls, state: brain.Brain) -> Brain:
        wrapper = cls.__new__(cls)
        wrapper._state = state
        return wrapper

    def save(self) -> Json:
        return brain_saves.save_brain(self._state)

    def reload(self, profile: Profile) -> list[str]:
        """Takes another profile in place, and returns `dropped`. It halts a tree that it cannot keep."""
        resuming.reload_brain(self._state, profile._compiled)
        return self.dropped

    @property
    def dropped(self) -> list[str]:
        """What the last resume or reload could not keep, such as "progress attack"."""
        return list(self._state.dropped)

    def tick(self, dt: float) -> None:
        """Thinks and then acts, for `dt` seconds."""
        self._state.tick(checked_dt(dt))

    def think(self, dt: float) -> None:
        self._state.think(checked_dt(dt))

    def act(self, dt: float) -> None:
        self._state.act(checked_dt(dt))

    def request_decision(self) -> None:
        """Makes the next think decide, even during a hold."""
        self._state.ask()

    def halt(self) -> None:
        """Halts the running verbs and drops the action."""
        self._state.halt()

    @property
    def order(self) -> str | None:
        """The name of an action to favour. Setting it brings no decision."""
        return self._state.order or None

    @order.setter
    def order(self, action: str | None) -> None:
        self._state.set_order("" if action is None else Field(action, "order").text())

    @property
    def action(self) -> str | None:
        return self._state.intent.action or None

    @property
    def target(self) -> int:
        """The action's target, or -1."""
        return self._state.intent.target

    @property
    def status(self) -> str:
        """The result of the last act, or "idle"."""
        return self._state.status

    @property
    def signals(self) -> dict[str, float]:
        return dict(self._state.signals)

    def explain(self) -> Json | None:
        """The last decision: its `draw`, and for each of the `actions` its terms, score and probability."""
        explanation = self._state.explanation
        if explanation is None:
            return None
        actions = [
            {"name": name, "open": is_open, **terms._asdict(), "score": score, "probability": chance}
            for name, (is_open, terms, score, chance) in zip(self._state.profile.actions, explanation.actions)
        ]
        return {"draw": explanation.draw, "actions": actions}

    def record(self, recorder: Recorder | None, name: str = "agent") -> None:
        """Attaches the brain to a recorder, in place of any other. None detaches it."""
        attach(self._state, recording_of(recorder), Field(name, "name").text())

    def record_place(self, x: SupportsFloat, y: SupportsFloat) -> None:
        """Says where the agent is on the map. It does nothing unless the brain is being recorded."""
        if self._state.track:
            self._state.track.place(checked_coordinate(Field(x, "x")), checked_coordinate(Field(y, "y")))

    def record_note(self, text: str) -> None:
        """Adds a note about the agent to the timeline, if the brain is being recorded."""
        if self._state.track:
            self._state.track.say(records.NOTE, Field(text, "text").text())

    def record_death(self) -> None:
        """Marks the agent's death on the timeline, if the brain is being recorded. `Squad.kill` does too."""
        if self._state.track:
            self._state.track.mark(records.DIED)
