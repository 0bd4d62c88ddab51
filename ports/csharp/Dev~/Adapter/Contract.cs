using System;

namespace Gai.Adapter
{
    /// <summary>The contract that the last <c>hello</c> agreed (spec 11.8), which is all that the port keeps between requests.</summary>
    internal static class Contract
    {
        private const int Newest = 2;

        public static int Agreed { get; private set; } = 1;

        public static void Agree(Field hello) => Agreed = (int)Math.Min(hello["contract"].Number(1, double.MaxValue), Newest);

        /// <summary>Refuses a profile or a brain's save of format 2 under contract 1. The library itself always reads both.</summary>
        public static void RequireFormatOf(object? document)
        {
            if (Agreed == 1 && document is JsonObject keys && keys.Has("format") && keys["format"] is 2.0)
            {
                throw new GaiException("format", "only format 1 can be read under contract 1");
            }
        }
    }
}
