#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>The rule for names (spec 2.1), and the messages about them.</summary>
    internal static class Names
    {
        private const int MaxLength = 64;
        private const int MaxHintDistance = 2;

        public static bool IsName(string? text) =>
            text is { Length: > 0 and <= MaxLength }
            && IsLetter(text[0])
            && text.All(c => IsLetter(c) || c is (>= '0' and <= '9') or '_');

        public static string NotAName(string? text) =>
            $"{Quote(text)} is not a name: use a letter, then letters, digits or _, up to 64 in all";

        public static string Taken(string name) => $"{Quote(name)} is already taken";

        /// <summary>Says that the text is unknown, and suggests a known name that is close to it.</summary>
        public static string Unknown(string kind, string text, IEnumerable<string> known)
        {
            int reach = Math.Min(MaxHintDistance, text.Length - 1);
            string? nearest = known
                .Where(name => Distance(name, 0, text, 0, MaxHintDistance + 1) <= reach)
                .OrderBy(name => Distance(name, 0, text, 0, MaxHintDistance + 1))
                .ThenBy(name => name, StringComparer.Ordinal)
                .FirstOrDefault();
            return $"unknown {kind} {Quote(text)}" + (nearest == null ? "" : $"; did you mean {Quote(nearest)}?");
        }

        public static string Quote(string? text) => JsonWriter.Write(text?.Substring(0, Math.Min(text.Length, MaxLength)));

        private static bool IsLetter(char c) => c is (>= 'A' and <= 'Z') or (>= 'a' and <= 'z');

        /// <summary>
        /// The Levenshtein distance between a from i on and b from j on, ignoring case, or the limit if that is less.
        /// For a small limit it takes linear time.
        /// </summary>
        private static int Distance(string a, int i, string b, int j, int limit)
        {
            while (i < a.Length && j < b.Length && Fold(a[i]) == Fold(b[j]))
            {
                i++;
                j++;
            }
            if (i == a.Length || j == b.Length)
            {
                return Math.Min(a.Length - i + b.Length - j, limit);
            }
            if (limit == 1)
            {
                return 1;
            }
            int replaced = Distance(a, i + 1, b, j + 1, limit - 1);
            return 1 + Math.Min(replaced, Math.Min(Distance(a, i + 1, b, j, limit - 1), Distance(a, i, b, j + 1, limit - 1)));
        }

        private static int Fold(char c) => c is >= 'A' and <= 'Z' ? c + ('a' - 'A') : c;
    }
}
