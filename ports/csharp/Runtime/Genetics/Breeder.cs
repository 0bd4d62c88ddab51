#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>A genome of the next generation, and the ranks of its two parents if it is a child.</summary>
    internal sealed class Offspring
    {
        public Offspring(Genome genome, params int[] parentRanks)
        {
            Genome = genome;
            ParentRanks = parentRanks;
        }

        public Genome Genome { get; }

        public int[] ParentRanks { get; }
    }

    /// <summary>Fitness and breeding (spec 2.8 and 2.9).</summary>
    internal sealed class Breeder
    {
        public Breeder(uint seed, BreedSettings settings)
        {
            Stream = new RandomStream(seed);
            Settings = settings;
        }

        public RandomStream Stream { get; }

        public BreedSettings Settings { get; }

        public static double Fitness(SortedList<string, double> weights, SortedList<string, double> stats)
        {
            double sum = 0;
            foreach (KeyValuePair<string, double> weight in weights)
            {
                stats.TryGetValue(weight.Key, out double stat);
                sum += weight.Value * stat;
            }
            return Math.Max(0, sum);
        }

        /// <summary>Fittest first. Unlike <c>List.Sort</c>, this keeps the given order on ties.</summary>
        public static T[] Rank<T>(IEnumerable<T> items, Func<T, double> fitness) => items.OrderByDescending(fitness).ToArray();

        /// <summary>The next generation of one or more ranked genomes, rank for rank.</summary>
        public Offspring[] Breed(Genome[] ranked)
        {
            int count = ranked.Length;
            int survivors = count - (int)Math.Min(count - 1, (long)count * Settings.CullPercent / 100);
            var next = new Offspring[count];
            next[0] = new Offspring(ranked[0]);
            for (int rank = 1; rank < count; rank++)
            {
                next[rank] = rank < survivors ? new Offspring(Nudge(ranked[rank])) : Child(ranked, survivors);
            }
            return next;
        }

        /// <summary>A nudged child whose parents are among the first <paramref name="eligible"/> ranks.</summary>
        public Offspring Child(Genome[] ranked, int eligible)
        {
            int parents = Math.Min(Settings.Parents, eligible);
            int a = (int)(Stream.Draw() * parents);
            int b = a;
            if (parents > 1)
            {
                b = (int)(Stream.Draw() * (parents - 1));
                b += b >= a ? 1 : 0;
            }
            Genome blend = ranked[a].Map((id, gene) => Arithmetic.Clamp01(gene + (ranked[b][id] - gene) * Stream.Draw()));
            return new Offspring(Nudge(blend), a, b);
        }

        private Genome Nudge(Genome genome) => genome.Map((_, gene) =>
            Stream.Draw() < Settings.Rate ? Arithmetic.Clamp01(gene + (2 * Stream.Draw() - 1) * Settings.Step) : gene);
    }
}
