"""Checks a profile document and compiles it (3.1, 11.1)."""

from __future__ import annotations

from .bindings import Game
from .document import Field
from .fingerprint import fingerprint
from .genomes import CORE_GENES, DEFAULT_GENE
from .kernels import DEFAULT_TEMPERATURE
from .profile import LATEST_FORMAT, Action, Profile, Signal
from .profile_text import ProfileText
from .tree_compiler import TreeCompiler
from .value_compiler import ValueCompiler


def compile_profile(document: Field, game: Game) -> Profile:
    profile = _Compiler(game, document["format"].whole(1, LATEST_FORMAT)).profile(document)
    return profile._replace(fingerprint=fingerprint(profile))


class _Compiler:
    def __init__(self, game: Game, format: int) -> None:
        self.game = game
        self.format = format
        self.genes = dict.fromkeys(CORE_GENES, DEFAULT_GENE)
        self.signals: dict[str, Signal] = {}
        self.actions: dict[str, Action] = {}
        self.values = ValueCompiler(
            format, {"gene": self.genes, "sensor": game.sensors, "signal": self.signals}
        )
        self.trees = TreeCompiler(self.values, game.verbs)

    def profile(self, field: Field) -> Profile:
        notes = ("$schema", "name", "description")
        trees = self.values.format_2_key(field, "trees")
        field.allow_keys("format", *notes, "genes", "temperature", "cadence", "signals", *trees, "actions")
        for key in notes:
            field.get(key, "").text()
        for gene in field.get("genes", []).items(0, 256):
            self.add_gene(gene)
        temperature = field.get("temperature", DEFAULT_TEMPERATURE).number(0, 1e9)
        cadence = field.get("cadence", 0.25).number(0, 1e9)
        for signal in field.get("signals", []).items(0, 256):
            self.add_signal(signal)
        self.trees.declare(field.get("trees", {}))
        for action in field["actions"].items(1, 256):
            self.add_action(action)
        text = ProfileText(field.value)
        return Profile(
            self.game, self.format, temperature, cadence, self.genes, self.signals, self.actions, text
        )

    def add_gene(self, field: Field) -> None:
        field.allow_keys("id", "default", "description")
        field.get("description", "").text()
        self.genes[field["id"].name(taken=self.genes)] = field.get("default", DEFAULT_GENE).number(0, 1)

    def add_signal(self, field: Field) -> None:
        field.allow_keys("name", "sensor", "base", *self.values.format_2_key(field, "rise"), "gene", "gain")
        self.signals[field["name"].name(taken=self.signals)] = Signal(
            sensor=field["sensor"].one_of(self.game.sensors, "sensor"),
            base=field["base"].number(0, 1e9),
            gene=field["gene"].one_of(self.genes, "gene"),
            gain=field["gain"].number(),
            rise=field["rise"].number(0, 1e9) if "rise" in field else None,
        )

    def add_action(self, field: Field) -> None:
        terms = ("smell", "demand", "personal", "bias")
        cooldown = self.values.format_2_key(field, "cooldown")
        field.allow_keys(
            "name", "description", "gene", "gate", "target", *terms, "hold", "decideOnEnd", *cooldown, "tree"
        )
        field.get("description", "").text()
        name = field["name"].name(taken=self.actions)
        gate = field.get("gate", [])
        tests = gate.items(0, 16) if isinstance(gate.value, list) else [gate]
        self.actions[name] = Action(
            gene=field["gene"].one_of(self.genes, "gene"),
            gate=[self.values.test(test) for test in tests],
            target=field["target"].one_of(self.game.sensors, "sensor") if "target" in field else None,
            terms=(
                self.values.value(field.get("smell", 0), 0, 1),
                self.values.value(field.get("demand", 0), 0, 1),
                self.values.value(field.get("personal", 1), 0, 1e6),
                self.values.value(field.get("bias", 1), 0, 1e6),
            ),
            hold=field.flag("hold"),
            decide_on_end=field.flag("decideOnEnd"),
            cooldown=self.values.value(field["cooldown"], 0, 1e9) if "cooldown" in field else None,
            nodes=self.trees.action_tree(field.get("tree", {"verb": name})),
        )
