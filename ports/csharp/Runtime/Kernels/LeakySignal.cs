#nullable enable

using System;

namespace Gai
{
    /// <summary>A value that follows its target at a rate set by a gene (spec 2.7).</summary>
    internal static class LeakySignal
    {
        public static double Tau(double baseSeconds, double gene, double gain) =>
            Math.Max(0.05, baseSeconds * (0.6 + Arithmetic.Clamp01(gene) * gain));

        /// <summary>Whether a step toward the target takes the signal's rise in place of its base (spec 11.3).</summary>
        public static bool Rises(double value, double target) => Arithmetic.Clamp01(target) > Arithmetic.Clamp01(value);

        public static double Step(double value, double target, double dt, double tau)
        {
            value = Arithmetic.Clamp01(value);
            value += (Arithmetic.Clamp01(target) - value) * (1 - Arithmetic.Exp(-dt / tau));
            return value < 1e-30 ? 0 : value;
        }
    }
}
