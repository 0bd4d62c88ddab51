#nullable enable

namespace Gai
{
    /// <summary>A Mulberry32 generator (spec 2.3).</summary>
    internal sealed class RandomStream
    {
        public RandomStream(uint seed) => State = seed;

        public uint State { get; set; }

        /// <summary>The next number in [0, 1).</summary>
        public double Draw()
        {
            unchecked
            {
                State += 0x6D2B79F5;
                uint t = State;
                t = (t ^ (t >> 15)) * (t | 1);
                t ^= t + (t ^ (t >> 7)) * (t | 61);
                return (t ^ (t >> 14)) / 4294967296.0;
            }
        }
    }
}
