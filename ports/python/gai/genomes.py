"""Genomes and their seeds (2.1, 2.2)."""

from __future__ import annotations

import math
from collections.abc import Container

from .document import Field

Genome = dict[str, float]

CORE_GENES = (
    "aggression",
    "caution",
    "patience",
    "curiosity",
    "teamwork",
    "leadership",
    "loyalty",
    "discipline",
    "greed",
    "chaos",
    "favouriteNumber",
)
DEFAULT_GENE = 0.5
EMPTY_HASH = 2166136261


def read_genome(field: Field, allowed: Container[str] | None = None, like: Genome | None = None) -> Genome:
    """If given, `allowed` holds the only ids that it may have, and `like` the very ids that it must have."""
    genome = field.numbers_by_name(0, 1)
    if not genome:
        field.refuse("has no genes")
    if allowed is not None:
        for gene in genome:
            Field(gene, field.place).one_of(allowed, "gene")
    if like is not None and genome.keys() != like.keys():
        field.refuse("has other genes than the first genome")
    return genome


def fnv1a(text: str, digest: int = EMPTY_HASH) -> int:
    """`digest` is the hash of the text before this one."""
    for byte in text.encode():
        digest = ((digest ^ byte) * 16777619) & 0xFFFFFFFF
    return digest


def seed_of(genome: Genome, salt: int) -> int:
    text = ""
    for gene in sorted(genome):
        units, places = divmod(math.floor(genome[gene] * 10000 + 0.5), 10000)
        text += f"{gene}:{units}.{places:04};"
    return fnv1a(f"{text}#{salt}" if salt else text)
