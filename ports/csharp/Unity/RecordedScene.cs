#nullable enable

using System.Collections.Generic;
using UnityEngine;

namespace Gai.Unity
{
    /// <summary>The agents and squads that are attached to a scene's recorder, each under a name that no other has.</summary>
    internal sealed class RecordedScene
    {
        private readonly List<Agent> _agents = new List<Agent>();
        private readonly Dictionary<GumpSquadDirector, string> _squadNames = new Dictionary<GumpSquadDirector, string>();
        private readonly HashSet<string> _takenNames = new HashSet<string>();
        private readonly Dictionary<Brain, Agent> _agentOf = new Dictionary<Brain, Agent>();
        private long _namesakes;

        public RecordedScene(GumpRecorder recorder) => Recorder = recorder;

        /// <summary>The scene that is being recorded, or null. Agents and directors report to it.</summary>
        public static RecordedScene? Current { get; set; }

        public GumpRecorder Recorder { get; }

        /// <summary>Attaches the brain that an agent has, in place of the one that it had.</summary>
        public void AddAgent(GumpAgentBehaviour owner, Brain brain, Brain? replaced = null)
        {
            if (replaced != null && _agentOf.TryGetValue(replaced, out Agent? old))
            {
                Retire(old);
            }
            var agent = new Agent(owner, brain, TakeName(owner.name));
            _agents.Add(agent);
            _agentOf[brain] = agent;
            brain.Record(Recorder, agent.Name);
        }

        /// <summary>Attaches the squad that a director has, unless it is attached already.</summary>
        public void AddSquad(GumpSquadDirector director)
        {
            if (!_squadNames.TryGetValue(director, out string? name))
            {
                name = _squadNames[director] = TakeName(director.name);
            }
            if (director.Squad.Recorder != Recorder)
            {
                director.Squad.Record(Recorder, name);
            }
        }

        public void RemoveSquad(GumpSquadDirector director)
        {
            if (_squadNames.Remove(director, out string? name))
            {
                _takenNames.Remove(name);
            }
        }

        /// <summary>
        /// Records where each active agent is, and the end of each that has been destroyed. One that stands still is written
        /// too, since a ring forgets.
        /// </summary>
        public void RecordPlaces(bool xyPlane)
        {
            int kept = 0;
            for (int i = 0; i < _agents.Count; i++)
            {
                Agent agent = _agents[i];
                if (agent.Owner == null)
                {
                    Retire(agent);
                }
                if (agent.IsRetired)
                {
                    continue;
                }
                _agents[kept++] = agent;
                if (agent.Owner!.gameObject.activeInHierarchy)
                {
                    // The page's y runs down, and both Unity's y and, seen from above, its z run up.
                    Vector3 position = agent.Owner.transform.position;
                    agent.Brain.RecordPlace(position.x, 0 - (xyPlane ? position.y : position.z));
                }
            }
            _agents.RemoveRange(kept, _agents.Count - kept);
        }

        /// <summary>Detaches all that is still on this recorder.</summary>
        public void DetachAll()
        {
            foreach (GumpSquadDirector director in _squadNames.Keys)
            {
                if (director.Squad.Recorder == Recorder)
                {
                    director.Squad.Record(null);
                }
            }
            _agents.ForEach(agent => agent.Brain.DetachFrom(Recorder));
        }

        /// <summary>Marks the agent as dead, or it would stand on the map for ever.</summary>
        private void Retire(Agent agent)
        {
            if (agent.IsRetired)
            {
                return;
            }
            agent.IsRetired = true;
            if (agent.Brain.Track is { IsDead: false })
            {
                agent.Brain.RecordDeath();
            }
            agent.Brain.DetachFrom(Recorder);
            _agentOf.Remove(agent.Brain);
            _takenNames.Remove(agent.Name);
        }

        private string TakeName(string wanted)
        {
            string name = wanted;
            while (!_takenNames.Add(name))
            {
                name = $"{wanted} #{++_namesakes + 1}";
            }
            return name;
        }

        private sealed class Agent
        {
            public Agent(GumpAgentBehaviour owner, Brain brain, string name)
            {
                Owner = owner;
                Brain = brain;
                Name = name;
            }

            public GumpAgentBehaviour Owner { get; }

            public Brain Brain { get; }

            public string Name { get; }

            public bool IsRetired { get; set; }
        }
    }
}
