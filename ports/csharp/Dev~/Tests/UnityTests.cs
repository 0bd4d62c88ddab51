using System;
using System.IO;
using System.Linq;
using Gai.Samples;
using Gai.Unity;
using UnityEngine;

namespace Gai.Tests
{
    /// <summary>The logic of the Unity classes and the sample, run against the stand-ins for the Unity API.</summary>
    internal static class UnityTests
    {
        public static void ATuningLaysGenesOverItsPreset()
        {
            GumpTuning tuning = Tuning().Set("preset", "scout");
            object gene = tuning.AddFirstElement("genes").Set("id", "greed").Set("value", 0.3);
            Check.Equal(Genome.Preset("scout").With("greed", 0.3).ToString(), tuning.CreateGenome().ToString());
            gene.Set("value", 1.5);
            Check.Refused("Tuning, genome.greed: must be from 0 to 1, not 1.5", () => tuning.CreateGenome());
        }

        public static void ATuningCompilesOnceUntilItsTextChanges()
        {
            GumpTuning tuning = Tuning();
            Profile<Puppet> first = tuning.GetProfile(Puppet.Bindings);
            Check.Equal(first, tuning.GetProfile(Puppet.Bindings));
            tuning.Set("profile", new TextAsset(Puppet.Json(Puppet.Worker.Insert(1, "'cadence': 2,"))));
            Check.True(first.Fingerprint != tuning.GetProfile(Puppet.Bindings).Fingerprint, "the new text was compiled");
            Check.Refused("Tuning, profile: is not assigned", () => tuning.Set("profile", null).GetProfile(Puppet.Bindings));
        }

        public static void AnAgentTicksLikeAPlainBrainAndHaltsWhenDisabled()
        {
            Worker worker = NewWorker().Set("salt", 5u);
            var plain = new Puppet(salt: 5);
            Engine.Load(worker)();
            plain.Brain.Tick(Time.deltaTime);
            Check.Equal(plain.Brain.Save(), worker.Brain.Save());
            worker.enabled = false;
            Check.Equal(1, worker.Halts);
        }

        public static void ABadTuningIsLoggedOnce()
        {
            Debug.Logged.Clear();
            Action frame = Engine.Load(NewWorker().Set("tuning", null));
            frame();
            frame();
            Check.Equal("Worker, tuning: is not assigned", Debug.Logged.Single().Message);
        }

        public static void AnAgentKeepsItsBrainUnlessTheNewOneIsGood()
        {
            Worker worker = NewWorker();
            Engine.Load(worker)();
            string save = worker.Brain.Save();
            Check.Throws<GaiException>(() => worker.Initialize(Tuning(), 1, Genome.Preset("elite").With("luck", 1)));
            Check.Throws<GaiException>(() => worker.Resume("{}"));
            Check.Equal(save, worker.Brain.Save());
            worker.Initialize(Tuning(), 1, Genome.Preset("elite"));
            Check.Equal(1, worker.Halts);
            Check.Equal("elite", worker.Brain.Genome.Label());
            worker.Resume(save);
            Check.Equal(save, worker.Brain.Save());
        }

        public static void ADirectorTicksItsMembersUntilTheyLeave()
        {
            Worker[] workers = { NewWorker(), NewWorker("elite"), NewWorker() };
            GumpSquadDirector director = Directing(workers);
            Action frame = Engine.Load(director, workers[0], workers[1], workers[2]);
            frame();
            Check.Equal(workers[1], director.Leader);
            Check.Equal("work", workers[0].Brain.Order);
            director.Kill(workers[1]);
            workers[0].enabled = false;
            frame();
            Check.Equal(workers[2], director.Leader);
            UnityEngine.Object.Destroy(director.gameObject);
            frame();
            Check.Equal("1 1 3", string.Join(" ", workers.Select(worker => worker.Calls)));
        }

