#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Gai.Lab
{
    /// <summary>Lets GAI Lab play a game as a world (docs/games.md). Describe the game, then serve it.</summary>
    /// <typeparam name="TAgent">The game's own value for an agent.</typeparam>
    public sealed class Game<TAgent>
    {
        private const int LabVersion = 1;

        private readonly JsonObject _weights = new JsonObject();
        private readonly JsonObject _numbers = new JsonObject();
        private readonly List<string> _controllers = new List<string>();
        private readonly JsonObject _hello;

        /// <summary>Starts a description.</summary>
        /// <param name="name">What reports call the game.</param>
        /// <param name="agents">How many agents the lab supplies genomes for.</param>
        /// <param name="profile">The JSON text of the profile to play with when the lab is given no other.</param>
        /// <param name="bindings">The sensors and verbs that a profile may use.</param>
        /// <param name="about">A sentence on what happens in the game.</param>
        /// <exception cref="GaiException">The profile is not JSON.</exception>
        public Game(string name, int agents, string profile, Bindings<TAgent> bindings, string about = "")
        {
            Require.NotNull(bindings, nameof(bindings));
            _hello = new JsonObject
            {
                ["lab"] = LabVersion,
                ["name"] = Require.NotNull(name, nameof(name)),
                ["about"] = Require.NotNull(about, nameof(about)),
                ["agents"] = agents,
                ["profile"] = JsonParser.Parse(Require.NotNull(profile, nameof(profile)), nameof(profile)),
                ["sensors"] = bindings.SensorNames,
                ["verbs"] = bindings.VerbNames,
                ["weights"] = _weights,
                ["numbers"] = _numbers,
                ["controllers"] = _controllers,
            };
        }

        /// <summary>Adds a stat, and returns this game. An agent's score is the weighted sum of its stats.</summary>
        /// <exception cref="GaiException">The weight is not finite.</exception>
        public Game<TAgent> Stat(string name, double weight)
        {
            _weights[Require.NotNull(name, nameof(name))] = Finite(weight, $"the weight of \"{name}\"");
            return this;
        }

        /// <summary>Adds a setting that the lab may vary, and returns this game.</summary>
        /// <exception cref="GaiException">A value is not finite.</exception>
        public Game<TAgent> Number(string name, double defaultValue, double min, double max, bool whole = false)
        {
            _numbers[Require.NotNull(name, nameof(name))] = new JsonObject
            {
                ["default"] = Finite(defaultValue, $"the default of \"{name}\""),
                ["min"] = Finite(min, $"the min of \"{name}\""),
                ["max"] = Finite(max, $"the max of \"{name}\""),
                ["whole"] = whole,
            };
            return this;
        }

        /// <summary>Adds another way to play, such as the game's present AI, and returns this game.</summary>
        public Game<TAgent> Controller(string name)
        {
            _controllers.Add(Require.NotNull(name, nameof(name)));
            return this;
        }

        /// <summary>Answers the lab until stdin ends. From this call on, Console.Out writes to stderr.</summary>
        /// <param name="play">Plays one episode, and returns each agent's stats in order.</param>
        public void Serve(Func<Episode, IEnumerable<IReadOnlyDictionary<string, double>>> play) =>
            Serve(Require.NotNull(play, nameof(play)), Console.OpenStandardInput(), Console.OpenStandardOutput());

        internal void Serve(
            Func<Episode, IEnumerable<IReadOnlyDictionary<string, double>>> play, Stream input, Stream output)
        {
            Console.SetOut(Console.Error);
            var methods = new Dictionary<string, Func<Field, JsonObject>>
            {
                ["hello"] = request => _hello,
                ["episode"] = request => new JsonObject { ["stats"] = Play(play, new Episode(request["params"])) },
            };
            new RpcServer(methods).Serve(input, output);
        }

        private static JsonObject[] Play(Func<Episode, IEnumerable<IReadOnlyDictionary<string, double>>> play, Episode episode)
        {
            JsonObject[] stats;
            Exception? failedWrite;
            try
            {
                stats = play(episode).Select(CopyStats).ToArray();
            }
            finally
            {
                failedWrite = episode.EndRecording();
            }
            return failedWrite == null ? stats : throw new IOException($"{episode.Record}: {failedWrite.Message}", failedWrite);
        }

        private static JsonObject CopyStats(IReadOnlyDictionary<string, double> stats, int agent)
        {
            var copy = new JsonObject();
            foreach (KeyValuePair<string, double> stat in stats)
            {
                copy[stat.Key] = Finite(stat.Value, $"stat \"{stat.Key}\" of agent {agent}");
            }
            return copy;
        }

        private static double Finite(double value, string place) =>
            double.IsNaN(value) || double.IsInfinity(value)
                ? throw new GaiException(place, $"is {value.ToString(CultureInfo.InvariantCulture)}, not a finite number")
                : value;
    }
}
