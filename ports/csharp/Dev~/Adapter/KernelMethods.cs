using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai.Adapter
{
    /// <summary>The methods of spec 9.3.</summary>
    internal static class KernelMethods
    {
        private const double Any = double.MaxValue;

        public static JsonObject Echo(Field request) =>
            new JsonObject { ["values"] = request["values"].Items().Select(value => value.Number()) };

        public static JsonObject Exp(Field request) => new JsonObject { ["value"] = Arithmetic.Exp(request["x"].Number(-Any, 0)) };

        public static JsonObject Hash(Field request) => new JsonObject { ["seed"] = Genome.Read(request["genome"]).Seed(Salt(request)) };

        public static JsonObject Random(Field request)
        {
            var stream = new RandomStream(request["seed"].UInt32());
            return new JsonObject { ["draws"] = Enumerable.Range(0, (int)request["count"].Whole(0, 1e6)).Select(_ => stream.Draw()) };
        }

        public static JsonObject Score(Field request) => new JsonObject
        {
            ["score"] = new ScoreTerms(
                request["gene"].Number(),
                request["order"].Number(),
                request["smell"].Number(),
                request["demand"].Number(),
                request.Optional("personal")?.Number() ?? 1,
                request.Optional("bias")?.Number() ?? 1).Score,
        };

        public static JsonObject Order(Field request) =>
            new JsonObject { ["strength"] = ScoreTerms.OrderStrength(request["teamwork"].Number()) };

        public static JsonObject Pick(Field request)
        {
            double?[] scores = request["scores"].Items().Select(score => (double?)score.Value).ToArray();
            double temperature = request.Optional("temperature")?.Number(0, Any) ?? Softmax.DefaultTemperature;
            double draw = request["draw"].Number(0, 1) < 1 ? request["draw"].Number() : throw request["draw"].Refuse("must be below 1");
            var softmax = new Softmax(scores.Length);
            scores.CopyTo(softmax.Scores, 0);
            int index = softmax.Pick(temperature, draw);
            return new JsonObject { ["probabilities"] = scores.Select((_, i) => softmax.Probability(i)), ["index"] = index };
        }

        public static JsonObject Signal(Field request)
        {
            double tau = LeakySignal.Tau(request["base"].Number(), request["gene"].Number(), request["gain"].Number());
            double value = request["value"].Number();
            var values = new List<double>();
            foreach (Field step in request["steps"].Items())
            {
                value = LeakySignal.Step(value, step["target"].Number(), LeakySignal.Share(step["dt"].Number(0, Any), tau));
                values.Add(value);
            }
            return new JsonObject { ["tau"] = tau, ["values"] = values };
        }

        public static JsonObject Fitness(Field request) =>
            new JsonObject { ["fitness"] = Breeder.Fitness(Numbers(request["weights"]), Numbers(request["stats"])) };

        public static JsonObject Breed(Field request)
        {
            Genome[] genomes = request["genomes"].Items(1).Select(Genome.Read).ToArray();
            Array.ForEach(genomes, genome => genome.RequireIdsOf(genomes[0], "genomes"));
            Field[] fitness = request["fitness"].Items(genomes.Length, genomes.Length);
            int[] ranks = Breeder.Rank(Enumerable.Range(0, genomes.Length), i => fitness[i].Number());
            var breeder = new Breeder(request["seed"].UInt32(), Settings(request, maxParents: 1e15));
            return new JsonObject { ["genomes"] = breeder.Breed(ranks.Select(i => genomes[i]).ToArray()).Select(next => next.Genome) };
        }

        public static JsonObject Preset(Field request) => new JsonObject { ["genome"] = Genome.Preset(request["name"].Text()) };

        public static JsonObject Label(Field request) => new JsonObject { ["label"] = Genome.Read(request["genome"]).Label() };

        public static uint Salt(Field owner) => owner.Optional("salt")?.UInt32() ?? 0;

        public static SortedList<string, double> Numbers(Field map) => map.NumberMap(-Any, Any);

        /// <summary>Reads the settings. Only a pool limits the parents, and no request has enough genomes to tell 1e9 from more.</summary>
        public static BreedSettings Settings(Field request, double maxParents)
        {
            var defaults = new BreedSettings();
            return new BreedSettings(
                (int)(request.Optional("cullPercent")?.Whole(0, 100) ?? defaults.CullPercent),
                (int)Math.Min(request.Optional("parents")?.Whole(1, maxParents) ?? defaults.Parents, Require.Limit),
                request.Optional("rate")?.Number() ?? defaults.Rate,
                request.Optional("step")?.Number() ?? defaults.Step);
        }
    }
}
