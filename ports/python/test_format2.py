"""What profile format 2 adds (spec 11.1 to 11.5)."""

import math
import re
import struct
import unittest
from functools import partial

import gai
from gai.genomes import fnv1a

RUN, WIN = {"verb": "run"}, {"verb": "win"}
RESULTS = {"run": "running", "aim": "running", "win": "success", "lose": "failure"}
GENOME = {"chaos": 0.5}


class Agent:
    """Logs each sensor read as "a?", each verb call by name, and each halt as "-run"."""

    def __init__(self, **readings):
        self.readings, self.log, self.args = readings, [], None

    def sense(self, name):
        self.log.append(f"{name}?")
        return self.readings.get(name, 0)

    def run(self, name, call):
        self.log.append(name)
        self.args = call.args
        return RESULTS[name]

    def halt(self, name):
        self.log.append(f"-{name}")


def action(name="go", tree=RUN, **keys):
    return {"name": name, "gene": "chaos", "tree": tree, **keys}


def profile(*actions, **keys):
    return gai.Profile(
        {"format": 2, "temperature": 0, "actions": list(actions) or [action()], **keys},
        sensors={name: partial(lambda name, agent: agent.sense(name), name) for name in "abc"},
        verbs={name: partial(lambda name, agent, call: agent.run(name, call), name) for name in RESULTS},
        halts={name: partial(lambda name, agent, target: agent.halt(name), name) for name in RESULTS},
    )


def ticked(compiled, agent=None, dt=1):
    brain = gai.Brain(compiled, GENOME, agent=agent or Agent())
    brain.tick(dt)
    return brain


def signal(name="threat", **keys):
    return {"name": name, "sensor": "a", "base": 10, "gene": "chaos", "gain": 0.8, **keys}


def nested(depth, leaf):
    return leaf if depth == 1 else {"inverter": nested(depth - 1, leaf)}


def evaluate(value, agent):
    ticked(profile(action(tree={**RUN, "args": [value]})), agent)
    return agent.args[0]


class ValueTest(unittest.TestCase):
    def test_a_curve_is_flat_at_its_ends_and_exact_at_its_points(self):
        curve = {"sensor": "a", "curve": [[0, 0.7], [0.3, 0.1], [1, 4]]}
        between = 0.1 + (4 - 0.1) * ((0.5 - 0.3) / (1 - 0.3))
        for x, y in {-math.inf: 0.7, 0: 0.7, 0.3: 0.1, 0.5: between, 1: 4, math.inf: 4}.items():
            self.assertEqual(evaluate(curve, Agent(a=x)), y)
        self.assertEqual(evaluate({**curve, "scale": 2, "offset": 1}, Agent(a=1)), 9)

    def test_a_product_reads_every_value_and_multiplies_from_the_left(self):
        self.assertEqual(evaluate({"product": [0.1, 0.2, 0.3]}, Agent()), 0.006000000000000001)
        agent = Agent(b=math.inf)
        self.assertTrue(math.isnan(evaluate({"product": [{"sensor": "a"}, {"sensor": "b"}]}, agent)))
        self.assertEqual(agent.log, ["a?", "b?", "run"])

    def test_an_any_stops_at_the_first_test_that_passes(self):
        gated = profile(action(gate=[{"any": [{"sensor": "a"}, {"sensor": "b"}]}, {"sensor": "c"}]))
        for passing, log in {"ac": "a? c? run", "bc": "a? b? c? run", "c": "a? b?", "a": "a? c?"}.items():
            agent = Agent(**dict.fromkeys(passing, 1))
            ticked(gated, agent)
            self.assertEqual(agent.log, log.split())

    def test_a_signal_rises_by_its_rise_and_fades_by_its_base(self):
        agent = Agent(a=1)
        brain = ticked(profile(signals=[signal(rise=0.5)]), agent)
        risen = brain.signals["threat"]
        self.assertAlmostEqual(risen, 1 - math.exp(-2))
        agent.readings["a"] = 0
        brain.tick(1)
        self.assertAlmostEqual(brain.signals["threat"], risen * math.exp(-0.1))


