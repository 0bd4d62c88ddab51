#nullable enable

namespace Gai
{
    /// <summary>The 32-bit FNV-1a hash (spec 2.2).</summary>
    internal static class Fnv1a
    {
        public static uint Hash(string ascii)
        {
            uint hash = 2166136261;
            foreach (char c in ascii)
            {
                hash = unchecked((hash ^ c) * 16777619);
            }
            return hash;
        }
    }
}
