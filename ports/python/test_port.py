"""How the port keeps to the contract that `hello` settled (spec 11.8)."""

import unittest

from port import REFUSED, Port

GAME = {"sensors": [], "verbs": ["go", "stay"]}
GO = {"format": 1, "actions": [{"name": "go", "gene": "chaos"}]}
STAY = {"format": 2, "actions": [{"name": "stay", "gene": "chaos"}]}
BRAIN = {**GAME, "profile": GO, "genome": {"chaos": 1}}


def greeted(contract, bits=False):
    port = Port(bits)
    port.answer("hello", {"contract": contract})
    return port


class PortTest(unittest.TestCase):
    def test_hello_answers_with_the_lower_contract(self):
        port = Port(bits=True)
        for asked, answered in {1: 1, 2: 2, 9: 2, "0x41f0000000000000": 2}.items():
            self.assertEqual(port.answer("hello", {"contract": asked})["result"]["contract"], answered)

    def test_format_2_needs_contract_2(self):
        save = greeted(2).answer("save", {**BRAIN, "of": "brain", "profile": STAY, "steps": []})["result"][
            "save"
        ]
        squad = {
            "format": 1,
            "kind": "squad",
            "command": "",
            "members": [{"id": 0, "alive": True, "brain": save}],
        }
        for method, params in (
            ("profile", {"profile": STAY}),
            ("squad", {"profiles": [GO, STAY], "steps": []}),
            ("tree", {"tree": {"wait": {"product": [1, 2]}}, "genomes": [], "steps": []}),
            ("resume", {"of": "brain", "profile": GO, "save": save, "steps": []}),
            ("resume", {"of": "squad", "profiles": [GO], "save": squad, "steps": []}),
        ):
            port, params = Port(bits=False), {**GAME, **params}
            self.assertEqual(port.answer(method, params)["error"]["code"], REFUSED)
            port.answer("hello", {"contract": 2})
            self.assertIn("result", port.answer(method, params))
            port.answer("hello", {"contract": 1})
            self.assertEqual(port.answer(method, params)["error"]["code"], REFUSED)

    def test_a_resume_and_a_reload_each_list_what_they_dropped(self):
        port = greeted(2, bits=True)
        save = port.answer("save", {**BRAIN, "of": "brain", "steps": [{"dt": 1}]})["result"]["save"]
        steps = [{"dt": 1}, {"reload": {**GO, "cadence": "0x3fe0000000000000"}, "dt": 1, "only": "think"}]
        params = {**GAME, "of": "brain", "profile": STAY, "save": save, "steps": steps}
        self.assertNotIn("dropped", port.answer("resume", params)["result"])
        result = port.answer("resume", {**params, "listDropped": True})["result"]
        self.assertEqual(result["dropped"], ["progress go"])
        self.assertEqual([record.get("dropped") for record in result["trace"]], [None, ["progress stay"]])
        self.assertEqual(result["trace"][1]["events"], [{"halted": "stay", "target": -1}])

    def test_a_pool_gains_genes_then_loses_them_then_does_the_rest(self):
        swap = {"addGenes": [{"id": "b", "value": 1}], "removeGenes": ["a"], "add": [{"b": 0}]}
        reply = greeted(2).answer("pool", {"seed": 1, "weights": {}, "steps": [{"add": [{"a": 0}]}, swap]})
        genomes = [member["genome"] for member in reply["result"]["trace"][1]["members"]]
        self.assertEqual(genomes, [{"b": 1}, {"b": 0}])
