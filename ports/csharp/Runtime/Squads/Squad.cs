#nullable enable

using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>
    /// Brains that follow one order (spec 6). Ticking allocates nothing. A sensor, verb or halt may change the membership:
    /// a member that leaves or dies is passed over at once, and a joiner takes part from the next think or act.
    /// </summary>
    public sealed partial class Squad
    {
        private readonly Roster<SquadMember> _members = new Roster<SquadMember>();
        private readonly Dictionary<Brain, int> _idOfBrain = new Dictionary<Brain, int>();

        // A copy of the members for a tick to walk, so that verbs can change the list. Null when out of date.
        private SquadMember[]? _roll;
        private string? _command;

        /// <summary>Makes an empty squad.</summary>
        public Squad()
        {
        }

        /// <summary>The members, living and dead, in the order in which they joined.</summary>
        public IReadOnlyList<SquadMember> Members => _members;

        /// <summary>The game's own order, which overrides the leader's. Null or "" clears it.</summary>
        public string? Command
        {
            get => _command;
            set => _command = value?.Length > 0 ? value : null;
        }

        /// <summary>The command if there is one, and otherwise the leader's action, or null.</summary>
        public string? Order => Command ?? Leader?.Brain.Action;

        /// <summary>The earliest living member with the highest leadership, or null.</summary>
        public SquadMember? Leader
        {
            get
            {
                SquadMember? leader = null;
                foreach (SquadMember member in Roll)
                {
                    if (member.Alive && (leader == null || member.Leadership > leader.Leadership))
                    {
                        leader = member;
                    }
                }
                return leader;
            }
        }

        private SquadMember[] Roll => _roll ??= _members.ToArray();

        /// <summary>Appends a living member. From now on, tick the squad and not the brain.</summary>
        /// <exception cref="GaiException">The id is negative or taken, or the brain is already in the squad.</exception>
        public void Join(int id, Brain brain)
        {
            Require.InRange(id, 0, int.MaxValue, nameof(id));
            Require.NotNull(brain, nameof(brain));
            if (_members.Find(id) != null)
            {
                throw new GaiException(nameof(id), $"{id} is already taken");
            }
            if (_idOfBrain.TryGetValue(brain, out int other))
            {
                throw new GaiException(nameof(brain), $"is already in the squad, as member {other}");
            }
            var member = new SquadMember(id, brain, alive: true);
            Append(member);
            RecordJoining(member);
        }

        /// <summary>Removes a member and clears its order. Its brain is not halted.</summary>
        /// <exception cref="GaiException">There is no such member.</exception>
        public void Leave(int id)
        {
            SquadMember member = Find(id);
            member.HasLeft = true;
            RecordLeaving(member.Brain);
            member.Brain.Order = null;
            _members.Remove(id);
            _idOfBrain.Remove(member.Brain);
            _roll = null;
        }

        /// <summary>Marks a living member dead, clears its order and halts its brain. It stays in the list.</summary>
        /// <exception cref="GaiException">There is no such member.</exception>
        public void Kill(int id)
        {
            SquadMember member = Find(id);
            if (member.Alive)
            {
                member.Alive = false;
                member.Brain.RecordDeath();
                member.Brain.Order = null;
                member.Brain.Halt();
            }
        }

        /// <summary>Everyone thinks, and then everyone acts, for <paramref name="dt"/> seconds.</summary>
        /// <exception cref="GaiException"><paramref name="dt"/> is not from 0 to 1e9.</exception>
        public void Tick(double dt)
        {
            Think(dt);
            Act(dt);
        }

        /// <summary>The leader thinks, and then the other living members do, under the squad's order.</summary>
        /// <exception cref="GaiException"><paramref name="dt"/> is not from 0 to 1e9.</exception>
        public void Think(double dt)
        {
            Require.TimeStep(dt);
            SquadMember[] roll = Roll;
            if (Leader is not SquadMember leader)
            {
                return;
            }
            leader.Brain.Order = Command;
            leader.Brain.Think(dt);
            string? order = Command ?? leader.Brain.Action;
            foreach (SquadMember member in roll)
            {
                if (member != leader && member.TakesPart)
                {
                    member.Brain.Order = order;
                    member.Brain.Think(dt);
                }
            }
        }

        /// <summary>Each living member acts, in order.</summary>
        /// <exception cref="GaiException"><paramref name="dt"/> is not from 0 to 1e9.</exception>
        public void Act(double dt)
        {
            Require.TimeStep(dt);
            foreach (SquadMember member in Roll)
            {
                if (member.TakesPart)
                {
                    member.Brain.Act(dt);
                }
            }
        }

        private void Append(SquadMember member)
        {
            _members.Add(member.Id, member);
            _idOfBrain[member.Brain] = member.Id;
            _roll = null;
        }

        internal SquadMember Find(int id) => _members.Find(id)
            ?? throw new GaiException(nameof(id), $"the squad has no member {DoubleText.Format(id)}");
    }
}
