using System;
using System.IO;
using System.Linq;
using Gai.Unity;
using UnityEngine;

namespace Gai.Tests
{
    /// <summary>The recorder component, run against the stand-in for the Unity API.</summary>
    internal static class SceneRecorderTests
    {
        public static void ItRecordsAgentsAndSquadsFromBeforeAndAfterItStarts()
        {
            using var scene = new Scene();
            Guard member = NewGuard("Member"), lone = NewGuard("Lone");
            Action early = Engine.Load(member, lone, NewDirector("Red", member));
            early();
            Action recorder = Engine.Load(scene.Recorder);
            Guard recruit = NewGuard("Member");
            Action late = Engine.Load(recruit, NewGuard("Spawned"), NewDirector("Blue", recruit));
            (early + late + recorder)();
            Check.Equal("1:Lone/, 0:Member/Red, 3:Spawned/, 2:Member #2/Blue", Entry.Saves(scene.Dump()));
            Check.Equal(4, scene.Dump().Count(entry => entry.Tag == Tag.Place));
        }

        public static void TheMapIsNotMirroredInEitherPlane()
        {
            foreach (string plane in new[] { "XZ", "XY" })
            {
                using var scene = new Scene();
                Guard guard = NewGuard("Guard");
                guard.transform.position = new Vector3(1, 2, 3);
                Engine.Load(scene.Recorder.Set("plane", plane), guard)();
                Entry place = scene.Dump().Single(entry => entry.Tag == Tag.Place);
                Check.Equal(1, place.Number(0));
                Check.Equal(plane == "XZ" ? -3 : -2, place.Number(1));
            }
        }

        public static void ItFlushesOnPauseQuitAndDisable()
        {
            using var scene = new Scene();
            GumpSceneRecorder recorder = scene.Recorder;
            Action frame = Engine.Load(recorder, NewGuard("Guard"));
            Action[] events =
            {
                () => recorder.Send("OnApplicationPause", true), () => recorder.Send("OnApplicationQuit"), () => recorder.enabled = false,
            };
            for (int i = 0; i < events.Length; i++)
            {
                frame();
                events[i]();
                Check.Equal(i + 1, Read(recorder.FilePath).Count(entry => entry.Tag == Tag.Act));
            }
        }

        public static void NoRecordingIsOverwritten()
        {
            using var scene = new Scene();
            Action frame = Engine.Load(scene.Recorder, NewGuard("Guard"));
            string?[] paths = Enumerable.Range(0, 4).Select(_ =>
            {
                scene.Recorder.enabled = true;
                frame();
                scene.Recorder.enabled = false;
                return scene.Recorder.FilePath;
            }).ToArray();
            Check.Equal(4, Directory.GetFiles(Path.Combine(Application.persistentDataPath, "Recordings")).Length);
            Array.ForEach(paths, path => Check.Equal("0:Guard/", Entry.Saves(Read(path))));
        }

        public static void ARingWritesOnlyWhenDumpedAndKeepsThePlaceOfAnAgentThatStandsStill()
        {
            using var scene = new Scene();
            Action frame = Engine.Load(scene.Recorder.Set("keepSeconds", 1.0), NewGuard("Guard"));
            Enumerable.Repeat(frame, 500).ToList().ForEach(play => play());
            Check.Equal(0, Directory.GetFileSystemEntries(Application.persistentDataPath).Length);
            string? first = scene.Recorder.Dump();
            scene.Recorder.enabled = false;
            Check.True(scene.Recorder.Dump() != first, "each dump has a file of its own");
            Check.True(Read(first).Count(entry => entry.Tag == Tag.Place) is >= 50 and <= 78, "1 to 1.5 seconds have places");
            Check.Equal(Read(first).Length, scene.Dump().Length);
        }

        public static void AnAgentThatIsDestroyedOrGivenAnotherBrainDiesOnce()
        {
            using var scene = new Scene();
            Guard killed = NewGuard("Killed"), destroyed = NewGuard("Destroyed"), reused = NewGuard("Reused");
            GumpSquadDirector director = NewDirector("Red", killed);
            Action frame = Engine.Load(scene.Recorder, killed, destroyed, reused, director);
            frame();
            director.Kill(killed);
            reused.Initialize(Tuning(), salt: 1);
            UnityEngine.Object.Destroy(killed.gameObject);
            UnityEngine.Object.Destroy(destroyed.gameObject);
            (frame + frame)();
            Entry[] entries = scene.Dump();
            Check.Equal("0 2 1", string.Join(" ", entries.Where(entry => entry.Tag == Tag.Died).Select(entry => entry.Operand)));
            Check.Equal("3:Reused/", Entry.Saves(entries.SkipWhile(entry => entry.Tag != Tag.Died)));
            Check.Equal(3 + 2, entries.Count(entry => entry.Tag == Tag.Place));
        }

