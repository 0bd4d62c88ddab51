using System;
using System.Collections.Generic;

namespace Gai.Tests
{
    /// <summary>What a game can do and the scripted game cannot: call back, throw, and carry on after a refusal.</summary>
    internal static class LoopTests
    {
        public static void AVerbThatHaltsItsBrainIsHaltedAfterTheAct()
        {
            var puppet = new Puppet();
            puppet.Work = _ =>
            {
                puppet.Brain.Halt();
                Check.Equal("work", puppet.Brain.Action);
                return Status.Running;
            };
            puppet.Brain.Tick(0.1);
            Check.Equal(1, puppet.Halts);
            Check.Equal(null, puppet.Brain.Action);
            Check.Equal(Status.Idle, puppet.Brain.Status);
        }

        public static void AVerbCannotTickOrSaveItsBrainWhichThenCarriesOn()
        {
            var puppet = new Puppet();
            foreach (Action misuse in new Action[] { () => puppet.Brain.Tick(0), () => puppet.Brain.Save() })
            {
                puppet.Work = Doing(misuse);
                Check.Throws<InvalidOperationException>(() => puppet.Brain.Tick(0.1));
            }
            puppet.Work = _ => Status.Success;
            puppet.Brain.Tick(0.1);
            Check.Equal(Status.Success, puppet.Brain.Status);
        }

        public static void AnyOtherResultIsAFailure()
        {
            foreach (Status result in new[] { Status.Idle, (Status)9 })
            {
                var puppet = new Puppet { Work = _ => result };
                puppet.Brain.Tick(0.1);
                Check.Equal(Status.Failure, puppet.Brain.Status);
            }
        }

        public static void AMissingArgumentIsRefused()
        {
            var puppet = new Puppet { Work = call => call.Arg(0) > 0 ? Status.Success : Status.Failure };
            Check.Refused("args[0]: is missing: the profile gives this verb 0", () => puppet.Brain.Tick(0.1));
        }

        public static void AnInfiniteReadingIsKept()
        {
            var puppet = new Puppet(Puppet.Worker.Replace("}]", ", 'target': 'level'}]")) { Level = double.PositiveInfinity };
            puppet.Brain.Tick(0.1);
            Check.Equal(int.MaxValue, puppet.Brain.Target);
        }

        public static void AnExplanationIsACopy()
        {
            var puppet = new Puppet(Puppet.Worker.Replace("}]", ", 'smell': {'sensor': 'level'}}]")) { Level = 0.25 };
            Check.Equal(null, puppet.Brain.Explain());
            puppet.Brain.Tick(1);
            Explanation first = puppet.Brain.Explain()!;
            puppet.Level = 0.75;
            puppet.Brain.Tick(1);
            Check.Equal(0.25, first.Actions[0].Terms.Smell);
            Check.Equal(0.75, puppet.Brain.Explain()!.Actions[0].Terms.Smell);
        }

        public static void AVerbMayChangeItsSquad()
        {
            Puppet[] puppets = { new Puppet(), new Puppet(), new Puppet(), new Puppet() };
            Squad squad = SquadOf(puppets);
            var joiner = new Puppet();
            puppets[0].Work = Doing(() =>
            {
                squad.Leave(0);
                squad.Kill(1);
                squad.Leave(2);
                squad.Join(4, joiner.Brain);
            });
            squad.Tick(0.1);
            squad.Tick(0.1);
            Check.Equal("1 0 0 2", string.Join(" ", Array.ConvertAll(puppets, puppet => puppet.Calls)));
            Check.Equal(1, joiner.Calls);
        }

        public static void ASensorMayTakeAnyMemberOut()
        {
            string[] expected = { "?0 ?1 ?2 1 2", "?0 ?2 0 2", "?0 ?1 0 1" };
            for (int leaver = 0; leaver < expected.Length; leaver++)
            {
                var squad = new Squad();
                var log = new List<string>();
                Bindings<int> bindings = new Bindings<int>()
                    .Sensor("look", id =>
                    {
                        log.Add($"?{id}");
                        if (id == 0)
                        {
                            squad.Leave(leaver);
                        }
                        return 1;
                    })
                    .Verb("work", (id, call) => Doing(() => log.Add($"{id}"))(call));
                var profile = new Profile<int>(Puppet.Json(Puppet.Worker.Replace("}]", ", 'gate': {'sensor': 'look'}}]")), bindings);
                Array.ForEach(new[] { 0, 1, 2 }, id => squad.Join(id, profile.CreateBrain(id, Genome.Preset("grunt"))));
                squad.Tick(1);
                Check.Equal(expected[leaver], string.Join(" ", log));
                Check.Equal("work", squad.Members[1].Brain.Order);
            }
        }

