#nullable enable

namespace Gai
{
    /// <summary>A brain's place in a <see cref="Squad"/>.</summary>
    public sealed class SquadMember
    {
        internal SquadMember(int id, Brain brain, bool alive)
        {
            Id = id;
            Brain = brain;
            Alive = alive;
            Leadership = brain.Gene("leadership");
        }

        /// <summary>The game's id for the member.</summary>
        public int Id { get; }

        /// <summary>The member's brain.</summary>
        public Brain Brain { get; }

        /// <summary>False once the member has been killed.</summary>
        public bool Alive { get; internal set; }

        internal double Leadership { get; }

        internal bool HasLeft { get; set; }

        internal bool TakesPart => Alive && !HasLeft;
    }
}
