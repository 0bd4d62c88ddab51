#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>A population of genomes that earn fitness from recorded stats, and breed (spec 7).</summary>
    public sealed partial class GumpGenePool
    {
        private const double MaxStat = 1e12;

        private readonly SortedList<string, double> _weights = new SortedList<string, double>(StringComparer.Ordinal);
        private readonly Roster<PoolMember> _members = new Roster<PoolMember>();
        private readonly Breeder _breeder;
        private long _nextId = 1;

        /// <summary>Makes an empty pool.</summary>
        /// <param name="seed">Seeds every draw of the pool.</param>
        /// <param name="weights">What one unit of each stat adds to fitness, -1e9 to 1e9.</param>
        /// <param name="settings">How to breed; the defaults if null.</param>
        /// <exception cref="GaiException">A weight is out of range, or its key is no name.</exception>
        public GumpGenePool(uint seed, IReadOnlyDictionary<string, double> weights, BreedSettings? settings = null)
        {
            foreach (KeyValuePair<string, double> weight in Require.NotNull(weights, nameof(weights)))
            {
                string stat = Require.Name(weight.Key, nameof(weights));
                _weights[stat] = Require.InRange(weight.Value, -Require.Limit, Require.Limit, "weights." + stat);
            }
            _breeder = new Breeder(seed, settings ?? new BreedSettings());
        }

        /// <summary>How many times the pool has bred.</summary>
        public long Generation { get; private set; }

        /// <summary>The members: those of the last breeding in rank order, then the newer ones.</summary>
        public IReadOnlyList<PoolMember> Members => _members;

        /// <summary>The member with an id.</summary>
        /// <exception cref="GaiException">There is no such member.</exception>
        public PoolMember Member(long id) => _members.Find(id)
            ?? throw new GaiException(nameof(id), $"the pool has no member {DoubleText.Format(id)}");

        /// <summary>Appends a member with no parents.</summary>
        /// <exception cref="GaiException">The genome's ids differ from the present members'.</exception>
        public PoolMember Add(Genome genome)
        {
            RequireSameIds(Require.NotNull(genome, nameof(genome)), nameof(genome));
            return Append(genome, Array.Empty<long>());
        }

        /// <summary>Adds an amount to one of a member's stats.</summary>
        /// <exception cref="GaiException">There is no such member, the stat is no name, or its total would pass ±1e12.</exception>
        public void Record(long id, string stat, double amount)
        {
            SortedList<string, double> totals = Member(id).Totals;
            totals.TryGetValue(Require.Name(stat, nameof(stat)), out double total);
            totals[stat] = Require.InRange(total + amount, -MaxStat, MaxStat, "stats." + stat);
        }

        /// <summary>Takes a member out.</summary>
        /// <exception cref="GaiException">There is no such member.</exception>
        public void Remove(long id) => _members.Remove(Member(id).Id);

        /// <summary>Gives a gene to each member that lacks it. Brains that were made earlier keep their genomes.</summary>
        /// <exception cref="GaiException">The id is no name, or the value is not 0 to 1.</exception>
        public void AddGene(string id, double value)
        {
            Require.Name(id, nameof(id));
            Require.InRange(value, 0, 1, nameof(value));
            foreach (PoolMember member in _members.Where(member => !member.Genome.ContainsKey(id)))
            {
                member.Genome = member.Genome.With(id, value);
            }
        }

        /// <summary>Takes a gene from each member that has it. Brains that were made earlier keep their genomes.</summary>
        /// <exception cref="GaiException">The id is no name, or is the members' only gene.</exception>
        public void RemoveGene(string id)
        {
            Require.Name(id, nameof(id));
            if (_members.First?.Genome is { Count: 1 } genome && genome.ContainsKey(id))
            {
                throw new GaiException(nameof(id), $"{Names.Quote(id)} is the members' only gene");
            }
            foreach (PoolMember member in _members.Where(member => member.Genome.ContainsKey(id)))
            {
                member.Genome = new Genome(member.Genome.Where(gene => gene.Key != id));
            }
        }

        /// <summary>Appends one child of the fittest members, as for a respawn.</summary>
        /// <exception cref="GaiException">The pool is empty.</exception>
        public PoolMember AddChild()
        {
            PoolMember[] ranked = Ranked();
            return AppendChild(_breeder.Child(Genomes(ranked), ranked.Length), ranked);
        }

        /// <summary>Keeps the best member, replaces the worst by children, nudges all but the best, and empties the stats.</summary>
        /// <exception cref="GaiException">The pool is empty.</exception>
        public void Breed()
        {
            PoolMember[] ranked = Ranked();
            Offspring[] next = _breeder.Breed(Genomes(ranked));
            Generation++;
            _members.Clear();
            for (int rank = 0; rank < next.Length; rank++)
            {
                if (next[rank].ParentRanks.Length > 0)
                {
                    AppendChild(next[rank], ranked);
                    continue;
                }
                ranked[rank].Genome = next[rank].Genome;
                ranked[rank].Totals.Clear();
                _members.Add(ranked[rank].Id, ranked[rank]);
            }
        }

        private static Genome[] Genomes(PoolMember[] members) => members.Select(member => member.Genome).ToArray();

        private PoolMember[] Ranked() => _members.Count > 0
            ? Breeder.Rank(_members, member => member.Fitness)
            : throw new GaiException("pool", "has no members to breed from");

        private PoolMember AppendChild(Offspring child, PoolMember[] ranked) =>
            Append(child.Genome, child.ParentRanks.Select(rank => ranked[rank].Id).ToArray());

        private PoolMember Append(Genome genome, long[] parents)
        {
            var member = new PoolMember(_nextId++, genome, parents, Generation, _weights);
            _members.Add(member.Id, member);
            return member;
        }

        private void RequireSameIds(Genome genome, string place)
        {
            if (_members.First is PoolMember first)
            {
                genome.RequireIdsOf(first.Genome, place);
            }
        }
    }
}
