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
                .Where(name => Math.Abs(name.Length - text.Length) <= reach && Distance(name, text) <= reach)
                .OrderBy(name => Distance(name, text))
                .ThenBy(name => name, StringComparer.Ordinal)
                .FirstOrDefault();
            return $"unknown {kind} {Quote(text)}" + (nearest == null ? "" : $"; did you mean {Quote(nearest)}?");
        }

        public static string Quote(string? text) => JsonWriter.Write(text?.Substring(0, Math.Min(text.Length, MaxLength)));

        private static bool IsLetter(char c) => c is (>= 'A' and <= 'Z') or (>= 'a' and <= 'z');

        /// <summary>Levenshtein distance, ignoring case.</summary>
        private static int Distance(string a, string b)
        {
            int[] row = Enumerable.Range(0, b.Length + 1).ToArray();
            foreach (char letter in a)
            {
                int diagonal = row[0]++;
                for (int j = 1; j <= b.Length; j++)
                {
                    int replaced = diagonal + (char.ToLowerInvariant(letter) == char.ToLowerInvariant(b[j - 1]) ? 0 : 1);
                    diagonal = row[j];
                    row[j] = Math.Min(replaced, Math.Min(row[j], row[j - 1]) + 1);
                }
            }
            return row[b.Length];
        }
    }
}
