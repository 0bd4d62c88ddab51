#nullable enable

using System;
using System.Linq;

namespace Gai
{
    /// <summary>One agent's genes, signals, readings (spec 5.2) and clock, and the values, tests and gates made of them.</summary>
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
            ReadyAt = new double[blueprint.Actions.Count];
        }

        public double[] Genes { get; }

        public double[] Signals { get; }

        /// <summary>The time until which each action is cooling (spec 11.3).</summary>
        public double[] ReadyAt { get; }

        public double Clock { get; set; }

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
                double target = Reading(signal.Sensor);
                double seconds = signal.Rise.HasValue && LeakySignal.Rises(Signals[i], target) ? signal.Rise.Value : signal.Base;
                Signals[i] = LeakySignal.Step(Signals[i], target, dt, LeakySignal.Tau(seconds, Genes[signal.Gene], signal.Gain));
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
            if (action.Cooldown.HasValue && Clock < ReadyAt[action.Index])
            {
                return false;
            }
            foreach (Test test in action.Gate)
            {
                if (!Passes(test))
                {
                    return false;
                }
            }
            return true;
        }

        /// <summary>Shuts the gate of an action that has a cooldown, for as long as that says.</summary>
        public void StartCooling(ActionSpec action) =>
            ReadyAt[action.Index] = Clock + Arithmetic.Clamp(Evaluate(action.Cooldown!.Value), 0, Require.Limit);

        // On Mono, these comparisons are faster than a switch.
        private double Read(Source source) =>
            source.Kind == SourceKind.Sensor ? Reading(source.Index)
            : source.Kind == SourceKind.Gene ? Genes[source.Index]
            : source.Kind == SourceKind.Signal ? Signals[source.Index]
            : Compute(source);

        private double Compute(Source source) => source switch
        {
            Curve curve => curve.At(Read(curve.Input)),
            Product product => Multiply(product.Factors),
            _ => AnyPasses(((AnyOf)source).Tests) ? 1 : 0,
        };

        private double Multiply(Value[] factors)
        {
            double product = 1;
            foreach (Value factor in factors)
            {
                product *= Evaluate(factor);
            }
            return product;
        }

        private bool AnyPasses(Test[] tests)
        {
            foreach (Test test in tests)
            {
                if (Passes(test))
                {
                    return true;
                }
            }
            return false;
        }
    }
}
