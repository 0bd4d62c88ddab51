#nullable enable

using System.Runtime.CompilerServices;

namespace Gai
{
    /// <summary>One agent's genes, signals, readings (spec 5.2) and clock, and the values, tests and gates made of them.</summary>
    internal sealed class Inputs
    {
        private readonly Blueprint _blueprint;
        private readonly IBoundAgent _agent;
        private readonly KeptReading[] _readings;
        private readonly SignalStep[] _steps;

        // Counts up, so that all the readings are forgotten at once.
        private long _round = 1;

        public Inputs(Blueprint blueprint, IBoundAgent agent, Genome genome)
        {
            _blueprint = blueprint;
            _agent = agent;
            _readings = new KeptReading[blueprint.SensorNames.Length];
            _steps = new SignalStep[blueprint.Signals.Length];
            Signals = new double[_steps.Length];
            Genes = new double[blueprint.Genes.Count];
            for (int i = 0; i < Genes.Length; i++)
            {
                Genes[i] = genome.ValueOr(blueprint.Genes[i].Id, blueprint.Genes[i].Default);
            }
            ReadyAt = new double[blueprint.Actions.Length];
        }

        public double[] Genes { get; }

        public double[] Signals { get; }

        /// <summary>The time until which each action is cooling (spec 11.3).</summary>
        public double[] ReadyAt { get; }

        public double Clock { get; set; }

        public long NanReadings { get; set; }

        /// <summary>Where the think, act or halt that is under way is recorded, or null.</summary>
        public Track? Track { get; set; }

        public void ForgetReadings() => _round++;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double Reading(int sensor)
        {
            ref KeptReading kept = ref _readings[sensor];
            return kept.Round == _round ? kept.Value : TakeReading(sensor, ref kept);
        }

        public void StepSignals(double dt)
        {
            double[] values = Signals;
            SignalSpec[] signals = _blueprint.Signals;
            for (int i = 0; i < values.Length; i++)
            {
                SignalSpec signal = signals[i];
                double target = Reading(signal.Sensor);
                double seconds = signal.Rise.HasValue && LeakySignal.Rises(values[i], target) ? signal.Rise.Value : signal.Base;
                ref SignalStep step = ref _steps[i];
                if (step.Dt != dt || step.Seconds != seconds)
                {
                    step.Dt = dt;
                    step.Seconds = seconds;
                    step.Share = LeakySignal.Share(dt, LeakySignal.Tau(seconds, Genes[signal.Gene], signal.Gain));
                }
                values[i] = LeakySignal.Step(values[i], target, step.Share);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double Evaluate(Value value) => value.Source == null ? value.Offset : Read(value.Source) * value.Scale + value.Offset;

        public bool Passes(Test test)
        {
            double source = Read(test.Source);
            return (test.Above == null || source > Evaluate(test.Above)) && (test.Below == null || source < Evaluate(test.Below));
        }

        public bool IsOpen(ActionSpec action)
        {
            if (action.Cooldown != null && Clock < ReadyAt[action.Index])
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
            ReadyAt[action.Index] = Clock + Arithmetic.Clamp(Evaluate(action.Cooldown!), 0, Require.Limit);

        private double TakeReading(int sensor, ref KeptReading kept)
        {
            double reading = _agent.ReadSensor(sensor);
            Track?.Reading(_blueprint.Recorded.SensorNumbers[sensor], reading);
            if (double.IsNaN(reading))
            {
                NanReadings++;
                reading = 0;
            }
            kept.Value = reading;
            kept.Round = _round;
            return reading;
        }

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

        /// <summary>A sensor's last reading, which stands while its round is the present one.</summary>
        private struct KeptReading
        {
            public double Value;
            public long Round;
        }

        /// <summary>
        /// A signal's last share and what gave it, so that a game with a fixed step works out no exponential.
        /// It starts right: a dt of 0 has a share of 0.
        /// </summary>
        private struct SignalStep
        {
            public double Dt;
            public double Seconds;
            public double Share;
        }
    }
}
