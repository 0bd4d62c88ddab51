#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>The named genomes, and the label that they give to any other (spec 2.10).</summary>
    internal static class Presets
    {
        private static readonly string[] RowNames = { "grunt", "elite", "berserker", "sniper", "scout" };

        // The columns are the core genes in order, but for favouriteNumber, which no label depends on.
        private static readonly double[][] Rows =
        {
            new[] { 0.5, 0.45, 0.4, 0.4, 0.7, 0.3, 0.7, 0.55, 0.4, 0.3 },
            new[] { 0.7, 0.6, 0.6, 0.45, 0.75, 0.85, 0.75, 0.85, 0.3, 0.1 },
            new[] { 0.95, 0.1, 0.1, 0.4, 0.25, 0.35, 0.4, 0.15, 0.6, 0.8 },
            new[] { 0.4, 0.75, 0.95, 0.25, 0.35, 0.3, 0.55, 0.9, 0.3, 0.1 },
            new[] { 0.3, 0.55, 0.35, 0.95, 0.5, 0.4, 0.5, 0.45, 0.5, 0.45 },
        };

        public static Genome Get(string name)
        {
            double[] row = Rows[new Field(name, "preset").IndexIn(RowNames, "preset")];
            return new Genome(GeneSpec.Core.Select((gene, column) =>
                new KeyValuePair<string, double>(gene.Id, column < row.Length ? row[column] : gene.Default)));
        }

        public static string Nearest(Genome genome)
        {
            double[] distances = Rows.Select(row => SquaredDistance(genome, row)).ToArray();
            return RowNames[Array.IndexOf(distances, distances.Min())];
        }

        private static double SquaredDistance(Genome genome, double[] row)
        {
            double sum = 0;
            for (int column = 0; column < row.Length; column++)
            {
                double difference = genome.ValueOr(GeneSpec.Core[column].Id, GeneSpec.Neutral) - row[column];
                sum += difference * difference;
            }
            return sum;
        }
    }
}
