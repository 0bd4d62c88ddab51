#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>A compiled profile (spec 3). It never changes, and any number of brains may share it.</summary>
    /// <typeparam name="TAgent">The game's own value for an agent.</typeparam>
    public sealed class Profile<TAgent>
    {
        private readonly Blueprint _blueprint;
        private readonly Func<TAgent, double>[] _sensors;
        private readonly Func<TAgent, VerbCall, Status>[] _verbs;
        private readonly Action<TAgent, int>?[] _halts;

        /// <summary>Compiles a profile. Its text may have a byte-order mark and any line endings.</summary>
        /// <exception cref="GaiException">The profile is invalid, or names a sensor or verb that is not bound.</exception>
        public Profile(string json, Bindings<TAgent> bindings)
        {
            Require.NotNull(bindings, nameof(bindings));
            _sensors = bindings.Sensors.ToArray();
            _verbs = bindings.Verbs.ToArray();
            _halts = bindings.Halts.ToArray();
            _blueprint = ProfileReader.Read(Require.NotNull(json, nameof(json)), bindings.SensorNames, bindings.VerbNames);
            Genes = _blueprint.Genes.AsReadOnly();
            Actions = _blueprint.ActionNames.AsReadOnly();
            Signals = _blueprint.SignalNames.AsReadOnly();
        }

        /// <summary>The hash by which a save recognises this profile.</summary>
        public uint Fingerprint => _blueprint.Fingerprint;

        /// <summary>The core genes, then the profile's own.</summary>
        public IReadOnlyList<GeneSpec> Genes { get; }

        /// <summary>The names of the actions, in order.</summary>
        public IReadOnlyList<string> Actions { get; }

        /// <summary>The names of the signals, in order.</summary>
        public IReadOnlyList<string> Signals { get; }

        /// <summary>Makes a brain for an agent. Give clones different salts, or they draw the same numbers.</summary>
        /// <exception cref="GaiException">The genome has a gene that the profile lacks.</exception>
        public Brain CreateBrain(TAgent agent, Genome genome, uint salt = 0)
        {
            string? unknown = Require.NotNull(genome, nameof(genome)).Keys.FirstOrDefault(id => !_blueprint.GeneIds.Contains(id));
            return unknown == null
                ? new Brain(_blueprint, new BoundAgent(this, agent), genome, salt)
                : throw new GaiException(nameof(genome), Names.Unknown("gene", unknown, _blueprint.GeneIds));
        }

        /// <summary>
        /// Continues a brain that any runtime saved. If it was saved under another profile, it keeps what still fits
        /// (spec 11.6), and <see cref="Brain.Dropped"/> lists the rest.
        /// </summary>
        /// <exception cref="GaiException">The text is not a valid save of a brain.</exception>
        public Brain ResumeBrain(TAgent agent, string save) =>
            Brain.Resume(_blueprint, new BoundAgent(this, agent), BrainSave.Open(save), checkRanges: true);

        /// <summary>Resumes the save that a reload took, for the agent that the old profile bound.</summary>
        internal Brain ResumeOwnSave(IBoundAgent agent, Field save) => agent is BoundAgent bound
            ? Brain.Resume(_blueprint, new BoundAgent(this, bound.Agent), save, checkRanges: false)
            : throw new GaiException("profile", $"is for agents of type {typeof(TAgent).Name}, and this brain's profile is not");

        private sealed class BoundAgent : IBoundAgent
        {
            private readonly Profile<TAgent> _profile;

            public BoundAgent(Profile<TAgent> profile, TAgent agent)
            {
                _profile = profile;
                Agent = agent;
            }

            public TAgent Agent { get; }

            public double ReadSensor(int sensor) => _profile._sensors[sensor](Agent);

            public Status TickVerb(int verb, VerbCall call) => _profile._verbs[verb](Agent, call);

            public void HaltVerb(int verb, int target) => _profile._halts[verb]?.Invoke(Agent, target);
        }
    }
}
