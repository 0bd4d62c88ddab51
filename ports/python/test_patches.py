"""Saves, brains and pools under a changed profile (spec 11.6, 11.7)."""

import re
import unittest

import gai
from test_format2 import GENOME, RUN, WIN, Agent, action, profile, signal, ticked

AIM = {"verb": "aim"}


def cools(tree=WIN, seconds=600):
    return {"cooldown": tree, "seconds": seconds}


def resumed(old, new):
    return gai.Brain.resume(new, ticked(old).save(), agent=Agent())


def cooldowns(brain):
    return [(entry["node"], entry["readyAt"]) for entry in brain.save()["cooldowns"]]


class ResumeTest(unittest.TestCase):
    def test_a_600_s_cooldown_survives_a_change_of_temperature(self):
        grenade = action("grenade", cools(), cooldown=600)
        brain = resumed(profile(grenade, temperature=0.14), profile(grenade, temperature=0.15))
        self.assertEqual((brain.dropped, cooldowns(brain)), ([], [(0, 601)]))
        brain.tick(599)
        brain.tick(1)
        self.assertIsNone(brain.action)
        brain.tick(1)
        self.assertEqual((brain.action, brain.status), ("grenade", "success"))

    def test_a_wait_under_way_keeps_its_old_length(self):
        brain = resumed(profile(action(tree={"wait": 3})), profile(action(tree={"wait": 50})))
        brain.tick(2)
        self.assertEqual((brain.dropped, brain.status), ([], "success"))

    def test_all_that_is_dropped_is_listed_in_order(self):
        old = profile(action(tree=cools(), cooldown=5), signals=[signal("b"), signal("Z"), signal("kept")])
        brain = resumed(old, profile(signals=[signal("kept")]))
        self.assertEqual(
            brain.dropped, ["signal Z", "signal b", "progress go", "cooldown go node 0", "cooldown go"]
        )
        self.assertEqual((brain.action, brain.save()["asked"], brain.save()["clock"]), (None, True, 1))

    def test_a_timer_is_kept_unless_it_is_past_the_cadence(self):
        old, faster = profile(cadence=1e6), profile(cadence=1)
        self.assertEqual(resumed(old, profile(cadence=2e6)).save()["timer"], ticked(old).save()["timer"])
        self.assertEqual(resumed(old, faster).save()["timer"], gai.Brain(faster, GENOME).save()["timer"])

    def test_between_format_1_profiles_the_clock_is_dropped(self):
        old, new = (profile(action(tree=cools()), format=1, temperature=each) for each in (0, 1))
        brain = resumed(old, new)
        self.assertEqual(brain.dropped, ["clock", "progress go", "cooldown go node 0"])
        self.assertEqual((brain.save()["clock"], brain.save()["format"]), (0, 1))
        self.assertEqual(gai.Brain.resume(new, gai.Brain(old, GENOME).save()).dropped, ["clock"])

    def test_a_root_cooldown_moves_to_its_action(self):
        inner = {"sequence": [WIN, cools(seconds=7)]}
        new = profile(action(tree=inner, cooldown=1))
        for format, nodes, lost in ((1, [(2, 8)], []), (2, [], ["cooldown go node 3"])):
            brain = resumed(profile(action(tree=cools(inner)), format=format), new)
            self.assertEqual(brain.save()["cooling"], [{"action": "go", "readyAt": 601}])
            self.assertEqual((cooldowns(brain), brain.dropped), (nodes, ["progress go", *lost]))

    def test_each_member_of_a_squad_has_its_own_list(self):
        squad = gai.Squad()
        squad.join(0, ticked(profile()))
        squad.join(1, ticked(profile(action(tree=AIM), format=1)))
        members = gai.Squad.resume(squad.save(), lambda id: profile(), lambda id: None).living
        self.assertEqual([brain.dropped for brain in members.values()], [[], ["progress go"]])

    def test_a_bad_save_is_refused_by_place(self):
        save = ticked(profile(action(tree=cools()))).save()
        for message, change in {
            "format: must be from 1 to 2": {"format": 3},
            "unknown key 'shape'": {"format": 1},
            "cooling[0].readyAt: must be from 0": {"cooling": [{"action": "gone", "readyAt": -1}]},
            "cooldowns[0].shape: is missing": {"cooldowns": [{"action": "go", "node": 0, "readyAt": 9}]},
            "cooldowns[0]: is not a cooldown": {"cooldowns": [{**save["cooldowns"][0], "node": 1}]},
        }.items():
            with self.assertRaisesRegex(gai.RefusalError, re.escape(message)):
                gai.Brain.resume(profile(action(tree=cools(seconds=1))), {**save, **change})