        public static void ARosterAgreesWithAPlainList()
        {
            var roster = new Roster<string>();
            var plain = new List<long>();
            var random = new Random(1);
            for (long id = 0; id < 2000; id++)
            {
                roster.Add(id, $"{id}");
                plain.Add(id);
                while (plain.Count > 0 && random.Next(5) < 2)
                {
                    int index = random.Next(2) * random.Next(plain.Count);
                    Check.Equal($"{plain[index]}", random.Next(2) == 0 ? roster[index] : roster.Find(plain[index]));
                    roster.Remove(plain[index]);
                    Check.Equal(null, roster.Find(plain[index]));
                    plain.RemoveAt(index);
                    Check.Equal(plain.Count > 0 ? $"{plain[0]}" : null, roster.First);
                }
            }
            Check.Equal(string.Join(" ", plain), string.Join(" ", roster));
        }

        public static void ARefusalLeavesASquadAsItWas()
        {
            var puppet = new Puppet();
            Squad squad = SquadOf(puppet);
            squad.Tick(0.1);
            string before = squad.Save();
            Check.Refused("dt: must be from 0 to 1000000000, not NaN", () => squad.Tick(double.NaN));
            Check.Refused("dt: must be from 0 to 1000000000, not -1", () => puppet.Brain.Tick(-1));
            Check.Refused("id: 0 is already taken", () => squad.Join(0, new Puppet().Brain));
            Check.Refused("brain: is already in the squad, as member 0", () => squad.Join(1, puppet.Brain));
            Check.Refused("id: the squad has no member 5", () => squad.Kill(5));
            Check.Refused("signal: unknown signal \"fear\"", () => puppet.Brain.Signal("fear"));
            Check.Equal(before, squad.Save());
        }

        public static void ARefusalLeavesAPoolAsItWas()
        {
            var pool = new GumpGenePool(1, new Dictionary<string, double> { ["kills"] = 1 });
            Check.Refused("pool: has no members to breed from", pool.Breed);
            Check.Equal(0, pool.Generation);
            long id = pool.Add(Genome.Preset("grunt")).Id;
            string before = pool.Save();
            Check.Refused("genome: has other genes than the first genome", () => pool.Add(Genome.Preset("grunt").With("luck", 1)));
            Check.Refused("genome.luck: must be from 0 to 1, not NaN", () => pool.Add(Genome.Preset("grunt").With("luck", double.NaN)));
            Check.Equal("stats.kills", Check.Throws<GaiException>(() => pool.Record(id, "kills", 2e12)).Place);
            Check.Equal(before, pool.Save());
        }

        public static void ASquadsSaveKeepsAnyTextAndPlacesErrors()
        {
            Squad squad = SquadOf(new Puppet(), new Puppet(salt: 77));
            squad.Command = "\"é\n\ud800";
            Squad Resume(string save) => Squad.Resume(save, (_, brain) => Puppet.Compile(Puppet.Worker).ResumeBrain(new Puppet(), brain));
            Check.Equal(squad.Command, Resume("\uFEFF" + squad.Save() + "\r\n").Command);
            Check.Refused(
                "members[1].brain.salt: must be a whole number from 0 to 4294967295, not Infinity",
                () => Resume(squad.Save().Replace("\"salt\":77", "\"salt\":1e400")));
            Check.Refused("kind: must be \"pool\", not \"squad\"", () => GumpGenePool.Resume(squad.Save()));
        }

        private static Func<VerbCall, Status> Doing(Action effect) => _ =>
        {
            effect();
            return Status.Running;
        };

        private static Squad SquadOf(params Puppet[] puppets)
        {
            var squad = new Squad();
            Array.ForEach(puppets, puppet => squad.Join(squad.Members.Count, puppet.Brain));
            return squad;
        }
    }
}
