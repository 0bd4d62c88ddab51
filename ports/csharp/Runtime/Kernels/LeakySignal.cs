#nullable enable

using System;
using System.Runtime.CompilerServices;

namespace Gai
{
    /// <summary>A value that follows its target at a rate set by a gene (spec 2.7).</summary>
    internal static class LeakySignal
    {
        public static double Tau(double baseSeconds, double gene, double gain) =>
            Math.Max(0.05, baseSeconds * (0.6 + Arithmetic.Clamp01(gene) * gain));

        /// <summary>Whether a step toward the target takes the signal's rise in place of its base (spec 11.3).</summary>
        public static bool Rises(double value, double target) => Arithmetic.Clamp01(target) > Arithmetic.Clamp01(value);

        /// <summary>The share of the way to its target that a signal goes in one step.</summary>
        public static double Share(double dt, double tau) => 1 - Arithmetic.Exp(-dt / tau);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double Step(double value, double target, double share)
        {
            value = Arithmetic.Clamp01(value);
            value += (Arithmetic.Clamp01(target) - value) * share;
            return value < 1e-30 ? 0 : value;
        }
    }
}
