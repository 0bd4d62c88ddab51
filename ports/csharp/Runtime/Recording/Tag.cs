#nullable enable

namespace Gai
{
    /// <summary>The kinds of record (docs/recording-format.md).</summary>
    internal enum Tag : uint
    {
        Dt = 1,
        Think,
        Act,
        Halt,
        End,
        Threw,
        Reading,
        ShortReading,
        Verb,
        Halted,
        Decision,
        Ask,
        Joined,
        Left,
        Died,
        Place,
        Order,
        Note,
        Segment,
        Profile,
        Save,
        Layer,
    }
}
