"""Checks and compiles a profile's trees, and expands the named ones (3.3, 3.4, 11.4)."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from .document import Field
from .profile import Node
from .value_compiler import ValueCompiler

MAX_DEPTH = 64
MAX_NODES = 10000
MAX_NAMED_TREES = 256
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


class Extent(NamedTuple):
    """How large a tree is once expanded."""

    nodes: int
    depth: int


ONE_NODE = Extent(1, 1)


class TreeCompiler:
    """Measures each named tree before it copies any, as a short text can stand for billions of nodes."""

    def __init__(self, values: ValueCompiler, verbs: Container[str]) -> None:
        self.values = values
        self.verbs = verbs
        self.names: Container[str] = ()
        self.roots: dict[str, Node] = {}  # Of the named trees. A root is never a "use".
        self.extents: dict[str, Extent] = {}  # Empty until every named tree has been read.
        self.node_count = 0  # In the named tree that is being read, or else in all actions so far.

    def declare(self, trees: Field) -> None:
        """Reads the named trees. It comes before any action's tree."""
        fields = trees.entries()
        if len(fields) > MAX_NAMED_TREES:
            trees.refuse(f"must have from 0 to {MAX_NAMED_TREES} items")
        self.names = {Field(name, trees.place).name() for name in fields}
        written: dict[str, Node] = {}
        for name, field in fields.items():
            written[name] = self._node(field, None, 1)
            self.node_count = 0
        for name in _used_before_users(written, trees):
            root = written[name]
            self.roots[name] = self.roots[root.used] if root.used else root
            self.extents[name] = self._measure(root)
            _check_limits(fields[name], *self.extents[name])

    def action_tree(self, field: Field) -> list[Node]:
        """The nodes of the expanded tree, in preorder."""
        preorder: list[Node] = []
        self._expand(self._node(field, None, 1), None, preorder, shared=False)
        return preorder

    def _measure(self, node: Node) -> Extent:
        if node.used:
            return self.extents[node.used]
        below = [self._measure(child) for child in node.children]
        return Extent(
            1 + sum(each.nodes for each in below), 1 + max((each.depth for each in below), default=0)
        )

    def _expand(self, node: Node, parent: Node | None, preorder: list[Node], shared: bool) -> Node:
        """Appends a node and all under it to `preorder`. A named tree's nodes are `shared`, and so copied."""
        if node.used:
            node, shared = self.roots[node.used], True
        if shared:
            node = replace(node, parent=parent)
        node.number = len(preorder)
        preorder.append(node)
        node.children = [self._expand(child, node, preorder, shared) for child in node.children]
        return node

    def _node(self, field: Field, parent: Node | None, depth: int) -> Node:
        """Compiles a node and all that is under it as written, with each "use" left in."""
        kind = field.sole_key([*OTHER_KEYS_BY_NODE_KIND, *self.values.format_2_key(field, "use")])
        field.allow_keys(kind, *OTHER_KEYS_BY_NODE_KIND.get(kind, []))
        node = Node(kind, parent)
        if kind == "use":
            node.used = field["use"].one_of(self.names, "tree")
        extent = self.extents.get(node.used, ONE_NODE)
        self.node_count += extent.nodes
        _check_limits(field, self.node_count, depth - 1 + extent.depth)
        node.children = [self._node(child, node, depth + 1) for child in self._fill(node, field)]
        return node

    def _fill(self, node: Node, field: Field) -> list[Field]:
        """Reads the node's own settings into it, and returns its children."""
        kind, held, value = node.kind, field[node.kind], self.values.value
        children = []
        if kind == "verb":
            node.verb = held.one_of(self.verbs, "verb")
            node.args = [value(arg) for arg in field.get("args", []).items(0, 16)]
        elif kind == "condition":
            node.tests = [self.values.test(held)]
        elif kind == "wait":
            node.amount = value(held, 0, 1e9)
        elif kind in ("sequence", "selector"):
            children = held.items(1, MAX_NODES)
            node.reactive = field.flag("reactive")
        elif kind == "parallel":
            children = held.items(1, MAX_NODES)
            node.amount = value(field.get("need", len(children)), 1, len(children), whole=True)
        elif kind == "inverter":
            children = [held]
        elif kind == "repeat":
            children = [held]
            node.endless = "times" not in field
            node.amount = value(field.get("times", 0), 0, 1e9, whole=True)
        elif kind in ("cooldown", "timeout"):
            children = [held]
            node.amount = value(field["seconds"], 0, 1e9)
        return children


def _check_limits(field: Field, nodes: int, depth: int) -> None:
    if depth > MAX_DEPTH:
        field.refuse(f"is deeper than {MAX_DEPTH} nodes")
    if nodes > MAX_NODES:
        field.refuse(f"is past the limit of {MAX_NODES} nodes")


def _used_before_users(written: dict[str, Node], trees: Field) -> list[str]:
    """The names of the trees, each after all that it uses. A tree that uses itself is refused."""
    try:
        return list(TopologicalSorter({name: _uses(root) for name, root in written.items()}).static_order())
    except CycleError as error:
        cycle = error.args[1]
    trees[min(cycle)].refuse("uses itself")


def _uses(node: Node) -> list[str]:
    return [node.used] if node.used else [name for child in node.children for name in _uses(child)]
