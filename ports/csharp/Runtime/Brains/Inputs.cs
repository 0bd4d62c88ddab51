#nullable enable

using System;
using System.Linq;

namespace Gai
{
    /// <summary>One agent's genes, signals and readings (spec 5.2), and the values and tests made of them.</summary>
    internal sealed class Inputs
    {
        private readonly Blueprint _blueprint;
        private readonly IBoundAgent _agent;
        private readonly double[] _readings;
        private readonly bool[] _isRead;

        public Inputs(Blueprint blueprint, IBoundAgent agent, Genome genome)
        {
            _blueprint = blueprint;
            _agent = agent;
            _readings = new double[blueprint.SensorNames.Length];
            _isRead = new bool[_readings.Length];
            Genes = blueprint.Genes.Select(gene => genome.ValueOr(gene.Id, gene.Default)).ToArray();
            Signals = new double[blueprint.Signals.Count];
        }

        public double[] Genes { get; }

        public double[] Signals { get; }

        public long NanReadings { get; set; }

        public void ForgetReadings() => Array.Clear(_isRead, 0, _isRead.Length);

        public double Reading(int sensor)
        {
            if (!_isRead[sensor])
            {
                double reading = _agent.ReadSensor(sensor);
                NanReadings += double.IsNaN(reading) ? 1 : 0;
                _readings[sensor] = double.IsNaN(reading) ? 0 : reading;
                _isRead[sensor] = true;
            }
            return _readings[sensor];
        }

        public void StepSignals(double dt)
        {
            for (int i = 0; i < Signals.Length; i++)
            {
                SignalSpec signal = _blueprint.Signals[i];
                double tau = LeakySignal.Tau(signal.Base, Genes[signal.Gene], signal.Gain);
                Signals[i] = LeakySignal.Step(Signals[i], Reading(signal.Sensor), dt, tau);
            }
        }

        public double Evaluate(Value value) => value.Source == null ? value.Offset : Read(value.Source) * value.Scale + value.Offset;

        public bool Passes(Test test)
        {
            double source = Read(test.Source);
            return (test.Above is not Value above || source > Evaluate(above))
                && (test.Below is not Value below || source < Evaluate(below));
        }

        public bool IsOpen(ActionSpec action)
        {
            foreach (Test test in action.Gate)
            {
                if (!Passes(test))
                {
                    return false;
                }
            }
            return true;
        }

        private double Read(Source source) => source.Kind switch
        {
            SourceKind.Gene => Genes[source.Index],
            SourceKind.Signal => Signals[source.Index],
            _ => Reading(source.Index),
        };
    }
}
