"""What `import gai` gives. Conformance covers the runtime under it."""

import json
import unittest
from decimal import Decimal

import gai

DOCUMENT = {
    "format": 1,
    "temperature": 0,
    "signals": [{"name": "threat", "sensor": "noise", "base": 1, "gene": "caution", "gain": 0}],
    "actions": [
        {"name": "push", "gene": "aggression", "target": "noise"},
        {"name": "hold", "gene": "patience"},
    ],
}


def note_draw(log, call):
    log.append(call.random())
    return "running"


PROFILE = gai.Profile(
    DOCUMENT,
    sensors={"noise": lambda log: Decimal(1)},  # Arithmetic on this and a float would raise.
    verbs={"push": note_draw, "hold": note_draw},
    halts={"push": lambda log, target: log.append(f"halted at {target}")},
)


def new_brain(preset, log=None):
    return gai.Brain(PROFILE, gai.preset(preset), agent=[] if log is None else log, salt=1)


def through_json(save):
    return json.loads(json.dumps(save))


class ApiTest(unittest.TestCase):
    def test_the_public_names_stay(self):
        promised = {
            gai: "Brain GenePool Profile RefusalError Squad VerbCall preset",
            gai.Profile: "fingerprint",
            gai.VerbCall: "args dt first random target",
            gai.Brain: "act action dropped explain halt order reload request_decision resume save signals"
            " status target think tick",
            gai.Squad: "act command join kill leader leave living order resume save think tick",
            gai.GenePool: "add add_gene breed child generation members record remove remove_gene resume save",
        }
        for owner, names in promised.items():
            self.assertEqual([name for name in names.split() if not hasattr(owner, name)], [])

    def test_a_brain_decides_acts_and_halts(self):
        log = []
        brain = new_brain("grunt", log)
        self.assertEqual((brain.action, brain.order, brain.explain()), (None, None, None))
        brain.think(0.1)
        self.assertEqual((brain.action, brain.target, brain.status, log), ("push", 1, "idle", []))
        self.assertGreater(brain.signals["threat"], 0)
        brain.act(0.1)
        brain.order = "hold"
        brain.request_decision()
        brain.tick(0)
        self.assertEqual((brain.action, brain.status, log[1]), ("hold", "running", "halted at 1"))
        hold = brain.explain()["actions"][1]
        self.assertEqual((hold["name"], hold["gene"], hold["probability"]), ("hold", 0.4, 1))
        brain.halt()
        self.assertIsNone(brain.action)

    def test_a_resumed_brain_carries_on(self):
        first, second = [], []
        brain = new_brain("grunt", first)
        brain.tick(0.1)
        resumed = gai.Brain.resume(PROFILE, through_json(brain.save()), agent=second)
        brain.tick(0.1)
        resumed.tick(0.1)
        self.assertEqual(second, first[1:])
        self.assertEqual(resumed.save(), brain.save())

    def test_a_squad_follows_its_leader_and_resumes(self):
        squad, grunt = gai.Squad(), new_brain("grunt")
        squad.join(0, grunt)
        squad.join(5, new_brain("elite"))
        squad.tick(0.1)
        self.assertEqual((squad.leader, squad.order, grunt.order), (5, "push", "push"))
        squad.command = "hold"
        squad.kill(5)
        self.assertEqual(squad.living, {0: grunt})
        resumed = gai.Squad.resume(through_json(squad.save()), lambda id: PROFILE, lambda id: [])
        resumed.think(1)
        resumed.act(1)
        self.assertEqual((resumed.leader, resumed.command, resumed.living[0].action), (0, "hold", "hold"))
        resumed.leave(0)
        self.assertEqual((resumed.leader, resumed.living), (None, {}))

    def test_a_pool_breeds_and_hands_out_copies(self):
        pool = gai.GenePool(seed=1, weights={"gold": 2}, rate=0)
        poor, rich = pool.add({"greed": 0.1}), pool.add({"greed": 0.9})
        pool.record(rich.id, {"gold": 3})
        self.assertEqual([member.fitness for member in pool.members], [0, 6])
        pool.members[1].genome["greed"] = 0
        pool.save()["members"][1]["genome"]["greed"] = 0
        pool.breed()
        self.assertEqual((pool.generation, pool.members[0].genome), (1, {"greed": 0.9}))
        resumed = gai.GenePool.resume(through_json(pool.save()))
        self.assertEqual(resumed.child(), pool.child())
        pool.remove(rich.id)
        self.assertNotIn(rich.id, [member.id for member in pool.members])
        self.assertEqual(poor.stats, {})

    def test_bad_input_is_refused_by_name(self):
        for message, call in {
            "name: unknown preset 'boss'": lambda: gai.preset("boss"),
            "halts: unknown verb 'psuh'": lambda: gai.Profile(DOCUMENT, verbs={}, halts={"psuh": print}),
            "genome: unknown gene 'luck'": lambda: gai.Brain(PROFILE, {"luck": 1}),
            "salt: must be from 0": lambda: gai.Brain(PROFILE, {"greed": 1}, salt=-1),
            "dt: must be from 0": lambda: new_brain("grunt").tick(float("nan")),
            "id: no member has the id 3": lambda: gai.Squad().kill(3),
            "rate: must be from 0 to 1": lambda: gai.GenePool(seed=1, weights={}, rate=2),
        }.items():
            with self.assertRaisesRegex(gai.RefusalError, message):
                call()
