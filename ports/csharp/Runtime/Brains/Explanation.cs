#nullable enable

using System.Collections.Generic;

namespace Gai
{
    /// <summary>Why a brain made a decision. It is a copy, which later decisions do not change.</summary>
    public sealed class Explanation
    {
        internal Explanation(double draw, IReadOnlyList<ActionExplanation> actions)
        {
            Draw = draw;
            Actions = actions;
        }

        /// <summary>The number in [0, 1) that made the pick.</summary>
        public double Draw { get; }

        /// <summary>How each action stood, in the profile's order.</summary>
        public IReadOnlyList<ActionExplanation> Actions { get; }
    }

    /// <summary>How one action stood in a decision.</summary>
    public sealed class ActionExplanation
    {
        internal ActionExplanation(string name, bool open, ScoreTerms terms, double probability)
        {
            Name = name;
            Open = open;
            Terms = terms;
            Probability = probability;
        }

        /// <summary>The action's name.</summary>
        public string Name { get; }

        /// <summary>Whether its gate was open. If not, all its numbers are 0.</summary>
        public bool Open { get; }

        /// <summary>Its score, and the terms that gave it.</summary>
        public ScoreTerms Terms { get; }

        /// <summary>The chance that it had of being picked.</summary>
        public double Probability { get; }
    }
}
