#nullable enable

using System;
using System.Collections.Generic;

namespace Gai
{
    /// <summary>The sensors and verbs that a game supplies to profiles, by name.</summary>
    /// <typeparam name="TAgent">The game's own value for an agent, which each sensor and verb receives.</typeparam>
    public sealed class Bindings<TAgent>
    {
        internal List<string> SensorNames { get; } = new List<string>();

        internal List<Func<TAgent, double>> Sensors { get; } = new List<Func<TAgent, double>>();

        internal List<string> VerbNames { get; } = new List<string>();

        internal List<Func<TAgent, VerbCall, Status>> Verbs { get; } = new List<Func<TAgent, VerbCall, Status>>();

        internal List<Action<TAgent, int>?> Halts { get; } = new List<Action<TAgent, int>?>();

        /// <summary>Adds a sensor, and returns these bindings.</summary>
        /// <param name="name">What profiles call it.</param>
        /// <param name="read">Called at most once a tick, and only if the reading is needed. NaN counts as 0.</param>
        /// <exception cref="GaiException">The name is taken or malformed.</exception>
        public Bindings<TAgent> Sensor(string name, Func<TAgent, double> read)
        {
            Require.NotNull(read, nameof(read));
            Declare(SensorNames, name, "sensor");
            Sensors.Add(read);
            return this;
        }

        /// <summary>Adds a verb, and returns these bindings.</summary>
        /// <param name="name">What profiles call it.</param>
        /// <param name="tick">Does one tick of the work. Any result but running or success is a failure.</param>
        /// <param name="halt">Called once, with the verb's target, if the verb is stopped while it is running.</param>
        /// <exception cref="GaiException">The name is taken or malformed.</exception>
        public Bindings<TAgent> Verb(string name, Func<TAgent, VerbCall, Status> tick, Action<TAgent, int>? halt = null)
        {
            Require.NotNull(tick, nameof(tick));
            Declare(VerbNames, name, "verb");
            Verbs.Add(tick);
            Halts.Add(halt);
            return this;
        }

        private static void Declare(List<string> names, string name, string place) =>
            names.Add(names.Contains(Require.Name(name, place)) ? throw new GaiException(place, Names.Taken(name)) : name);
    }
}
