#nullable enable

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Gai
{
    /// <summary>An immutable map from gene ids to numbers from 0 to 1, which enumerates in id order.</summary>
    public sealed class Genome : IReadOnlyDictionary<string, double>
    {
        private readonly SortedList<string, double> _genes = new SortedList<string, double>(StringComparer.Ordinal);

        /// <summary>Copies the given genes.</summary>
        /// <exception cref="GaiException">There are none, an id is repeated or no name, or a value is not 0 to 1.</exception>
        public Genome(IEnumerable<KeyValuePair<string, double>> genes)
        {
            foreach (KeyValuePair<string, double> gene in Require.NotNull(genes, nameof(genes)))
            {
                string id = Require.Name(gene.Key, "genome");
                if (ContainsKey(id))
                {
                    throw new GaiException("genome", Names.Taken(id));
                }
                _genes.Add(id, Require.InRange(gene.Value, 0, 1, "genome." + id));
            }
            if (Count == 0)
            {
                throw new GaiException("genome", "has no genes");
            }
        }

        /// <summary>The number of genes.</summary>
        public int Count => _genes.Count;

        /// <summary>The gene ids, in id order.</summary>
        public IEnumerable<string> Keys => _genes.Keys;

        /// <summary>The values, in id order.</summary>
        public IEnumerable<double> Values => _genes.Values;

        /// <summary>The value of a gene.</summary>
        /// <exception cref="KeyNotFoundException">The genome lacks it.</exception>
        public double this[string key] => _genes[key];

        /// <summary>The genome of grunt, elite, berserker, sniper or scout.</summary>
        /// <exception cref="GaiException">The name is none of these.</exception>
        public static Genome Preset(string name) => Presets.Get(Require.NotNull(name, nameof(name)));

        /// <summary>A copy with one gene set or added.</summary>
        /// <exception cref="GaiException">The id is no name, or the value is not 0 to 1.</exception>
        public Genome With(string id, double value) =>
            new Genome(this.Where(gene => gene.Key != id).Append(new KeyValuePair<string, double>(id, value)));

        /// <summary>The name of the nearest preset.</summary>
        public string Label() => Presets.Nearest(this);

        /// <summary>The seed of a brain with this genome and salt.</summary>
        public uint Seed(uint salt = 0)
        {
            var text = new StringBuilder();
            foreach (KeyValuePair<string, double> gene in _genes)
            {
                int digits = (int)Math.Floor(gene.Value * 10000 + 0.5);
                text.AppendFormat(CultureInfo.InvariantCulture, "{0}:{1}.{2:D4};", gene.Key, digits / 10000, digits % 10000);
            }
            if (salt != 0)
            {
                text.AppendFormat(CultureInfo.InvariantCulture, "#{0}", salt);
            }
            return Fnv1a.Hash(text.ToString());
        }

        /// <inheritdoc/>
        public bool ContainsKey(string key) => _genes.ContainsKey(key);

        /// <inheritdoc/>
        public bool TryGetValue(string key, out double value) => _genes.TryGetValue(key, out value);

        /// <inheritdoc/>
        public IEnumerator<KeyValuePair<string, double>> GetEnumerator() => _genes.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>The genome as a JSON object.</summary>
        public override string ToString() => JsonWriter.Write(this);

        internal static Genome Read(Field genome) =>
            genome.Keys.Count > 0 ? new Genome(genome.NumberMap(0, 1)) : throw genome.Refuse("has no genes");

        internal double ValueOr(string id, double fallback) => TryGetValue(id, out double value) ? value : fallback;

        /// <summary>A genome with the same ids. <paramref name="change"/> is called once for each, in id order.</summary>
        internal Genome Map(Func<string, double, double> change) =>
            new Genome(this.Select(gene => new KeyValuePair<string, double>(gene.Key, change(gene.Key, gene.Value))));

        internal void RequireIdsOf(Genome first, string place)
        {
            if (!Keys.SequenceEqual(first.Keys))
            {
                throw new GaiException(place, "has other genes than the first genome");
            }
        }
    }
}