class CooldownTest(unittest.TestCase):
    def test_a_grenade_is_not_picked_while_it_cools(self):
        grenade = action("grenade", WIN, cooldown=8, bias=9, gate={"sensor": "a"})
        agent = Agent(a=1)
        brain = ticked(profile(grenade, action(), cadence=0), agent)
        for _ in range(9):
            brain.tick(1)
        self.assertEqual(agent.log, ["a?", "win", *["run"] * 8, "a?", "-run", "win"])

    def test_the_think_after_a_success_decides_and_a_halt_ends_no_cooldown(self):
        brain = ticked(profile(action("grenade", WIN, cooldown=8, bias=9), action(), cadence=1e9))
        brain.tick(1)
        self.assertEqual(brain.action, "go")
        brain.halt()
        self.assertEqual(brain.save()["cooling"], [{"action": "grenade", "readyAt": 9}])

    def test_a_tree_that_fails_or_is_halted_starts_no_cooldown(self):
        for tree in (RUN, {"verb": "lose"}):
            brain = ticked(profile(action(tree=tree, cooldown=8)))
            brain.halt()
            self.assertEqual(brain.save()["cooling"], [])


class NamedTreeTest(unittest.TestCase):
    def test_each_use_is_a_copy_with_its_own_cooldown(self):
        fire, use = {"cooldown": WIN, "seconds": 5}, {"use": "alias"}
        trees = {"alias": {"use": "fire"}, "fire": fire}
        named = profile(action(tree={"sequence": [use, use, {"parallel": [RUN]}]}), trees=trees)
        written = profile(action(tree={"sequence": [fire, fire, {"parallel": [RUN]}]}))
        save = ticked(named).save()
        self.assertEqual(save, ticked(written).save())
        self.assertEqual([entry["node"] for entry in save["cooldowns"]], [1, 3])

    def test_billions_of_nodes_are_refused_without_being_built(self):
        trees = {f"t{level}": {"sequence": [{"use": f"t{level + 1}"}] * 10} for level in range(12)}
        with self.assertRaisesRegex(gai.RefusalError, "trees.t8: is past the limit of 10000 nodes"):
            profile(trees={**trees, "t12": RUN})

    def test_copies_of_a_very_large_node_are_refused(self):
        heavy = {"verb": "run", "args": [{"product": [{"gene": "chaos"}] * 8}] * 16}
        with self.assertRaisesRegex(gai.RefusalError, "profile: is too large"):
            profile(action(tree={"sequence": [{"use": "heavy"}] * 9999}), trees={"heavy": heavy})

    def test_long_chains_do_not_overflow_the_stack(self):
        def chain(depth, last):
            return {**{f"t{n}": nested(depth, {"use": f"t{n + 1}"}) for n in range(255)}, "t255": last}

        deep = nested(64, RUN)
        aliased = profile(action(tree={"use": "t0"}), trees=chain(1, deep))
        self.assertEqual(ticked(aliased).save(), ticked(profile(action(tree=deep))).save())
        with self.assertRaisesRegex(gai.RefusalError, "trees.t254: is deeper than 64 nodes"):
            profile(trees=chain(64, deep))
        with self.assertRaisesRegex(gai.RefusalError, "trees.t0: uses itself"):
            profile(trees=chain(64, {"use": "t0"}))

    def test_only_the_copies_in_actions_count_toward_the_limits(self):
        trees = {
            "half": {"sequence": [RUN] * 4999},
            "unused": {"sequence": [RUN] * 9999},
            "deep": nested(64, RUN),
        }
        halves = [action(name, {"use": "half"}) for name in ("one", "two")]
        self.assertEqual(ticked(profile(*halves, trees=trees)).status, "running")
        with self.assertRaisesRegex(gai.RefusalError, r"actions\[2\].tree: is past the limit"):
            profile(action(), *halves, trees=trees)
        with self.assertRaisesRegex(gai.RefusalError, r"actions\[0\].tree.inverter: is deeper"):
            profile(action(tree={"inverter": {"use": "deep"}}), trees=trees)


