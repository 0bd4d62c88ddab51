using System;
using System.IO;
using System.Linq;

namespace Gai.Tests
{
    /// <summary>A long game that does at random all that a game may do to recorded brains, for Go to run again.</summary>
    internal sealed class RandomGame
    {
        private const int Agents = 12;
        private const int Frames = 10_000;

        private static readonly double[] OddReadings =
        {
            double.NaN, double.PositiveInfinity, double.NegativeInfinity, -0.0, 0.5, 1e-320, 1e-40, 1e300, 3e9,
        };

        // The third has a byte-order mark, and a sensor and a verb that only an unused tree names.
        private static readonly string[] ProfileTexts =
        {
            AllocationTests.Busy,
            AllocationTests.Busier,
            "\uFEFF" + AllocationTests.Busier.Replace("'toil': {", "'spare': {'verb': 'idle', 'args': [{'sensor': 'age'}]},\r\n'toil': {"),
            "{'format': 1, 'name': 'm\u00fcde \U0001F634', " +
                "'actions': [{'name': 'work', 'gene': 'greed', 'gate': {'sensor': 'level', 'above': 0.5}}]}",
        };

        private readonly RandomStream _chance = new RandomStream(17);
        private readonly Squad _squad = new Squad();
        private readonly GumpRecorder _recorder;
        private readonly Profile<int>[] _profiles;
        private readonly Brain[] _brains;

        // It is ticked from the others' verbs, so calls nest.
        private readonly Brain _pet;

        private RandomGame(GumpRecorder recorder)
        {
            Bindings<int> bindings = new Bindings<int>()
                .Sensor("unused", _ => 0).Sensor("level", _ => Sense()).Sensor("age", _ => 0)
                .Verb("idle", (_, _) => Status.Idle).Verb("work", Work, (_, _) => SometimesThrow());
            _recorder = recorder;
            _profiles = ProfileTexts.Select(text => new Profile<int>(Puppet.Json(text), bindings)).ToArray();
            _brains = Enumerable.Range(0, Agents).Select(NewBrain).ToArray();
            _pet = NewBrain(-1);
            _pet.Record(recorder, "pet");
            _squad.Record(recorder, "pack");
        }

        /// <summary>Writes the game as stream.gairec, and its end as ring.gairec.</summary>
        public static void WriteRecordings(string folder)
        {
            Directory.CreateDirectory(folder);
            using var streaming = new GumpRecorder(File.Create(Path.Combine(folder, "stream.gairec")));
            using var ring = GumpRecorder.Ring(30);
            using FileStream dump = File.Create(Path.Combine(folder, "ring.gairec"));
            new RandomGame(streaming).Play();
            new RandomGame(ring).Play();
            ring.Dump(dump);
            streaming.Flush();
            Check.Equal(null, streaming.Error);
        }

        private static void IgnoreThrow(Action action)
        {
            try
            {
                action();
            }
            catch (TimeoutException)
            {
                // A sensor, verb or halt threw it on purpose.
            }
        }

        private void Play()
        {
            for (int frame = 0; frame < Frames; frame++)
            {
                double dt = Happens(0.8) ? 1.0 / 60 : Happens(0.1) ? 0 : _chance.Draw() * 0.1;
                IgnoreThrow(() => Meddle(Below(Agents)));
                IgnoreThrow(() => _squad.Tick(dt));
                foreach (int id in Enumerable.Range(0, Agents).Where(id => !IsMember(id)))
                {
                    IgnoreThrow(() => _brains[id].Tick(dt));
                }
            }
        }

        private void Meddle(int id)
        {
            Brain brain = _brains[id];
            Action? meddle = Below(60) switch
            {
                0 or 1 when !IsMember(id) => () => _squad.Join(id, brain),
                2 when IsMember(id) => () => _squad.Leave(id),
                3 when IsMember(id) => () => _squad.Kill(id),
                4 => () => _squad.Command = Happens(0.5) ? "work" : null,
                5 => () => brain.Order = Happens(0.5) ? "juggle" : "no such action",
                6 => brain.Halt,
                7 => brain.RequestDecision,
                8 => () => brain.Reload(_profiles[Below(_profiles.Length)]),
                9 => () => brain.Record(Happens(0.1) ? null : _recorder, $"agent {id}, {Below(3)}"),
                10 => () => brain.RecordPlace(Sense(), Sense()),
                11 => () => brain.RecordNote("a lone half of a pair: \uD83D"),
                12 => () => _recorder.Draw(
                    $"layer {Below(3)}", Enumerable.Repeat(MapShape.Disc(id, -id, 0.5, "red", "<b>"), Below(3)).ToArray()),
                13 when !IsMember(id) => () => _brains[id] = NewBrain(id),
                14 when !IsMember(id) => () => brain.Think(0.01),
                15 when !IsMember(id) => () => brain.Act(0.01),
                _ => null,
            };
            meddle?.Invoke();
        }

        private Brain NewBrain(int id)
        {
            var genome = new Genome(GeneSpec.Core.ToDictionary(gene => gene.Id, _ => _chance.Draw()));
            Brain brain = _profiles[Below(_profiles.Length)].CreateBrain(id, genome, (uint)Below(1000));
            brain.Record(_recorder, $"agent {id}");
            return brain;
        }

        private double Sense()
        {
            SometimesThrow();
            return Happens(0.05) ? OddReadings[Below(OddReadings.Length)] : _chance.Draw() * 1.2;
        }

        private Status Work(int id, VerbCall call)
        {
            SometimesThrow();
            Action? meddle = id < 0 ? null : Below(500) switch
            {
                < 20 => () => _pet.Tick(call.DeltaTime),
                20 => _brains[Below(Agents)].Halt,
                21 => _brains[id].RequestDecision,
                22 => () => _brains[id].Order = "work",
                23 => () => _brains[id].Record(Happens(0.1) ? null : _recorder, "named in a verb"),
                24 => () => _recorder.Note("from a verb"),
                _ => null,
            };
            meddle?.Invoke();
            return Happens(0.01) ? Status.Idle : AllocationTests.Toil(call);
        }

        private void SometimesThrow()
        {
            if (Happens(0.001))
            {
                throw new TimeoutException();
            }
        }

        private bool IsMember(int id) => _squad.Members.Any(member => member.Id == id);

        private bool Happens(double chance) => _chance.Draw() < chance;

        private int Below(int count) => (int)(_chance.Draw() * count);
    }
}
