#nullable enable

namespace Gai
{
    /// <summary>What a verb is given for one tick. It is valid only until the verb returns.</summary>
    public readonly struct VerbCall
    {
        private readonly double[] _args;
        private readonly RandomStream _stream;

        internal VerbCall(double dt, int target, bool first, double[] args, int argCount, RandomStream stream)
        {
            DeltaTime = dt;
            Target = target;
            First = first;
            ArgCount = argCount;
            _args = args;
            _stream = stream;
        }

        /// <summary>The length of the tick, in seconds.</summary>
        public double DeltaTime { get; }

        /// <summary>What the action's target sensor gave at the decision, or -1.</summary>
        public int Target { get; }

        /// <summary>Whether the verb is starting, rather than going on from the last tick.</summary>
        public bool First { get; }

        /// <summary>How many <c>args</c> the verb's node has.</summary>
        public int ArgCount { get; }

        /// <summary>The value of one of the node's <c>args</c>.</summary>
        /// <exception cref="GaiException">The node has no such argument.</exception>
        public double Arg(int index) => index >= 0 && index < ArgCount
            ? _args[index]
            : throw new GaiException($"args[{DoubleText.Format(index)}]", $"is missing: the profile gives this verb {ArgCount}");

        /// <summary>A number in [0, 1) from the agent's verb stream, which is saved and does not disturb its decisions.</summary>
        public double Draw() => _stream.Draw();
    }
}
