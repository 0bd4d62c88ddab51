#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Gai.Unity
{
    /// <summary>Holds a <see cref="Squad"/> of agents, and ticks it on every frame in their place.</summary>
    public class GumpSquadDirector : MonoBehaviour
    {
        private readonly Dictionary<int, GumpAgentBehaviour> _agents = new Dictionary<int, GumpAgentBehaviour>();

        [SerializeField, Tooltip("Agents that join at Start, if enabled. Each one's id is its index here.")]
        private GumpAgentBehaviour?[] members = Array.Empty<GumpAgentBehaviour?>();

        private Squad _squad = new Squad();
        private bool _resumed;

        /// <inheritdoc cref="Squad.Command"/>
        public string? Command
        {
            get => _squad.Command;
            set => _squad.Command = value;
        }

        /// <inheritdoc cref="Squad.Order"/>
        public string? Order => _squad.Order;

        /// <inheritdoc cref="Squad.Leader"/>
        public GumpAgentBehaviour? Leader => _squad.Leader is SquadMember leader ? _agents[leader.Id] : null;

        internal Squad Squad => _squad;

        /// <summary>Appends an agent, under the id by which a save will know it.</summary>
        /// <exception cref="GaiException">The id is negative or taken, or the agent is disabled or in a squad.</exception>
        public void Join(int id, GumpAgentBehaviour agent)
        {
            RequireEnabled(Require.NotNull(agent, nameof(agent)));
            agent.RequireNoSquad();
            RecordedScene.Current?.AddSquad(this);
            _squad.Join(id, agent.Brain);
            Enlist(id, agent);
            agent.Revive();
        }

        /// <summary>Removes an agent. A living one goes back to ticking itself, and a dead one is disabled.</summary>
        /// <exception cref="GaiException">The agent is not in this squad.</exception>
        public void Leave(GumpAgentBehaviour agent)
        {
            bool alive = _squad.Find(IdOf(agent)).Alive;
            Release(agent);
            if (!alive)
            {
                agent.Retire();
            }
        }

        /// <inheritdoc cref="Squad.Kill"/>
        public void Kill(GumpAgentBehaviour agent) => _squad.Kill(IdOf(agent));

        /// <inheritdoc cref="Squad.Tick"/>
        public void Tick(double dt) => _squad.Tick(dt);

        /// <inheritdoc cref="Squad.Save"/>
        public string Save() => _squad.Save();

        /// <summary>Replaces the squad, and its members' brains, with saved ones. Agents that the save lacks leave.</summary>
        /// <param name="save">The squad's save.</param>
        /// <param name="agentOf">Gives the agent for each saved id. It must be enabled, and in no other squad.</param>
        /// <exception cref="GaiException">The save is invalid, or an agent cannot join.</exception>
        public void Resume(string save, Func<int, GumpAgentBehaviour> agentOf)
        {
            Require.NotNull(agentOf, nameof(agentOf));
            var agents = new Dictionary<int, GumpAgentBehaviour>();
            var recruited = new HashSet<GumpAgentBehaviour>();
            Squad resumed = Squad.Resume(save, (id, brain) =>
            {
                agents[id] = Recruit(agentOf(id), recruited);
                return agents[id].ReadBrain(brain);
            });
            foreach (GumpAgentBehaviour absent in _agents.Values.Except(agents.Values).ToArray())
            {
                Leave(absent);
            }
            _squad = resumed;
            _resumed = true;
            _agents.Clear();
            foreach (SquadMember member in resumed.Members)
            {
                Enlist(member.Id, agents[member.Id]);
                agents[member.Id].Replace(member.Brain);
            }
            RecordedScene.Current?.AddSquad(this);
        }

        /// <summary>Removes an agent, and leaves it enabled even if dead, so that it runs again when taken from an object pool.</summary>
        internal void Release(GumpAgentBehaviour agent)
        {
            _squad.Leave(agent.MemberId);
            _agents.Remove(agent.MemberId);
            agent.Director = null;
        }

        /// <summary>Joins the Inspector's members, unless a save has been resumed. An override must call this.</summary>
        protected virtual void Start()
        {
            for (int id = 0; id < members.Length && !_resumed; id++)
            {
                GumpAgentBehaviour? agent = members[id];
                if (agent != null && agent.isActiveAndEnabled && agent.Director != this && agent.TryWake())
                {
                    Join(id, agent);
                }
            }
        }

        /// <summary>Ticks the squad by <c>Time.deltaTime</c>. Override it to keep another clock.</summary>
        protected virtual void Update() => Tick(Time.deltaTime);

        /// <summary>Makes every member leave. An override must call this.</summary>
        protected virtual void OnDestroy()
        {
            Array.ForEach(_agents.Values.ToArray(), Leave);
            RecordedScene.Current?.RemoveSquad(this);
        }

        private static void RequireEnabled(GumpAgentBehaviour agent)
        {
            if (!agent.CanJoin)
            {
                throw new GaiException(agent.name, "is disabled, and cannot be in a squad");
            }
        }

        /// <summary>Checks that an agent can take a saved member's place, and notes that it has.</summary>
        private GumpAgentBehaviour Recruit(GumpAgentBehaviour? agent, HashSet<GumpAgentBehaviour> recruited)
        {
            if (agent == null || !recruited.Add(agent))
            {
                throw new GaiException("agentOf", "must give each member an agent of its own");
            }
            RequireEnabled(agent);
            if (agent.Director != this)
            {
                agent.RequireNoSquad();
            }
            return agent;
        }

        private void Enlist(int id, GumpAgentBehaviour agent)
        {
            _agents[id] = agent;
            agent.Director = this;
            agent.MemberId = id;
        }

        private int IdOf(GumpAgentBehaviour agent) => ReferenceEquals(Require.NotNull(agent, nameof(agent)).Director, this)
            ? agent.MemberId
            : throw new GaiException(agent.name, $"is not in the squad of {name}");
    }
}
