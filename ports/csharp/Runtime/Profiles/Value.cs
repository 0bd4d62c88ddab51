#nullable enable

namespace Gai
{
    /// <summary><c>source * scale + offset</c>; with no source, the constant <see cref="Offset"/> (spec 3.2).</summary>
    internal sealed class Value
    {
        public Value(Source? source, double scale, double offset)
        {
            Source = source;
            Scale = scale;
            Offset = offset;
        }

        public Source? Source { get; }

        public double Scale { get; }

        public double Offset { get; }

        public static Value Constant(double number) => new Value(null, 0, number);
    }

    /// <summary>Passes if its source is strictly between the bounds that it has (spec 3.2).</summary>
    internal sealed class Test
    {
        public Test(Source source, Value? above, Value? below)
        {
            Source = source;
            Above = above == null && below == null ? Value.Constant(0) : above;
            Below = below;
        }

        public Source Source { get; }

        public Value? Above { get; }

        public Value? Below { get; }
    }
}
