using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai.Tests
{
    /// <summary>Saves under a changed profile, reloads, and pools that gain and lose genes (spec 11.6 and 11.7).</summary>
    internal static class PatchTests
    {
        private const string Heat = "'signals': [{'name': 'heat', 'sensor': 'level', 'base': 1, 'gene': 'greed', 'gain': 0}],";
        private const string RootCooldown = "'tree': {'cooldown': {'verb': 'work'}, 'seconds': 600}";
        private const string Paced = "'tree': {'sequence': [{'wait': 1}, {'verb': 'work'}]}";

        // Every later release must resume this.
        private const string StoredSave = @"{'format':2,'kind':'brain','profile':1,'genome':{'greed':0.5},'salt':0,'decisionStream':7,
            'verbStream':8,'signals':{'heat':0.25,'Zeal':1},'order':'','decisions':3,'nanReadings':0,'clock':10,'timer':0.125,
            'beat':false,'asked':false,'intent':{'action':'work','target':4},'active':{'action':'work','target':4},'status':'running',
            'nodes':[{'node':0,'state':'running','progress':0}],'cooldowns':[{'action':'gone','node':2,'readyAt':20,'shape':5}],
            'shape':1255472023,'cooling':[{'action':'work','readyAt':30},{'action':'gone','readyAt':40}]}";

        public static void AStoredSaveKeepsWhatFitsAndListsTheRest()
        {
            Brain brain = Resume(Puppet.Json(StoredSave), Profile(2, "'cooldown': 1").Insert(1, Heat));
            Check.Equal("signal Zeal, cooldown gone node 2, cooldown gone", Dropped(brain));
            Check.Equal(0.25, brain.Signal("heat"));
            Check.Equal(4, brain.Target);
            Check.Equal("10 0.125 [{'action':'work','readyAt':30}]", Saved(brain, "clock", "timer", "cooling"));
        }

        public static void ABadSaveIsRefusedEvenInWhatWouldBeDropped()
        {
            void Refused(string message, string part, string changed) =>
                Check.Refused(Puppet.Json(message), () => Resume(Puppet.Json(StoredSave.Replace(part, changed)), Puppet.Worker));
            Refused("cooling[1].readyAt: must be a number, not null", "40", "null");
            Refused("cooldowns[0].shape: is missing", ",'shape':5", "");
            Refused("save: unknown key 'shape'", "'format':2", "'format':1");
            Refused("nodes[0]: does not fit the tree", "'node':0", "'node':1");
        }

        public static void A600SecondCooldownSurvivesAChangeOfTemperature()
        {
            string onNode = Profile(2, RootCooldown);
            string onAction = Profile(2, "'cooldown': 600");
            Check.Equal(600, SecondsUntilWork(Succeeded(onNode).Brain.Save(), Warmer(onNode)));
            // A think sees the clock of the act before it, so an action opens one tick after a node would.
            Check.Equal(601, SecondsUntilWork(Succeeded(onAction).Brain.Save(), Warmer(onAction)));
        }

        public static void AFormat1CooldownSurvivesTheMoveToFormat2()
        {
            string save = Succeeded(Profile(1, RootCooldown)).Brain.Save();
            Check.Equal(600, SecondsUntilWork(save, Warmer(Profile(2, RootCooldown))));
            Check.Equal(601, SecondsUntilWork(save, Profile(2, "'cooldown': 5")));
        }

        public static void ARootCooldownThatMovesRenumbersTheOthersOnlyInFormat1()
        {
            const string Inner = "{'inverter': {'inverter': {'cooldown': {'verb': 'work'}, 'seconds': 7}}}";
            const string Before = "'tree': {'cooldown': " + Inner + ", 'seconds': 600}";
            string after = Profile(2, "'cooldown': 600, 'tree': " + Inner);
            Brain brain = Resume(Succeeded(Profile(1, Before)).Brain.Save(), after);
            uint shape = Fnv1a.Hash("inverter inverter cooldown verb work ");
            Check.Equal("progress work", Dropped(brain));
            Check.Equal(
                $"[{{'action':'work','node':2,'readyAt':8,'shape':{shape}}}] [{{'action':'work','readyAt':601}}]",
                Saved(brain, "cooldowns", "cooling"));
            Check.Equal("progress work, cooldown work node 3", Dropped(Resume(Succeeded(Profile(2, Before)).Brain.Save(), after)));
        }

        public static void Format1AloneDropsAllActivityAndSaysSo()
        {
            string save = Succeeded(Profile(1, RootCooldown).Insert(1, Heat)).Brain.Save();
            Brain brain = Resume(save, Profile(1, RootCooldown));
            Check.Equal("signal heat, clock, progress work, cooldown work node 0", Dropped(brain));
            Check.Equal("1 0 []", Saved(brain, "format", "clock", "cooldowns"));
            Check.Equal("clock", Dropped(Resume(new Puppet().Brain.Save(), Warmer(Puppet.Worker))));
            Check.Equal("", Dropped(new Puppet().Brain));
        }

        public static void AShapeHasTheNodesAndNoValues()
        {
            Puppet puppet = Succeeded(Profile(2, @"'tree': {'parallel': [{'repeat': {'verb': 'work', 'args': [1]}, 'times': 2},
                {'selector': [{'condition': {'gene': 'greed'}}], 'reactive': true}, {'timeout': {'repeat': {'wait': 1}}, 'seconds': 3}]}"));
            uint shape = Fnv1a.Hash("parallel 3 repeat 1 verb work selector 1 condition timeout repeat 0 wait ");
            Check.Equal($"{shape}", Saved(puppet.Brain, "shape"));
        }

        public static void ATimerLongerThanTheCadenceStartsAfresh()
        {
            string save = new Puppet(Profile(2, Paced).Insert(1, "'cadence': 1e6,")).Brain.Save();
            Check.Equal(Saved(new Puppet().Brain, "timer"), Saved(Resume(save, Profile(2, Paced)), "timer"));
        }

        public static void AReloadHaltsOnlyWhatItDrops()
        {
            var puppet = new Puppet(Profile(1, Paced).Insert(1, Heat));
            var firsts = new List<bool>();
            puppet.Work = call =>
            {
                firsts.Add(call.First);
                return Status.Running;
            };
            puppet.Brain.Tick(1);
            puppet.Brain.Reload(Puppet.Compile(Profile(1, Paced.Replace("1", "50"))));
            Check.Equal("signal heat", Dropped(puppet.Brain));
            puppet.Brain.Tick(1);
            Check.Equal(0, puppet.Halts);
            puppet.Brain.Reload(Puppet.Compile(Puppet.Worker));
            Check.Equal("progress work", Dropped(puppet.Brain));
            Check.Equal(1, puppet.Halts);
            Check.Equal(null, puppet.Brain.Action);
            puppet.Brain.Tick(1);
            Check.Equal("True False True", string.Join(" ", firsts));
        }

        public static void AReloadGivesWhatResumingGives()
        {
            foreach (string patched in new[] { Warmer(Profile(2, Paced)), Profile(2, RootCooldown).Insert(1, "'cadence': 0.01,") })
            {
                Brain brain = Succeeded(Profile(2, "'cooldown': 9, " + Paced)).Brain;
                brain.Order = "work";
                Brain resumed = Resume(brain.Save(), patched);
                brain.Reload(Puppet.Compile(patched));
                Check.Equal(resumed.Save(), brain.Save());
                Check.Equal(Dropped(resumed), Dropped(brain));
                Check.Equal(null, brain.Explain());
            }
        }

        public static void AReloadKeepsACountThatASaveCouldNot()
        {
            Brain brain = Resume(new Puppet().Brain.Save().Replace("\"decisions\":0", "\"decisions\":1e15"), Puppet.Worker);
            brain.Tick(1);
            Check.Equal("decisions", Check.Throws<GaiException>(() => Resume(brain.Save(), Puppet.Worker)).Place);
            brain.Reload(Puppet.Compile(Warmer(Puppet.Worker)));
            Check.Equal(1000000000000001, brain.Decisions);
        }

        public static void AReloadHaltsUnderTheOldBindingsAndRunsUnderTheNew()
        {
            var puppet = new Puppet();
            Puppet? worker = null;
            Bindings<Puppet> other = new Bindings<Puppet>().Verb("rest", (_, _) => Status.Failure).Verb("work", (agent, _) =>
            {
                worker = agent;
                return Status.Running;
            });
            puppet.Brain.Tick(1);
            puppet.Brain.Reload(new Profile<Puppet>(Puppet.Json(Profile(2, Paced)), other));
            puppet.Brain.Tick(1);
            Check.Equal("1 1", $"{puppet.Calls} {puppet.Halts}");
            Check.Equal(puppet, worker);
        }

        public static void AHaltThatThrowsInAReloadLeavesTheOldProfileHalted()
        {
            int halts = 0;
            Bindings<int> bindings = new Bindings<int>()
                .Verb("work", (_, _) => Status.Running, (_, _) => throw new TimeoutException($"{++halts}"));
            var old = new Profile<int>(Puppet.Json(Profile(2, "'tree': {'parallel': [{'verb': 'work'}, {'verb': 'work'}]}")), bindings);
            var patched = new Profile<int>(Puppet.Json(Puppet.Worker), bindings);
            Brain brain = old.CreateBrain(0, Genome.Preset("grunt"));
            brain.Tick(1);
            Check.Throws<TimeoutException>(() => brain.Reload(patched));
            Check.Equal(2, halts);
            Check.Equal($"{old.Fingerprint} 'idle' [] true", Saved(brain, "profile", "status", "nodes", "asked"));
            Check.Equal("", Dropped(brain));
            brain.Reload(patched);
            Check.Equal($"{patched.Fingerprint}", Saved(brain, "profile"));
        }

        public static void AReloadIsRefusedFromTheBrainsOwnSensorsVerbsAndHalts()
        {
            Brain? brain = null;
            int refusals = 0;
            T Trying<T>(T result)
            {
                Check.Throws<InvalidOperationException>(() => brain!.Reload(Puppet.Compile(Puppet.Worker)));
                refusals++;
                return result;
            }
            Bindings<Puppet> bindings = new Bindings<Puppet>()
                .Sensor("level", _ => Trying(1))
                .Verb("work", (_, _) => Trying(Status.Running), (_, _) => Trying(0));
            var profile = new Profile<Puppet>(Puppet.Json(Profile(2, "'gate': {'sensor': 'level'}")), bindings);
            brain = profile.CreateBrain(new Puppet(), Genome.Preset("grunt"));
            brain.Tick(1);
            brain.Reload(Puppet.Compile(Profile(2, Paced)));
            Check.Equal(3, refusals);
        }

        public static void AProfileForAnotherTypeOfAgentIsRefused()
        {
            Brain brain = Succeeded(Puppet.Worker).Brain;
            string before = brain.Save();
            var other = new Profile<int>(Puppet.Json(Profile(2, Paced)), new Bindings<int>().Verb("work", (_, _) => Status.Running));
            Check.Refused("profile: is for agents of type Int32, and this brain's profile is not", () => brain.Reload(other));
            Check.Equal(before, brain.Save());
        }

        public static void ASquadHoldsBrainsOfBothFormatsEachWithItsOwnList()
        {
            var squad = new Squad();
            squad.Join(0, new Puppet().Brain);
            squad.Join(1, new Puppet().Brain);
            squad.Members[1].Brain.Reload(Puppet.Compile(Profile(2, Paced).Insert(1, Heat)));
            squad.Tick(1);
            Squad resumed = Squad.Resume(squad.Save(), (_, save) => Resume(save, Puppet.Worker));
            Check.Equal("; signal heat, progress work", string.Join("; ", resumed.Members.Select(member => Dropped(member.Brain))));
        }

        public static void APoolGainsAndLosesGenesAndNothingElseChanges()
        {
            var pool = new GumpGenePool(1, new Dictionary<string, double> { ["kills"] = 1 });
            pool.Record(pool.Add(new Genome(new Dictionary<string, double> { ["greed"] = 1 })).Id, "kills", 2);
            pool.AddChild();
            string before = pool.Save();
            Check.Refused("id: \"greed\" is the members' only gene", () => pool.RemoveGene("greed"));
            Check.Refused("value: must be from 0 to 1, not NaN", () => pool.AddGene("greed", double.NaN));
            Check.Equal("id", Check.Throws<GaiException>(() => pool.AddGene("1st", 0)).Place);
            Check.Equal("id", Check.Throws<GaiException>(() => pool.RemoveGene("")).Place);
            pool.RemoveGene("luck");
            pool.AddGene("luck", 0.25);
            pool.AddGene("luck", 1);
            Check.Equal(2, pool.Members.Count(member => member.Genome["luck"] == 0.25));
            pool.RemoveGene("luck");
            Check.Equal(before, pool.Save());
        }

        private static string Profile(int format, string keys) =>
            $"{{'format': {format}, 'actions': [{{'name': 'work', 'gene': 'greed', {keys}}}]}}";

        private static string Warmer(string profile) => profile.Insert(1, "'temperature': 0.15,");

        /// <summary>A puppet whose verb succeeds, after a tick of one second.</summary>
        private static Puppet Succeeded(string profile)
        {
            var puppet = new Puppet(profile) { Work = _ => Status.Success };
            puppet.Brain.Tick(1);
            return puppet;
        }

        private static Brain Resume(string save, string profile) => Puppet.Compile(profile).ResumeBrain(new Puppet(), save);

        /// <summary>The seconds that pass until the verb runs again, in ticks of one second.</summary>
        private static int SecondsUntilWork(string save, string profile)
        {
            var puppet = new Puppet();
            Brain brain = Puppet.Compile(profile).ResumeBrain(puppet, save);
            int seconds = 0;
            for (; puppet.Calls == 0 && seconds < 1000; seconds++)
            {
                brain.Tick(1);
            }
            return seconds;
        }

        private static string Dropped(Brain brain) => string.Join(", ", brain.Dropped);

        /// <summary>The JSON of some keys of the brain's save, with single quotes.</summary>
        private static string Saved(Brain brain, params string[] keys)
        {
            Field save = Field.Parse(brain.Save(), "save", 1 << 20);
            return string.Join(" ", keys.Select(key => JsonWriter.Write(save[key].Value))).Replace('"', '\'');
        }
    }
}
