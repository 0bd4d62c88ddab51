using System;
using System.IO;
using System.Linq;

namespace Gai.Tests
{
    internal static class RecorderTests
    {
        private const string FirstTick = "Segment Profile Save Dt Think Decision End Act Verb End";

        public static void ARecordedBrainDoesWhatAnUnrecordedOneDoes()
        {
            Puppet[] twins = { Busy(), Busy() };
            twins[0].Brain.Record(GumpRecorder.Ring(1));
            Array.ForEach(twins, twin => Play(twin, ticks: 500, dt: 0.02));
            Check.Equal(twins[1].Brain.Save(), twins[0].Brain.Save());
        }

        public static void ARingKeepsItsSecondsAndAtMostHalfAsManyAgain()
        {
            var ring = GumpRecorder.Ring(4);
            Puppet puppet = Busy();
            puppet.Brain.Record(ring, "worker");
            ring.Draw("walls", MapShape.Line(0, 0, 1, 1));
            Play(puppet, ticks: 32, dt: 0.125);
            for (int tick = 0; tick < 100; tick++)
            {
                Entry[] held = Entry.Dump(ring);
                double seconds = held.Count(entry => entry.Tag == Tag.Act) * 0.125;
                Check.True(seconds is >= 4 and <= 6, $"{seconds} seconds are held");
                Check.Equal("Segment Layer Profile Save Dt Think", Entry.Tags(held.Take(6)));
                puppet.Brain.Tick(0.125);
            }
        }

        public static void APausedGameCannotFillTheMemoryOfARing()
        {
            long before = GC.GetTotalMemory(forceFullCollection: true);
            var ring = GumpRecorder.Ring(1000);
            string note = new string('x', 4000);
            for (int i = 0; i < 50_000; i++)
            {
                ring.Note(note);
            }
            long held = GC.GetTotalMemory(forceFullCollection: true) - before;
            Check.True(held is > 64 << 20 and < 104 << 20, $"{held} bytes of 200 million are held");
            var dump = new Pipe();
            ring.Dump(dump);
            Check.True(dump.Written is > 64 << 20 and < 97 << 20, $"{dump.Written} bytes are dumped");
        }

        public static void AStreamIsFlushedInEachSecondAndWrittenAt64KiB()
        {
            var pipe = new Pipe();
            using var recorder = new GumpRecorder(pipe);
            var puppet = new Puppet();
            puppet.Brain.Record(recorder);
            for (int second = 0; second < 3; second++)
            {
                long flushed = pipe.Flushed;
                Play(puppet, ticks: 4, dt: 0.25);
                Check.True(pipe.Flushed > flushed, $"second {second} is flushed");
            }
            long written = pipe.Written;
            recorder.Note(new string('x', 70_000));
            Check.Equal(written + 65536, pipe.Written);
        }

        public static void AFailedWriteEndsTheRecordingAndNotTheGame()
        {
            foreach (long room in new long[] { 0, 20, 5000 })
            {
                var pipe = new Pipe { Room = room };
                var recorder = new GumpRecorder(pipe);
                var puppet = new Puppet();
                puppet.Brain.Record(recorder);
                Play(puppet, ticks: 1000, dt: 0.1);
                long written = pipe.Written;
                pipe.Room = long.MaxValue;
                recorder.Note("late");
                recorder.Dispose();
                Check.Equal(1000, puppet.Calls);
                Check.Equal("the disk is full", recorder.Error?.Message);
                Check.Equal(written, pipe.Written);
                Check.True(!pipe.CanRead, "the stream is closed");
            }
        }

        public static void DisposingEndsTheRecordingAndCanLeaveTheStreamOpen()
        {
            var output = new MemoryStream();
            var recorder = new GumpRecorder(output, leaveOpen: true);
            var puppet = new Puppet { Work = _ => Status.Running };
            puppet.Brain.Record(recorder);
            puppet.Brain.Tick(0.01);
            recorder.Dispose();
            Play(puppet, ticks: 30, dt: 1);
            recorder.Dispose();
            Check.True(output.CanWrite, "the stream is open");
            Check.Equal(null, recorder.Error);
            Check.Equal(FirstTick, Entry.Tags(Entry.Read(output.ToArray())));
        }

        public static void ACallStaysWithTheRecorderThatItStartedOn()
        {
            GumpRecorder first = GumpRecorder.Ring(10), second = GumpRecorder.Ring(10);
            var puppet = new Puppet();
            foreach (GumpRecorder? next in new[] { first, second, null, null })
            {
                puppet.Work = _ =>
                {
                    puppet.Brain.Record(next);
                    return Status.Running;
                };
                puppet.Brain.RequestDecision();
                puppet.Brain.Tick(0.01);
            }
            Check.Equal(FirstTick.Insert("Segment".Length, " Ask"), Entry.Tags(Entry.Dump(first)));
            Check.Equal(Entry.Tags(Entry.Dump(first)), Entry.Tags(Entry.Dump(second)));
        }

