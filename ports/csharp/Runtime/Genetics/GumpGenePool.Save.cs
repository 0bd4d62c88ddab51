#nullable enable

using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    // Saving and resuming a pool (spec 8.3).
    public sealed partial class GumpGenePool
    {
        /// <summary>Continues a pool that any runtime saved.</summary>
        /// <exception cref="GaiException">The text is not a valid save of a pool.</exception>
        public static GumpGenePool Resume(string save)
        {
            Field root = SaveFormat.Open(save, "pool");
            root.AllowKeys(
                "format", "kind", "weights", "cullPercent", "parents", "rate", "step", "stream", "generation", "nextId", "members");
            var settings = new BreedSettings(
                (int)root["cullPercent"].Whole(0, 100),
                (int)root["parents"].Whole(1, Require.Limit),
                root["rate"].Number(),
                root["step"].Number());
            var pool = new GumpGenePool(root["stream"].UInt32(), root["weights"].NumberMap(-Require.Limit, Require.Limit), settings)
            {
                Generation = root["generation"].Count(),
                _nextId = root["nextId"].Count(1),
            };
            foreach (Field entry in root["members"].Items())
            {
                PoolMember member = pool.ReadMember(entry);
                if (pool._members.Find(member.Id) != null)
                {
                    throw entry["id"].Refuse($"{member.Id} is already taken");
                }
                pool._members.Add(member.Id, member);
            }
            return pool;
        }

        /// <summary>The pool as JSON that any runtime can resume.</summary>
        public string Save()
        {
            JsonObject save = SaveFormat.Start("pool");
            save["weights"] = _weights;
            save["cullPercent"] = _breeder.Settings.CullPercent;
            save["parents"] = _breeder.Settings.Parents;
            save["rate"] = _breeder.Settings.Rate;
            save["step"] = _breeder.Settings.Step;
            save["stream"] = _breeder.Stream.State;
            save["generation"] = Generation;
            save["nextId"] = _nextId;
            save["members"] = _members.Select(WriteMember);
            return JsonWriter.Write(save);
        }

        internal static JsonObject WriteMember(PoolMember member) => new JsonObject
        {
            ["id"] = member.Id,
            ["genome"] = member.Genome,
            ["stats"] = member.Stats,
            ["parents"] = member.Parents,
            ["born"] = member.Born,
        };

        private PoolMember ReadMember(Field entry)
        {
            entry.AllowKeys("id", "genome", "stats", "parents", "born");
            long id = entry["id"].Count(1);
            if (id >= _nextId)
            {
                throw entry["id"].Refuse("must be below nextId");
            }
            Genome genome = Genome.Read(entry["genome"]);
            RequireSameIds(genome, entry["genome"].Place);
            long[] parents = entry["parents"].Items(0, 2).Select(parent => parent.Count()).ToArray();
            var member = new PoolMember(id, genome, parents, entry["born"].Count(), _weights);
            foreach (KeyValuePair<string, double> stat in entry["stats"].NumberMap(-MaxStat, MaxStat))
            {
                member.Totals.Add(stat.Key, stat.Value);
            }
            return member;
        }
    }
}