class DocumentTest(unittest.TestCase):
    def test_the_fingerprint_has_the_words_of_the_spec(self):
        curved = {"sensor": "a", "curve": [[0, 1], [2, 3]]}
        either = {"any": [{"sensor": "a"}, {"sensor": "b"}]}
        compiled = profile(action(gate=either, cooldown={"product": [4, curved]}), signals=[signal(rise=0)])
        words = (
            "#0 #0.25 signal threat a #10 chaos #0.8 rise #0"
            " action go chaos 1 any 2 sensor a #0 - sensor b #0 - -"
            " #0 #0 #1 #1 0 0 cools product 2 #4 sensor a curve 2 #0 #1 #2 #3 #1 #0 verb run 0 "
        )
        text = re.sub(r"#(\S+)", lambda number: struct.pack(">d", float(number[1])).hex(), words)
        self.assertEqual(compiled.fingerprint, fnv1a(text))
        self.assertEqual(profile().fingerprint, profile(format=1).fingerprint)

    def test_the_shape_has_the_words_of_the_spec(self):
        tree = {"selector": [{"repeat": RUN}, {"repeat": {"wait": 1}, "times": 2}], "reactive": True}
        shape = ticked(profile(action(tree=tree))).save()["shape"]
        self.assertEqual(shape, fnv1a("selector 2 repeat 0 verb run repeat 1 wait "))

    def test_format_1_refuses_each_addition(self):
        for key, keys in {
            "trees": {"trees": {}},
            "rise": {"signals": [signal(rise=1)]},
            "cooldown": {"actions": [action(cooldown=1)]},
            "curve": {"actions": [action(bias={"sensor": "a", "curve": [[0, 0], [1, 1]]})]},
            "product": {"actions": [action(bias={"product": [1, 1]})]},
            "any": {"actions": [action(gate={"any": [{"sensor": "a"}] * 2})]},
            "use": {"actions": [action(tree={"use": "fire"})]},
        }.items():
            with self.assertRaisesRegex(gai.RefusalError, f"unknown key '{key}'; it needs \"format\": 2"):
                profile(format=1, **keys)

    def test_bad_forms_are_refused_by_place(self):
        product, either = {"product": [1, 1]}, {"any": [{"sensor": "a"}] * 2}
        for message, keys in {
            "bias.curve[1][0]: must be greater": {"bias": {"sensor": "a", "curve": [[1, 0], [1, 1]]}},
            "bias.curve[0]: must have from 2 to 2": {"bias": {"sensor": "a", "curve": [[0], [1, 1]]}},
            "bias.product[0]: a product cannot": {"bias": {"product": [product, 1]}},
            "bias: unknown key 'scale'": {"bias": {**product, "scale": 2}},
            "gate.any[0]: an any cannot": {"gate": {"any": [either, either]}},
            "gate: must have exactly one of": {"gate": {**either, "sensor": "a"}},
            "cooldown: must be from 0": {"cooldown": -1},
            "tree.use: unknown tree 'fire'": {"tree": {"use": "fire"}},
        }.items():
            with self.assertRaisesRegex(gai.RefusalError, re.escape(f"actions[0].{message}")):
                profile(action(**keys))
        for message, trees in {
            "trees: must have from 0 to 256": {f"t{n}": RUN for n in range(257)},
            "trees: '1st' is not a name": {"1st": RUN},
            "trees.unused.verb: unknown verb": {"unused": {"verb": "fly"}},
            "trees.me: uses itself": {"me": {"use": "me"}},
        }.items():
            with self.assertRaisesRegex(gai.RefusalError, message):
                profile(trees=trees)
