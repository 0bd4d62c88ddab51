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
            object gene = tuning.SetOneElement("genes").Set("id", "greed").Set("value", 0.3);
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
            Engine.Frame(worker)();
            plain.Brain.Tick(Time.deltaTime);
            Check.Equal(plain.Brain.Save(), worker.Brain.Save());
            worker.Message("OnDisable")();
            Check.Equal(1, worker.Halts);
        }

        public static void ABadTuningIsLoggedOnce()
        {
            Debug.Logged.Clear();
            Action frame = Engine.Frame(NewWorker().Set("tuning", null));
            frame();
            frame();
            Check.Equal("Worker, tuning: is not assigned", Debug.Logged.Single().Message);
        }

        public static void AnAgentKeepsItsBrainUnlessTheNewOneIsGood()
        {
            Worker worker = NewWorker();
            Engine.Frame(worker)();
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
            Action frame = Engine.Frame(director, workers[0], workers[1], workers[2]);
            frame();
            Check.Equal(workers[1], director.Leader);
            Check.Equal("work", workers[0].Brain.Order);
            director.Kill(workers[1]);
            workers[0].Message("OnDisable")();
            workers[0].enabled = false;
            frame();
            Check.Equal(workers[2], director.Leader);
            director.Message("OnDestroy")();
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
            Check.Refused("Off: is disabled, and cannot be in a squad", () => director.Join(1, new Worker { name = "Off", enabled = false }));
        }

        public static void ADirectorResumesAWholeSaveOrNone()
        {
            GumpSquadDirector saved = Directing(NewWorker(), NewWorker("elite"));
            Engine.Frame(saved)();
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

        public static void AFrameAllocatesNothing()
        {
            Worker member = NewWorker();
            Worker loner = NewWorker();
            Check.Equal(0, AllocationTests.BytesFor(Engine.Frame(Directing(member), member, loner)));
            Check.True(member.Calls > 0 && member.Calls == loner.Calls, "both ran once a frame");
        }

        public static void TheSamplesBerserkerReachesTheIntruderAndItsSniperDoesNot()
        {
            Check.True(GapToIntruder("berserker") < 0.1, "the berserker arrived");
            Check.True(GapToIntruder("sniper") > 2, "the sniper kept away");
        }

        private static float GapToIntruder(string preset)
        {
            var intruder = new Transform { position = new Vector3(7, 0, 0) };
            var profile = new TextAsset(File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "guard.json")));
            Guard guard = new Guard().Set("tuning", Tuning().Set("profile", profile).Set("preset", preset)).Set("intruder", intruder);
            guard.Message("Awake")();
            Enumerable.Repeat(Engine.Frame(guard), 250).ToList().ForEach(frame => frame());
            Check.True(guard.Brain.Decisions > 0, "the guard ran");
            return Vector3.Distance(guard.transform.position, intruder.position);
        }

        private static GumpTuning Tuning() =>
            new GumpTuning { name = "Tuning" }.Set("profile", new TextAsset("\uFEFF" + Puppet.Json(Puppet.Worker).Replace(" ", "\r\n")));

        private static Worker NewWorker(string preset = "grunt") => new Worker { name = "Worker" }.Set("tuning", Tuning().Set("preset", preset));

        private static GumpSquadDirector Directing(params GumpAgentBehaviour[] members)
        {
            GumpSquadDirector director = new GumpSquadDirector { name = "Director" }.Set("members", members);
            director.Message("Start")();
            return director;
        }

        private sealed class Worker : GumpAgentBehaviour<Worker>
        {
            private static readonly Bindings<Worker> Shared =
                new Bindings<Worker>().Verb("work", (worker, _) => worker.Work(), (worker, _) => worker.Halts++);

            public int Calls { get; private set; }

            public int Halts { get; private set; }

            protected override Bindings<Worker> Bindings => Shared;

            private Status Work()
            {
                Calls++;
                return Status.Running;
            }
        }
    }
}
