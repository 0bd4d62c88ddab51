#nullable enable

using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>A compiled profile (spec 3). It never changes, and any number of brains may share it.</summary>
    /// <typeparam name="TAgent">The game's own value for an agent.</typeparam>
    public sealed class Profile<TAgent>
    {
        private readonly Blueprint _blueprint;
        private readonly Bindings<TAgent> _bindings;

        /// <summary>Compiles a profile. Its text may have a byte-order mark and any line endings.</summary>
        /// <exception cref="GaiException">The profile is invalid, or names a sensor or verb that is not bound.</exception>
        public Profile(string json, Bindings<TAgent> bindings)
        {
            _bindings = Require.NotNull(bindings, nameof(bindings));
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
                ? new Brain(_blueprint, new BoundAgent(_bindings, agent), genome, salt)
                : throw new GaiException(nameof(genome), Names.Unknown("gene", unknown, _blueprint.GeneIds));
        }

        /// <summary>
        /// Continues a brain that any runtime saved. If it was saved under another profile, it keeps its genome, streams,
        /// order, counters and signals, and decides afresh.
        /// </summary>
        /// <exception cref="GaiException">The text is not a valid save of a brain.</exception>
        public Brain ResumeBrain(TAgent agent, string save) => Brain.Resume(_blueprint, new BoundAgent(_bindings, agent), save);

        private sealed class BoundAgent : IBoundAgent
        {
            private readonly Bindings<TAgent> _bindings;
            private readonly TAgent _agent;

            public BoundAgent(Bindings<TAgent> bindings, TAgent agent)
            {
                _bindings = bindings;
                _agent = agent;
            }

            public double ReadSensor(int sensor) => _bindings.Sensors[sensor](_agent);

            public Status TickVerb(int verb, VerbCall call) => _bindings.Verbs[verb](_agent, call);

            public void HaltVerb(int verb, int target) => _bindings.Halts[verb]?.Invoke(_agent, target);
        }
    }
}