        public static void ANumberIsNeverGivenTwiceAndAChangeOfNameOrSquadBringsASave()
        {
            var ring = GumpRecorder.Ring(10);
            Brain brain = new Puppet().Brain;
            var squad = new Squad();
            squad.Record(ring, "red");
            Action[] changes =
            {
                () => brain.Record(ring, "a"), () => brain.Record(ring, "a"), () => brain.Record(ring, "b"), () => squad.Join(7, brain),
                () => squad.Record(null), () => squad.Record(ring, "blue"), () => squad.Leave(7),
            };
            foreach (Action change in changes)
            {
                change();
                brain.Tick(0.01);
            }
            Check.Equal("0:a/, 0:b/, 0:b/red, 1:blue 7/blue, 1:blue 7/", Entry.Saves(Entry.Dump(ring)));
        }

        public static void ARefusedCallWritesNothing()
        {
            var ring = GumpRecorder.Ring(10);
            var puppet = new Puppet();
            puppet.Brain.Record(ring);
            puppet.Work = _ =>
            {
                Check.Throws<InvalidOperationException>(() => puppet.Brain.Tick(1));
                return Status.Running;
            };
            Check.Throws<GaiException>(() => puppet.Brain.Tick(-1));
            puppet.Brain.Tick(0.01);
            Check.Equal(FirstTick, Entry.Tags(Entry.Dump(ring)));
        }

        public static void ASegmentRepeatsTheLayersInTheOrderInWhichTheyGotShapes()
        {
            var ring = GumpRecorder.Ring(2);
            MapShape dot = MapShape.Disc(0, 0, 1);
            Array.ForEach(new[] { "a", "b", "c", "d" }, layer => ring.Draw(layer, dot));
            ring.Draw("a");
            ring.Draw("d");
            ring.Draw("a", dot);
            ring.Draw("b", dot, dot);
            var puppet = new Puppet();
            puppet.Brain.Record(ring);
            Play(puppet, ticks: 4, dt: 1);
            Check.Equal("b2 c1 a1", string.Join(" ", Entry.Dump(ring).Skip(1).TakeWhile(entry => entry.Tag == Tag.Layer)
                .Select(entry => $"{entry.Json["layer"].Text()}{entry.Json["shapes"].Items().Length}")));
        }

        public static void BadInputIsRefused()
        {
            Check.Refused("seconds: must be above 0 and at most 1e9, not 0", () => GumpRecorder.Ring(0));
            Check.Refused("seconds: must be above 0 and at most 1e9, not NaN", () => GumpRecorder.Ring(double.NaN));
            Check.Refused("output: cannot be written to", () => new GumpRecorder(new MemoryStream(new byte[1], writable: false)).Flush());
            Check.Refused("y2: must be a finite number", () => MapShape.Box(0, 0, 1, double.NaN));
            Check.Refused("radius: must be 0 or more", () => MapShape.Ring(0, 0, -1));
            Check.Throws<InvalidOperationException>(() => new GumpRecorder(Stream.Null).Dump(Stream.Null));
            Check.Throws<ArgumentNullException>(() => GumpRecorder.Ring(1).Draw("walls", new MapShape[1]));
        }

        public static void AStreamedTickThatWritesNoSaveAllocatesNothing()
        {
            var pipe = new Pipe();
            using var recorder = new GumpRecorder(pipe);
            Action frame = SquadFrame(recorder, dt: 0.002);
            Check.Equal(0, AllocationTests.BytesFor(frame));
            Check.True(pipe.Written > 500_000, $"{pipe.Written} bytes show that the frames were recorded");
        }

        public static void AFullRingAllocatesOnlyForItsSaves()
        {
            const int FramesInSegment = 1024;
            Action frame = SquadFrame(GumpRecorder.Ring(2), dt: 1.0 / FramesInSegment);
            int allocating = 0;
            for (int i = -8 * FramesInSegment; i < 4 * FramesInSegment; i++)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                frame();
                allocating += i >= 0 && GC.GetAllocatedBytesForCurrentThread() > before ? 1 : 0;
            }
            Check.Equal(4, allocating);
        }

        private static Action SquadFrame(GumpRecorder recorder, double dt)
        {
            Puppet[] puppets = { Busy(), Busy(), Busy() };
            var squad = new Squad();
            var noise = new RandomStream(1);
            Array.ForEach(puppets, puppet => squad.Join(squad.Members.Count, puppet.Brain));
            squad.Record(recorder, "red");
            return () =>
            {
                foreach (Puppet puppet in puppets)
                {
                    puppet.Level = noise.Draw();
                    puppet.Brain.RecordPlace(puppet.Level, 0);
                }
                squad.Command = noise.Draw() < 0.1 ? "work" : null;
                squad.Tick(dt);
            };
        }

        private static Puppet Busy() => new Puppet(AllocationTests.Busier) { Work = AllocationTests.Toil, Level = 0.6 };

        private static void Play(Puppet puppet, int ticks, double dt)
        {
            for (int i = 0; i < ticks; i++)
            {
                puppet.Brain.Tick(dt);
            }
        }

        /// <summary>A stream that only counts its bytes, and fails when it has no room.</summary>
        private sealed class Pipe : MemoryStream
        {
            public long Room { get; set; } = long.MaxValue;

            public long Written { get; private set; }

            public long Flushed { get; private set; }

            public override void Write(byte[] buffer, int offset, int count) =>
                Written += Written + count <= Room ? count : throw new IOException("the disk is full");

            public override void Flush() => Flushed = Written;
        }
    }
}