        public static void AResumedSquadIsStillRecorded()
        {
            using var scene = new Scene();
            Guard guard = NewGuard("Guard");
            GumpSquadDirector director = NewDirector("Red", guard);
            Action frame = Engine.Load(scene.Recorder, guard, director);
            frame();
            director.Resume(director.Save(), _ => guard);
            frame();
            Check.Equal("0:Guard/Red, 1:Guard/Red", Entry.Saves(scene.Dump()));
        }

        public static void AFailureIsLoggedAndTheGameGoesOn()
        {
            using var scene = new Scene();
            File.WriteAllText(Path.Combine(Application.persistentDataPath, "Recordings"), "in the way");
            Guard guard = NewGuard("Guard");
            Engine.Load(scene.Recorder, guard)();
            Check.True(Debug.Logged.Single() is IOException && !scene.Recorder.enabled, "the recorder said why it stopped");
            Check.Equal(1, guard.Brain.Decisions);
            scene.Recorder.Set("keepSeconds", -1.0).enabled = true;
            Check.Equal("Recorder, keepSeconds: must be from 0 to 1000000000, not -1", Debug.Logged.Last().Message);
            scene.Recorder.Set("keepSeconds", 5.0).enabled = true;
            Check.Equal(null, scene.Recorder.Dump());
            Check.Equal(3, Debug.Logged.Count);
        }

        public static void ASecondRecorderIsRefusedAndTheFirstGoesOn()
        {
            using var scene = new Scene();
            Engine.Load(scene.Recorder, Engine.Place<GumpSceneRecorder>("Second"), NewGuard("Guard"))();
            Check.Equal("Second: another GumpSceneRecorder is enabled, and only one can record", Debug.Logged.Single().Message);
            Check.Equal("0:Guard/", Entry.Saves(scene.Dump()));
        }

        public static void AFrameThatWritesNoSaveAllocatesNothing()
        {
            using var scene = new Scene();
            Action frame = Engine.Load(scene.Recorder, NewGuard("Guard"));
            Enumerable.Repeat(frame, 200).ToList().ForEach(play => play());
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 200; i++)
            {
                frame();
            }
            Check.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
        }

        private static Entry[] Read(string? path)
        {
            using var file = new FileStream(path!, FileMode.Open, FileAccess.Read, FileShare.ReadWrite);
            return Entry.Read(new BinaryReader(file).ReadBytes((int)file.Length));
        }

        private static GumpTuning Tuning() => new GumpTuning().Set("profile", new TextAsset(Puppet.Json(Puppet.Worker)));

        private static Guard NewGuard(string name) => Engine.Place<Guard>(name).Set("tuning", Tuning());

        private static GumpSquadDirector NewDirector(string name, params GumpAgentBehaviour[] members) =>
            Engine.Place<GumpSquadDirector>(name).Set("members", members);

        /// <summary>An empty scene with its own persistentDataPath, and a recorder that is yet to be loaded.</summary>
        private sealed class Scene : IDisposable
        {
            private readonly TemporaryFolder _folder = new TemporaryFolder();

            public Scene()
            {
                UnityEngine.Object.Scene.Clear();
                Debug.Logged.Clear();
                Application.persistentDataPath = _folder.Path;
                Recorder = Engine.Place<GumpSceneRecorder>("Recorder");
            }

            public GumpSceneRecorder Recorder { get; }

            public Entry[] Dump() => Read(Recorder.Dump());

            public void Dispose()
            {
                Recorder.enabled = false;
                _folder.Dispose();
            }
        }

        private sealed class Guard : GumpAgentBehaviour<Guard>
        {
            private static readonly Bindings<Guard> Shared = new Bindings<Guard>().Verb("work", (_, _) => Status.Running);

            protected override Bindings<Guard> Bindings => Shared;
        }
    }
}
