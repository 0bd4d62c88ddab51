"""Genomes to start from (2.10)."""

from .. import presets
from ..document import Field


def preset(name: str) -> dict[str, float]:
    """A new genome: "grunt", "elite", "berserker", "sniper" or "scout"."""
    return presets.preset(Field(name, "name").one_of(presets.PRESETS, "preset"))
