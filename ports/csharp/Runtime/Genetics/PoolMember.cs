#nullable enable

using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;

namespace Gai
{
    /// <summary>A member of a <see cref="GumpGenePool"/>. It shows the pool's later changes to it.</summary>
    public sealed class PoolMember
    {
        private readonly SortedList<string, double> _weights;

        internal PoolMember(long id, Genome genome, long[] parents, long born, SortedList<string, double> weights)
        {
            Id = id;
            Genome = genome;
            Parents = Array.AsReadOnly(parents);
            Born = born;
            Stats = new ReadOnlyDictionary<string, double>(Totals);
            _weights = weights;
        }

        /// <summary>An id that the pool never uses again.</summary>
        public long Id { get; }

        /// <summary>The member's genes, which breeding may nudge.</summary>
        public Genome Genome { get; internal set; }

        /// <summary>The ids of a child's two parents, which may be the same. An added member has none.</summary>
        public IReadOnlyList<long> Parents { get; }

        /// <summary>The generation in which the member was made.</summary>
        public long Born { get; }

        /// <summary>The totals recorded since the last breeding.</summary>
        public IReadOnlyDictionary<string, double> Stats { get; }

        /// <summary>The weighted sum of the stats, or 0 if that is negative.</summary>
        public double Fitness => Breeder.Fitness(_weights, Totals);

        internal SortedList<string, double> Totals { get; } = new SortedList<string, double>(StringComparer.Ordinal);
    }
}
