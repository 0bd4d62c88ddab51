using System;
using System.Linq;

namespace Gai.Bench
{
    /// <summary>Standard agents in the world of internal/bench/world.go. An agent is an index into its arrays.</summary>
    internal sealed class World
    {
        private const double Dt = 1.0 / 60;

        private readonly int[] _phase;
        private readonly double[] _energy;
        private readonly double[] _distance;
        private readonly double[] _walked;
        private readonly double[] _score;
        private readonly Brain[] _brains;
        private int _frame;

        public World(string profileText, int count)
        {
            _phase = new int[count];
            _energy = new double[count];
            _distance = new double[count];
            _walked = new double[count];
            _score = new double[count];
            _brains = new Brain[count];
            var profile = new Profile<int>(profileText, Bind());
            var genes = new RandomStream(1);
            var births = new RandomStream(2);
            for (int id = 0; id < count; id++)
            {
                _phase[id] = (int)(births.Draw() * (1 << 30));
                _energy[id] = births.Draw();
                _brains[id] = profile.CreateBrain(id, new Genome(GeneSpec.Core.ToDictionary(gene => gene.Id, _ => genes.Draw())));
            }
        }

        public void PlayFrame()
        {
            _frame++;
            foreach (Brain brain in _brains)
            {
                brain.Tick(Dt);
            }
        }

        /// <summary>FNV-1a over the 32-bit halves of every number, low half first.</summary>
        public uint Checksum()
        {
            const uint Prime = 16777619;
            uint hash = 2166136261;
            foreach (double number in _energy.Concat(_distance).Concat(_walked).Concat(_score))
            {
                long bits = BitConverter.DoubleToInt64Bits(number);
                hash = unchecked((((hash ^ (uint)bits) * Prime) ^ (uint)(bits >> 32)) * Prime);
            }
            return hash;
        }

        private Bindings<int> Bind() => new Bindings<int>()
            .Sensor("danger", id => Wave(id, 0, 3) / 1024.0)
            .Sensor("noise", id => Wave(id, 5, 7) / 1024.0)
            .Sensor("scent", id => Wave(id, 10, 2) / 1024.0)
            .Sensor("food", id => Wave(id, 15, 1) / 1024.0)
            .Sensor("enemy", id => (Wave(id, 20, 2) >> 7) - 3)
            .Sensor("energy", id => _energy[id])
            .Verb("move", Move, halt: (id, _) => _distance[id] = 0)
            .Verb("recover", Recover)
            .Verb("strike", Strike)
            .Verb("look", Look)
            .Verb("shout", Shout);

        private int Wave(int id, int shift, int rate) => ((_phase[id] >> shift) + _frame * rate) & 1023;

        private Status Move(int id, VerbCall call)
        {
            if (call.First)
            {
                _distance[id] = 0.2 + call.Draw();
            }
            double step = call.Arg(0) * call.DeltaTime;
            _walked[id] += step;
            _energy[id] -= _energy[id] * step * 0.1;
            _distance[id] -= step;
            return _distance[id] <= 0 ? Status.Success : Status.Running;
        }

        private Status Recover(int id, VerbCall call)
        {
            _energy[id] += (1 - _energy[id]) * call.Arg(0) * call.DeltaTime;
            return _energy[id] > 0.95 ? Status.Success : Status.Running;
        }

        private Status Strike(int id, VerbCall call)
        {
            _score[id] += call.Target;
            return call.Draw() < 0.6 ? Status.Success : Status.Failure;
        }

        private Status Look(int id, VerbCall call)
        {
            _score[id] += call.DeltaTime;
            return Status.Running;
        }

        private Status Shout(int id, VerbCall call)
        {
            _score[id]++;
            return Status.Success;
        }
    }
}
