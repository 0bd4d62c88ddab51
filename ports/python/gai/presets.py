"""Presets and labels (2.10)."""

from .arithmetic import ordered_sum
from .genomes import CORE_GENES, DEFAULT_GENE, Genome

COLUMNS = CORE_GENES[:10]
PRESETS = {
    "grunt": (0.5, 0.45, 0.4, 0.4, 0.7, 0.3, 0.7, 0.55, 0.4, 0.3),
    "elite": (0.7, 0.6, 0.6, 0.45, 0.75, 0.85, 0.75, 0.85, 0.3, 0.1),
    "berserker": (0.95, 0.1, 0.1, 0.4, 0.25, 0.35, 0.4, 0.15, 0.6, 0.8),
    "sniper": (0.4, 0.75, 0.95, 0.25, 0.35, 0.3, 0.55, 0.9, 0.3, 0.1),
    "scout": (0.3, 0.55, 0.35, 0.95, 0.5, 0.4, 0.5, 0.45, 0.5, 0.45),
}


def preset(name: str) -> Genome:
    return {**dict(zip(COLUMNS, PRESETS[name])), "favouriteNumber": 0.5}


def label(genome: Genome) -> str:
    def distance(name: str) -> float:
        gaps = (genome.get(gene, DEFAULT_GENE) - value for gene, value in zip(COLUMNS, PRESETS[name]))
        return ordered_sum(gap * gap for gap in gaps)

    return min(PRESETS, key=distance)