class ReloadTest(unittest.TestCase):
    def test_a_reload_halts_only_what_it_drops(self):
        agent, squad = Agent(), gai.Squad()
        brain = ticked(profile(format=1), agent)
        squad.join(0, brain)
        self.assertEqual(brain.dropped, [])
        self.assertEqual(brain.reload(profile(action(tree={**RUN, "args": [7]}), format=1)), [])
        self.assertEqual((brain.status, brain.explain()), ("running", None))
        squad.tick(1)
        self.assertEqual((agent.log, agent.args), (["run", "run"], [7]))
        self.assertEqual(brain.reload(profile(action(tree=AIM))), ["progress go"])
        squad.tick(1)
        self.assertEqual((agent.log[2:], brain.dropped), (["-run", "aim"], ["progress go"]))
        self.assertEqual((brain.save()["clock"], brain.save()["active"]["action"]), (3, "go"))

    def test_a_reloaded_tree_runs_on_the_brains_own_clock(self):
        brain = ticked(profile(action(tree=cools(seconds=2))))
        brain.reload(profile(action(tree=cools(seconds=5))))
        brain.tick(2)
        self.assertEqual(cooldowns(brain), [(0, 8)])

    def test_a_halt_that_raises_leaves_the_brain_halted_under_its_old_profile(self):
        class Clumsy(Agent):
            def halt(self, name):
                super().halt(name)
                raise OSError(name)

        old, agent = profile(action(tree={"parallel": [RUN, AIM]})), Clumsy()
        brain = ticked(old, agent)
        self.assertRaises(OSError, brain.reload, profile())
        self.assertEqual(agent.log, ["run", "aim", "-run", "-aim"])
        self.assertEqual((brain.action, brain.save()["profile"], brain.dropped), (None, old.fingerprint, []))
        self.assertEqual(brain.reload(profile()), [])

    def test_a_reload_from_the_brains_own_code_is_refused(self):
        gated = profile(action(gate={"sensor": "a"}))
        for callback in ("sense", "run", "halt"):
            agent = Agent(a=1)
            brain = gai.Brain(gated, GENOME, agent=agent)
            setattr(agent, callback, lambda *args, brain=brain: brain.reload(profile()))
            with self.assertRaisesRegex(gai.RefusalError, "reload: cannot be called"):
                brain.tick(1)
                brain.halt()
            self.assertEqual(brain.save()["profile"], gated.fingerprint)
            self.assertEqual(brain.reload(gated), [])

    def test_a_count_past_the_limit_of_saves_does_not_stop_a_reload(self):
        save = {**gai.Brain(profile(), GENOME).save(), "decisions": 10**15}
        brain = gai.Brain.resume(profile(), save, agent=Agent())
        brain.tick(1)
        brain.reload(profile())
        self.assertEqual(brain.save()["decisions"], 10**15 + 1)


class PoolTest(unittest.TestCase):
    def setUp(self):
        self.pool = gai.GenePool(seed=1, weights={"gold": 1})
        self.pool.record(self.pool.add({"greed": 0.1}).id, {"gold": 3})

    def test_genes_come_and_go_and_nothing_else_changes(self):
        before = self.pool.save()
        self.pool.add_gene("luck", 0.7)
        self.pool.add_gene("greed", 1)
        self.assertEqual(self.pool.members[0].genome, {"greed": 0.1, "luck": 0.7})
        self.pool.remove_gene("luck")
        self.pool.remove_gene("absent")
        self.assertEqual(self.pool.save(), before)

    def test_bad_changes_are_refused(self):
        before = self.pool.save()
        for message, call in {
            "id: '1st' is not a name": lambda: self.pool.add_gene("1st", 0),
            "value: must be from 0 to 1": lambda: self.pool.add_gene("luck", 2),
            "id: '' is not a name": lambda: self.pool.remove_gene(""),
            "id: 'greed' is the members' only gene": lambda: self.pool.remove_gene("greed"),
        }.items():
            with self.assertRaisesRegex(gai.RefusalError, message):
                call()
        self.assertEqual(self.pool.save(), before)
