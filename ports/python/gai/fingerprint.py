"""A profile's fingerprint (3.5, 11.5)."""

from __future__ import annotations

import struct
from collections.abc import Iterator

from .document import RefusalError
from .genomes import CORE_GENES, EMPTY_HASH, fnv1a
from .profile import AnyOf, Curved, Node, Product, Profile

MAX_TEXT = 8 << 20  # bytes, in format 2 (11.4)


def fingerprint(profile: Profile) -> int:
    digest, length = EMPTY_HASH, 0
    for part in _profile_parts(profile):  # One by one, as copies of named trees can make the text huge.
        words = _spell(part)
        length += len(words)
        if profile.format > 1 and length > MAX_TEXT:
            raise RefusalError("profile: is too large once its named trees are expanded")
        digest = fnv1a(words, digest)
    return digest


def _spell(part: object) -> str:
    """Writes a part as words, each followed by a space. Its type tells num, count and flag apart."""
    if part is None:
        return "- "
    if isinstance(part, str):
        return f"{part} "
    if isinstance(part, int):
        return f"{part:d} "
    if isinstance(part, float):
        return struct.pack(">d", part + 0.0).hex() + " "  # Adding 0 turns -0 into 0.
    if isinstance(part, Curved):
        part = part.source, "curve", len(part.points), part.points
    elif isinstance(part, Product):
        part = "product", len(part.factors), part.factors
    elif isinstance(part, AnyOf):
        part = "any", len(part.tests), part.tests
    assert isinstance(part, (list, tuple))
    return "".join(map(_spell, part))


def _profile_parts(profile: Profile) -> Iterator[object]:
    """Sources, scaled values and comparisons are tuples whose fields are already in the order of 3.5."""
    yield profile.temperature, profile.cadence
    for gene, default in profile.gene_defaults.items():
        if gene not in CORE_GENES:
            yield "gene", gene, default
    for name, signal in profile.signals.items():
        yield "signal", name, signal.sensor, signal.base, signal.gene, signal.gain
        if signal.rise is not None:
            yield "rise", signal.rise
    for name, action in profile.actions.items():
        yield "action", name, action.gene, len(action.gate), action.gate, action.target
        yield action.terms, action.hold, action.decide_on_end
        if action.cooldown is not None:
            yield "cools", action.cooldown
        for node in action.nodes:
            yield node.kind, _node_parts(node)


def _node_parts(node: Node) -> object:
    """What comes between a node's kind and its children."""
    if node.kind == "verb":
        return node.verb, len(node.args), node.args
    if node.kind == "condition":
        return node.tests
    if node.kind in ("sequence", "selector"):
        return node.reactive, len(node.children)
    if node.kind == "parallel":
        return node.amount, len(node.children)
    if node.kind == "inverter":
        return ()
    return None if node.endless else node.amount
