#nullable enable

namespace Gai
{
    /// <summary>How a <see cref="GumpGenePool"/> breeds (spec 2.9).</summary>
    public sealed class BreedSettings
    {
        /// <summary>Checks and holds the settings, each of which is described at its property.</summary>
        /// <exception cref="GaiException">A setting is out of range.</exception>
        public BreedSettings(int cullPercent = 30, int parents = 5, double rate = 0.25, double step = 0.15)
        {
            CullPercent = (int)Require.InRange(cullPercent, 0, 100, nameof(cullPercent));
            Parents = (int)Require.InRange(parents, 1, Require.Limit, nameof(parents));
            Rate = Require.InRange(rate, 0, 1, nameof(rate));
            Step = Require.InRange(step, 0, 1, nameof(step));
        }

        /// <summary>The share of a generation that children replace, 0 to 100.</summary>
        public int CullPercent { get; }

        /// <summary>How many of the fittest may be parents, 1 to 1e9.</summary>
        public int Parents { get; }

        /// <summary>The chance that a gene is nudged, 0 to 1.</summary>
        public double Rate { get; }

        /// <summary>The largest nudge, 0 to 1.</summary>
        public double Step { get; }
    }
}
