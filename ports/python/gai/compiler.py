"""Checks a profile document and compiles it (3.1 to 3.4)."""

from __future__ import annotations

from collections.abc import Container

from .bindings import Game
from .document import Field
from .fingerprint import fingerprint
from .genomes import CORE_GENES, DEFAULT_GENE
from .kernels import DEFAULT_TEMPERATURE
from .profile import Action, Node, Profile, Scaled, Signal, Source, Test, Value

MAX_DEPTH = 64
MAX_NODES = 10000
OTHER_KEYS_BY_NODE_KIND = {
    "verb": ["args"],
    "condition": [],
    "sequence": ["reactive"],
    "selector": ["reactive"],
    "parallel": ["need"],
    "inverter": [],
    "repeat": ["times"],
    "wait": [],
    "cooldown": ["seconds"],
    "timeout": ["seconds"],
}


def compile_profile(document: Field, game: Game) -> Profile:
    profile = _Compiler(game).profile(document)
    return profile._replace(fingerprint=fingerprint(profile))


class _Compiler:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.genes = dict.fromkeys(CORE_GENES, DEFAULT_GENE)
        self.signals: dict[str, Signal] = {}
        self.actions: dict[str, Action] = {}
        self.sources: dict[str, Container[str]] = {
            "gene": self.genes,
            "sensor": game.sensors,
            "signal": self.signals,
        }
        self.node_count = 0

    def profile(self, field: Field) -> Profile:
        field["format"].whole(1, 1)
        notes = ("$schema", "name", "description")
        field.allow_keys("format", *notes, "genes", "temperature", "cadence", "signals", "actions")
        for key in notes:
            field.get(key, "").text()
        for gene in field.get("genes", []).items(0, 256):
            self.add_gene(gene)
        temperature = field.get("temperature", DEFAULT_TEMPERATURE).number(0, 1e9)
        cadence = field.get("cadence", 0.25).number(0, 1e9)
        for signal in field.get("signals", []).items(0, 256):
            self.add_signal(signal)
        for action in field["actions"].items(1, 256):
            self.add_action(action)
        return Profile(self.game, temperature, cadence, self.genes, self.signals, self.actions)

    def add_gene(self, field: Field) -> None:
        field.allow_keys("id", "default", "description")
        field.get("description", "").text()
        self.genes[field["id"].name(taken=self.genes)] = field.get("default", DEFAULT_GENE).number(0, 1)

    def add_signal(self, field: Field) -> None:
        field.allow_keys("name", "sensor", "base", "gene", "gain")
        self.signals[field["name"].name(taken=self.signals)] = Signal(
            sensor=field["sensor"].one_of(self.game.sensors, "sensor"),
            base=field["base"].number(0, 1e9),
            gene=field["gene"].one_of(self.genes, "gene"),
            gain=field["gain"].number(),
        )

    def add_action(self, field: Field) -> None:
        terms = ("smell", "demand", "personal", "bias")
        field.allow_keys(
            "name", "description", "gene", "gate", "target", *terms, "hold", "decideOnEnd", "tree"
        )
        field.get("description", "").text()
        name = field["name"].name(taken=self.actions)
        gate = field.get("gate", [])
        tests = gate.items(0, 16) if isinstance(gate.value, list) else [gate]
        nodes: list[Node] = []
        self.node(field.get("tree", {"verb": name}), None, 1, nodes)
        self.actions[name] = Action(
            gene=field["gene"].one_of(self.genes, "gene"),
            gate=[self.test(test) for test in tests],
            target=field["target"].one_of(self.game.sensors, "sensor") if "target" in field else None,
            terms=(
                self.value(field.get("smell", 0), 0, 1),
                self.value(field.get("demand", 0), 0, 1),
                self.value(field.get("personal", 1), 0, 1e6),
                self.value(field.get("bias", 1), 0, 1e6),
            ),
            hold=field.flag("hold"),
            decide_on_end=field.flag("decideOnEnd"),
            nodes=nodes,
        )

    def source(self, field: Field, *other_keys: str) -> Source:
        kind = field.sole_key(self.sources)
        field.allow_keys(kind, *other_keys)
        return Source(kind, field[kind].one_of(self.sources[kind], kind))

    def value(self, field: Field, low: float = -1e9, high: float = 1e9, whole: bool = False) -> Value:
        """The range and `whole` bind only a constant."""
        if not isinstance(field.value, dict):
            return float(field.whole(low, high)) if whole else field.number(low, high)
        source = self.source(field, "scale", "offset")
        return Scaled(source, field.get("scale", 1).number(), field.get("offset", 0).number())

    def test(self, field: Field) -> Test:
        source = self.source(field, "above", "below")
        above, below = (self.value(field[key]) if key in field else None for key in ("above", "below"))
        return Test(source, 0.0 if above is None and below is None else above, below)

    def node(self, field: Field, parent: Node | None, depth: int, preorder: list[Node]) -> Node:
        """Compiles a node, and appends it and all that is under it to `preorder`."""
        self.node_count += 1
        if depth > MAX_DEPTH:
            field.refuse(f"is deeper than {MAX_DEPTH} nodes")
        if self.node_count > MAX_NODES:
            field.refuse(f"is past the limit of {MAX_NODES} nodes")
        kind = field.sole_key(OTHER_KEYS_BY_NODE_KIND)
        field.allow_keys(kind, *OTHER_KEYS_BY_NODE_KIND[kind])
        node = Node(kind, parent)
        preorder.append(node)

        held = field[kind]
        children = []
        if kind == "verb":
            node.verb = held.one_of(self.game.verbs, "verb")
            node.args = [self.value(arg) for arg in field.get("args", []).items(0, 16)]
        elif kind == "condition":
            node.tests = [self.test(held)]
        elif kind == "wait":
            node.amount = self.value(held, 0, 1e9)
        elif kind in ("sequence", "selector"):
            children = held.items(1, MAX_NODES)
            node.reactive = field.flag("reactive")
        elif kind == "parallel":
            children = held.items(1, MAX_NODES)
            node.amount = self.value(field.get("need", len(children)), 1, len(children), whole=True)
        elif kind == "inverter":
            children = [held]
        elif kind == "repeat":
            children = [held]
            node.endless = "times" not in field
            node.amount = self.value(field.get("times", 0), 0, 1e9, whole=True)
        else:
            children = [held]
            node.amount = self.value(field["seconds"], 0, 1e9)
        node.children = [self.node(child, node, depth + 1, preorder) for child in children]
        return node