        public static void ADirectorRefusesAgentsThatCannotJoin()
        {
            Worker worker = NewWorker();
            GumpSquadDirector director = Directing(worker);
            Check.Refused("Worker: is in the squad of Director, and must leave it first", () => Directing().Join(0, worker));
            Check.Refused("Worker: is in the squad of Director, and must leave it first", () => worker.Initialize(Tuning(), 1));
            Check.Refused("Worker: is not in the squad of Director", () => director.Kill(NewWorker()));
            Worker disabled = NewWorker();
            disabled.enabled = false;
            Check.Refused("Worker: is disabled, and cannot be in a squad", () => director.Join(1, disabled));
            Worker inactive = NewWorker();
            inactive.gameObject.SetActive(false);
            Check.Refused("Worker: is disabled, and cannot be in a squad", () => director.Join(1, inactive));
        }

        public static void ADirectorResumesAWholeSaveOrNone()
        {
            GumpSquadDirector saved = Directing(NewWorker(), NewWorker("elite"));
            Engine.Load(saved)();
            Worker[] workers = { NewWorker(), NewWorker(), NewWorker() };
            GumpSquadDirector director = Directing(workers);
            string before = director.Save();
            Check.Throws<GaiException>(() => director.Resume(saved.Save(), _ => workers[0]));
            Check.Equal(before, director.Save());
            director.Resume(saved.Save(), id => workers[id]);
            Check.Equal(saved.Save(), director.Save());
            Check.Equal("elite", workers[1].Brain.Genome.Label());
            Check.Equal(null, workers[2].Director);
        }

        public static void ASquadsMemberReloadsItsEditedTuningInPlace()
        {
            GumpTuning tuning = Tuning();
            Worker worker = NewWorker().Set("tuning", tuning);
            GumpSquadDirector director = Directing(worker);
            Action frame = Engine.Load(director, worker);
            Brain brain = worker.Brain;
            frame();
            string edited = Puppet.Worker.Replace("1", "2").Replace("}]", ", 'gate': {'gene': 'greed', 'above': 1}}]");
            worker.Patch(tuning.Set("profile", new TextAsset(Puppet.Json(edited))));
            Check.Equal(0, worker.Halts);
            frame();
            Check.Equal("1 1", $"{worker.Calls} {worker.Halts}");
            Check.Equal(brain, director.Leader!.Brain);
        }

        public static void AGeneAddedInTheInspectorStartsAtAHalf()
        {
            GumpTuning tuning = Tuning();
            object gene = tuning.AddFirstElement("genes").Set("id", "greed");
            Check.Equal(Genome.Preset("grunt").With("greed", 0.5).ToString(), tuning.CreateGenome().ToString());
            gene.Set("value", 0.0);
            tuning.Validate();
            Check.Equal(Genome.Preset("grunt").With("greed", 0).ToString(), tuning.CreateGenome().ToString());
        }

        public static void AnAgentJoinsFromItsOwnAwake()
        {
            Worker worker = NewWorker();
            GumpSquadDirector director = Engine.Place<GumpSquadDirector>("Director").Set("members", new GumpAgentBehaviour[] { worker });
            worker.OnAwake = () => director.Join(7, worker);
            Engine.Load(worker, director)();
            Check.Equal(director, worker.Director);
            Check.Equal(1, worker.Calls);
        }

        public static void ASquadResumesBeforeItsMembersHaveWoken()
        {
            string save = Directing(NewWorker("elite")).Save();
            Worker loader = NewWorker();
            Worker member = NewWorker();
            GumpSquadDirector director = Engine.Place<GumpSquadDirector>("Director");
            loader.OnAwake = () => director.Resume(save, _ => member);
            Engine.Load(loader, director, member)();
            Check.Equal("elite", member.Brain.Genome.Label());
            Check.Equal(1, member.Calls);
        }

