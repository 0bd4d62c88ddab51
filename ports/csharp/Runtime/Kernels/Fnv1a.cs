#nullable enable

namespace Gai
{
    /// <summary>The 32-bit FNV-1a hash (spec 2.2).</summary>
    internal static class Fnv1a
    {
        /// <summary>The hash of no text.</summary>
        public const uint Empty = 2166136261;

        public static uint Hash(string ascii) => Append(Empty, ascii);

        public static uint Append(uint hash, string ascii)
        {
            foreach (char c in ascii)
            {
                hash = Append(hash, c);
            }
            return hash;
        }

        public static uint Append(uint hash, char ascii) => unchecked((hash ^ ascii) * 16777619);
    }
}
