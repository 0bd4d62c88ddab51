using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai.Adapter
{
    /// <summary>The steps of the <c>pool</c> method.</summary>
    internal sealed class PoolScenario : IScenario
    {
        private readonly GumpGenePool _pool;

        public PoolScenario(Field request, string? save) => _pool = save == null
            ? new GumpGenePool(request["seed"].UInt32(), KernelMethods.Numbers(request["weights"]), KernelMethods.Settings(request, Require.Limit))
            : GumpGenePool.Resume(save);

        public JsonObject Step(Field step)
        {
            Array.ForEach(step.ItemsOf("addGenes"), gene => _pool.AddGene(gene["id"].Text(), gene["value"].Number()));
            Array.ForEach(step.ItemsOf("removeGenes"), id => _pool.RemoveGene(id.Text()));
            Array.ForEach(step.ItemsOf("add"), genome => _pool.Add(Genome.Read(genome)));
            Array.ForEach(step.ItemsOf("record"), Record);
            Array.ForEach(step.ItemsOf("remove"), id => _pool.Remove(id.Count()));
            if (step.FlagOf("child"))
            {
                _pool.AddChild();
            }
            if (step.FlagOf("breed"))
            {
                _pool.Breed();
            }
            return new JsonObject { ["generation"] = _pool.Generation, ["members"] = _pool.Members.Select(MemberRecord).ToArray() };
        }

        public string Save() => _pool.Save();

        private static JsonObject MemberRecord(PoolMember member)
        {
            JsonObject record = GumpGenePool.WriteMember(member);
            record["stats"] = member.Stats.ToDictionary(stat => stat.Key, stat => stat.Value); // Later steps change the stats.
            record["fitness"] = member.Fitness;
            return record;
        }

        private void Record(Field entry)
        {
            PoolMember member = _pool.Member(entry["id"].Count());
            foreach (KeyValuePair<string, double> stat in KernelMethods.Numbers(entry["stats"]))
            {
                _pool.Record(member.Id, stat.Key, stat.Value);
            }
        }
    }
}
