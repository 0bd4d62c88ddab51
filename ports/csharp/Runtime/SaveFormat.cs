#nullable enable

namespace Gai
{
    /// <summary>What the saves of brains, squads and pools share (spec 8).</summary>
    internal static class SaveFormat
    {
        private const int MaxBytes = 256 << 20;

        public static JsonObject Start(string kind, int format = 1) => new JsonObject { ["format"] = format, ["kind"] = kind };

        /// <summary>Parses a save, and checks its format and kind.</summary>
        public static Field Open(string text, string kind, int newestFormat = 1)
        {
            Field save = Field.Parse(Require.NotNull(text, "save"), "save", MaxBytes);
            save.Format(newestFormat);
            string found = save["kind"].Text();
            return found == kind ? save : throw save["kind"].Refuse($"must be \"{kind}\", not {Names.Quote(found)}");
        }
    }
}
