#nullable enable

using System;

namespace Gai
{
    /// <summary>Checks of arguments. One that passes allocates nothing.</summary>
    internal static class Require
    {
        /// <summary>The largest size of a number that has no range of its own.</summary>
        public const double Limit = 1e9;

        public static T NotNull<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        public static double InRange(double value, double low, double high, string place) =>
            value >= low && value <= high ? value : throw new GaiException(place, RangeCause(value, low, high));

        public static void TimeStep(double dt) => InRange(dt, 0, Limit, "dt");

        public static string Name(string? text, string place) =>
            Names.IsName(text) ? text! : throw new GaiException(place, Names.NotAName(text));

        public static string RangeCause(double value, double low, double high, string kind = "") =>
            $"must be {kind}from {DoubleText.Format(low)} to {DoubleText.Format(high)}, not {DoubleText.Format(value)}";
    }
}
