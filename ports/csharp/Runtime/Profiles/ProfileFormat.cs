#nullable enable

using System.Linq;

namespace Gai
{
    /// <summary>Which keys a profile's format allows (spec 11.1).</summary>
    internal static class ProfileFormat
    {
        /// <summary>The newest format of profiles, and so of brains' saves.</summary>
        public const int Newest = 2;

        /// <summary>The keys that an object may have. In format 1, it is refused if it has the one that format 2 adds.</summary>
        public static string[] Keys(int format, Field owner, string[] format1Keys, string format2Key)
        {
            if (format > 1)
            {
                return format1Keys.Append(format2Key).ToArray();
            }
            return owner.Optional(format2Key) == null
                ? format1Keys
                : throw owner.Refuse($"unknown key \"{format2Key}\"; it needs \"format\": 2");
        }
    }
}
