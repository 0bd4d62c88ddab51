#nullable enable

namespace Gai
{
    /// <summary>The six terms of an action's score after clamping, and the score (spec 2.4).</summary>
    public readonly struct ScoreTerms
    {
        internal const double MaxFactor = 1e6;

        internal ScoreTerms(double gene, double order, double smell, double demand, double personal, double bias)
        {
            Gene = Arithmetic.Clamp01(gene);
            Order = Arithmetic.Clamp01(order);
            Smell = Arithmetic.Clamp01(smell);
            Demand = Arithmetic.Clamp01(demand);
            Personal = Arithmetic.Clamp(personal, 0, MaxFactor);
            Bias = Arithmetic.Clamp(bias, 0, MaxFactor);
        }

        /// <summary>The value of the action's gene, 0 to 1.</summary>
        public double Gene { get; }

        /// <summary>The strength of the order if this action is the ordered one, and otherwise 0.</summary>
        public double Order { get; }

        /// <summary>The action's <c>smell</c>, 0 to 1.</summary>
        public double Smell { get; }

        /// <summary>The action's <c>demand</c>, 0 to 1.</summary>
        public double Demand { get; }

        /// <summary>The action's <c>personal</c> factor, 0 to 1e6.</summary>
        public double Personal { get; }

        /// <summary>The action's <c>bias</c> factor, 0 to 1e6.</summary>
        public double Bias { get; }

        /// <summary>The score that the terms give.</summary>
        public double Score => (0.05 + 2.2 * Gene) * (0.5 + 0.55 * Order + 0.4 * Smell + 0.2 * Demand) * Personal * Bias;

        internal static double OrderStrength(double teamwork) => 0.35 + 0.65 * Arithmetic.Clamp01(teamwork);
    }
}