        public static void AKilledAgentRunsAgainWhenTakenFromAnObjectPool()
        {
            Worker worker = NewWorker();
            GumpSquadDirector director = Directing(worker);
            Action frame = Engine.Load(director, worker);
            director.Kill(worker);
            worker.gameObject.SetActive(false);
            worker.gameObject.SetActive(true);
            frame();
            director.Join(0, worker);
            frame();
            Check.Equal(2, worker.Calls);
        }

        public static void ADeadAgentThatLeftIsEnabledByANewBrainOrSquad()
        {
            string save = NewWorker().Brain.Save();
            foreach (Action<Worker> reuse in new Action<Worker>[]
                { agent => agent.Initialize(Tuning(), 1), agent => agent.Resume(save), agent => Directing().Join(0, agent) })
            {
                Worker worker = NewWorker();
                GumpSquadDirector director = Directing(worker);
                director.Kill(worker);
                director.Leave(worker);
                worker.gameObject.SetActive(false);
                worker.gameObject.SetActive(true);
                Check.Equal(false, worker.enabled);
                reuse(worker);
                Check.Equal(true, worker.isActiveAndEnabled);
            }
        }

        public static void AnAgentThatTheGameDisabledStaysDisabled()
        {
            Worker worker = NewWorker();
            Engine.Load(worker);
            worker.enabled = false;
            worker.Initialize(Tuning(), 1);
            Check.Equal(false, worker.enabled);
        }

        public static void AFrameAllocatesNothing()
        {
            Worker member = NewWorker();
            Worker loner = NewWorker();
            Check.Equal(0, AllocationTests.BytesFor(Engine.Load(Directing(member), member, loner)));
            Check.True(member.Calls > 0 && member.Calls == loner.Calls, "both ran once a frame");
        }

        public static void TheSamplesBerserkerReachesTheIntruderAndItsSniperDoesNot()
        {
            Check.True(GapToIntruder("berserker") < 0.1, "the berserker arrived");
            Check.True(GapToIntruder("sniper") > 2, "the sniper kept away");
        }

        private static float GapToIntruder(string preset)
        {
            Transform intruder = new GameObject().transform;
            intruder.position = new Vector3(7, 0, 0);
            var profile = new TextAsset(File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "guard.json")));
            Guard guard = Engine.Place<Guard>("Guard")
                .Set("tuning", Tuning().Set("profile", profile).Set("preset", preset))
                .Set("intruder", intruder);
            Enumerable.Repeat(Engine.Load(guard), 250).ToList().ForEach(frame => frame());
            Check.True(guard.Brain.Decisions > 0, "the guard ran");
            return Vector3.Distance(guard.transform.position, intruder.position);
        }

        private static GumpTuning Tuning() =>
            new GumpTuning { name = "Tuning" }.Set("profile", new TextAsset("\uFEFF" + Puppet.Json(Puppet.Worker).Replace(" ", "\r\n")));

        private static Worker NewWorker(string preset = "grunt") =>
            Engine.Place<Worker>("Worker").Set("tuning", Tuning().Set("preset", preset));

        private static GumpSquadDirector Directing(params GumpAgentBehaviour[] members)
        {
            GumpSquadDirector director = Engine.Place<GumpSquadDirector>("Director").Set("members", members);
            Engine.Load(members.Append<MonoBehaviour>(director).ToArray());
            director.StartIfDue();
            return director;
        }

        private sealed class Worker : GumpAgentBehaviour<Worker>
        {
            private static readonly Bindings<Worker> Shared =
                new Bindings<Worker>().Verb("work", (worker, _) => worker.Work(), (worker, _) => worker.Halts++);

            public int Calls { get; private set; }

            public int Halts { get; private set; }

            public Action? OnAwake { get; set; }

            protected override Bindings<Worker> Bindings => Shared;

            public void Patch(GumpTuning tuning) => Brain.Reload(tuning.GetProfile(Bindings));

            private void Awake() => OnAwake?.Invoke();

            private Status Work()
            {
                Calls++;
                return Status.Running;
            }
        }
    }
}
