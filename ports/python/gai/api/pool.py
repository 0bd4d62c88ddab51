"""A gene pool, as a game sees it (7)."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass

from .. import pool, saves
from ..document import Field, Json


@dataclass(frozen=True)
class PoolMember:
    """A copy of a member as it was."""

    id: int
    genome: dict[str, float]
    stats: dict[str, float]
    fitness: float
    parents: list[int]
    born: int  # The generation.


class GenePool:
    """Genomes that breed by fitness, which is the weighted sum of their stats."""

    def __init__(
        self,
        *,
        seed: int,
        weights: dict[str, float],
        cull_percent: int = 30,
        parents: int = 5,
        rate: float = 0.25,
        step: float = 0.15,
    ) -> None:
        options = {"cullPercent": cull_percent, "parents": parents, "rate": rate, "step": step}
        self._state = pool.Pool(Field(seed, "seed").uint32(), Field({"weights": weights, **options}))

    @classmethod
    def resume(cls, save: Json) -> GenePool:
        """Continues a pool that any runtime saved."""
        resumed = cls.__new__(cls)
        resumed._state = saves.resume_pool(Field(save))
        return resumed

    def save(self) -> Json:
        return deepcopy(saves.save_pool(self._state))

    def add(self, genome: dict[str, float]) -> PoolMember:
        """Adds and returns a member. All genomes must have the same genes."""
        self._state.add(Field(genome, "genome"))
        return self._newest()

    def child(self) -> PoolMember:
        """Adds and returns one child of the fittest, and culls nobody."""
        self._state.child()
        return self._newest()

    def record(self, id: int, amounts: dict[str, float]) -> None:
        """Adds to a member's stats."""
        self._state.record(self._member(id), Field(amounts, "amounts"))

    def remove(self, id: int) -> None:
        self._state.remove(self._member(id))

    def add_gene(self, id: str, value: float) -> None:
        """Gives a gene to each member that lacks it."""
        self._state.add_gene(Field(id, "id"), Field(value, "value"))

    def remove_gene(self, id: str) -> None:
        """Takes a gene from each member that has it. Their only gene is refused."""
        self._state.remove_gene(Field(id, "id"))

    def breed(self) -> None:
        """Starts the next generation, in rank order and with no stats."""
        self._state.breed()

    @property
    def generation(self) -> int:
        return self._state.generation

    @property
    def members(self) -> list[PoolMember]:
        return [self._copy(member) for member in self._state.members.values()]

    def _member(self, id: int) -> pool.Member:
        return Field(id, "id").lookup(self._state.members, "member")

    def _newest(self) -> PoolMember:
        return self._copy(next(reversed(self._state.members.values())))

    def _copy(self, member: pool.Member) -> PoolMember:
        return PoolMember(**deepcopy(member._asdict()), fitness=self._state.fitness(member))
