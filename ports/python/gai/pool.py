"""Gene pools (7, 11.7)."""

from __future__ import annotations

import math
from collections import OrderedDict
from typing import NamedTuple

from . import breeding, kernels
from .document import Field, RefusalError
from .genomes import Genome, read_genome
from .stream import Stream

MAX_STAT = 1e12


class Member(NamedTuple):
    """Replaced, never changed, so that one that has been handed out stays as it was."""

    id: int
    genome: Genome
    stats: dict[str, float]
    parents: list[int]
    born: int


class Pool:
    def __init__(self, seed: int, options: Field) -> None:
        """`options` holds the weights and any settings of 2.9."""
        self.weights = options["weights"].numbers_by_name(-1e9, 1e9)
        self.settings = breeding.read_settings(options, most_parents=1e9)
        self.stream = Stream(seed)
        self.generation = 0
        self.next_id = 1
        # By id, in list order. A plain dict walks past all removed members to find its first.
        self.members: OrderedDict[int, Member] = OrderedDict()

    def fitness(self, member: Member) -> float:
        return kernels.fitness(self.weights, member.stats)

    def read_matching_genome(self, field: Field) -> Genome:
        return read_genome(field, like=next((member.genome for member in self.members.values()), None))

    def add(self, genome: Field) -> None:
        self._append(self.read_matching_genome(genome), [])

    def record(self, member: Member, amounts: Field) -> None:
        stats = dict(self.members[member.id].stats)
        for name, amount in amounts.numbers_by_name(-math.inf, math.inf).items():
            stats[name] = stats.get(name, 0.0) + amount
            if abs(stats[name]) > MAX_STAT:
                amounts[name].refuse("would take the total outside -1e12 to 1e12")
        self.members[member.id] = member._replace(stats=stats)

    def remove(self, member: Member) -> None:
        del self.members[member.id]

    def add_gene(self, id: Field, value: Field) -> None:
        added = {id.name(): value.number(0, 1)}
        for member in list(self.members.values()):
            genome = dict(sorted({**added, **member.genome}.items()))  # In id order, as read_genome gives it.
            self.members[member.id] = member._replace(genome=genome)

    def remove_gene(self, id: Field) -> None:
        removed = id.name()
        if any(member.genome.keys() == {removed} for member in self.members.values()):
            id.refuse(f"{removed!r} is the members' only gene")
        for member in list(self.members.values()):
            genome = {gene: value for gene, value in member.genome.items() if gene != removed}
            self.members[member.id] = member._replace(genome=genome)

    def child(self) -> None:
        ranked = self._ranked("child")
        child = breeding.nudged_child([member.genome for member in ranked], self.settings, self.stream)
        self._append(child.genome, [ranked[rank].id for rank in child.parent_ranks])

    def breed(self) -> None:
        ranked = self._ranked("breed")
        self.generation += 1
        self.members = OrderedDict()
        bred = breeding.breed([member.genome for member in ranked], self.settings, self.stream)
        for member, offspring in zip(ranked, bred):
            if offspring.parent_ranks:
                self._append(offspring.genome, [ranked[rank].id for rank in offspring.parent_ranks])
            else:
                self.members[member.id] = member._replace(genome=offspring.genome, stats={})

    def _ranked(self, operation: str) -> list[Member]:
        if not self.members:
            raise RefusalError(f"{operation}: the pool is empty")
        members = list(self.members.values())
        return breeding.rank(members, [self.fitness(member) for member in members])

    def _append(self, genome: Genome, parents: list[int]) -> None:
        self.members[self.next_id] = Member(self.next_id, genome, {}, parents, self.generation)
        self.next_id += 1
