#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Gai.Lab
{
    /// <summary>One episode to play. All chance must come from the seed and the salts.</summary>
    public sealed class Episode
    {
        private GumpRecorder? _recorder;

        internal Episode(Field request)
        {
            Field numbers = request["numbers"];
            Field[] agents = request["agents"].Items();
            Seed = request["seed"].UInt32();
            Numbers = numbers.Keys.ToDictionary(name => name, name => numbers[name].Number());
            Profile = JsonWriter.Write(request["profile"].Value);
            Genomes = agents.Select(agent => Genome.Read(agent["genome"])).ToArray();
            Salts = agents.Select(agent => agent["salt"].UInt32()).ToArray();
            Controller = request.Optional("controller")?.Text();
            Record = request.Optional("record")?.Text();
        }

        /// <summary>The seed of the game's own chance.</summary>
        public uint Seed { get; }

        /// <summary>The value of each number that the game declared.</summary>
        public IReadOnlyDictionary<string, double> Numbers { get; }

        /// <summary>The JSON text of the profile to play with.</summary>
        public string Profile { get; }

        /// <summary>Each agent's genome, in order.</summary>
        public IReadOnlyList<Genome> Genomes { get; }

        /// <summary>Each agent's salt, in order.</summary>
        public IReadOnlyList<uint> Salts { get; }

        /// <summary>If not null, play with this controller and ignore the profile and the genomes.</summary>
        public string? Controller { get; }

        /// <summary>If not null, where to write a recording, if the game can. <see cref="Recorder"/> writes there.</summary>
        public string? Record { get; }

        /// <summary>
        /// The recorder to attach brains and squads to, or null if no recording is wanted. Attaching to null does no harm.
        /// The file is made when this is first read, and closed when the episode ends.
        /// </summary>
        public GumpRecorder? Recorder => string.IsNullOrEmpty(Record) ? null : _recorder ??= new GumpRecorder(File.Create(Record));

        /// <summary>Closes the recording, if there is one, and returns why it is incomplete, or null.</summary>
        internal Exception? EndRecording()
        {
            _recorder?.Dispose();
            return _recorder?.Error;
        }
    }
}
