#nullable enable

namespace Gai
{
    /// <summary>The limits on trees (spec 3.4).</summary>
    internal static class TreeLimits
    {
        public const int MaxNodes = 10000;

        private const int MaxDepth = 64;

        /// <summary>Refuses the place at which a depth or a count of nodes is past its limit.</summary>
        public static void Check(Field place, int depth, int count)
        {
            if (depth > MaxDepth)
            {
                throw place.Refuse($"is deeper than {MaxDepth} nodes");
            }
            if (count > MaxNodes)
            {
                throw place.Refuse($"is past the limit of {MaxNodes} nodes");
            }
        }
    }
}
