using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Gai.Adapter
{
    /// <summary>The steps of the <c>squad</c> method.</summary>
    internal sealed class SquadScenario : IBrainsScenario
    {
        private readonly Profile<ScriptedAgent>[] _profiles;
        private readonly Dictionary<int, ScriptedAgent> _agents = new Dictionary<int, ScriptedAgent>();
        private readonly Squad _squad;

        public SquadScenario(Field request, string? save)
        {
            _profiles = request["profiles"].Items(1).Select(profile => ScriptedAgent.Compile(profile.Value, request)).ToArray();
            _squad = save == null
                ? new Squad()
                : Squad.Resume(save, (id, brain) => (_agents[id] = new ScriptedAgent(ProfileOf(id), brain)).Brain);
        }

        public IEnumerable Dropped() => _squad.Members.Select(member => member.Brain.Dropped).ToArray();

        public JsonObject Step(Field step)
        {
            Array.ForEach(step.ItemsOf("join"), Join);
            foreach (KeyValuePair<int, ScriptedAgent> agent in _agents)
            {
                agent.Value.BeginStep(step.ItemsOf("scripts").FirstOrDefault(script => script["id"].Number() == agent.Key));
            }
            Array.ForEach(step.ItemsOf("leave"), id => _squad.Leave(Id(id)));
            Array.ForEach(step.ItemsOf("kill"), id => _squad.Kill(Id(id)));
            _squad.Command = step.Optional("command")?.Text() ?? _squad.Command;
            _squad.Tick(step["dt"].Number());
            return new JsonObject
            {
                ["leader"] = _squad.Leader?.Id ?? -1,
                ["order"] = _squad.Order ?? "",
                ["members"] = _squad.Members.Select(MemberRecord).ToArray(),
            };
        }

        public string Save() => _squad.Save();

        private static int Id(Field id) => (int)id.Whole(0, int.MaxValue);

        private Profile<ScriptedAgent> ProfileOf(int id) => _profiles[id % _profiles.Length];

        private void Join(Field joiner)
        {
            int id = Id(joiner["id"]);
            var agent = new ScriptedAgent(ProfileOf(id), Genome.Read(joiner["genome"]), KernelMethods.Salt(joiner));
            _squad.Join(id, agent.Brain);
            _agents[id] = agent;
        }

        private JsonObject MemberRecord(SquadMember member) =>
            new JsonObject { ["id"] = member.Id, ["alive"] = member.Alive, ["brain"] = _agents[member.Id].BrainRecord() };
    }
}
