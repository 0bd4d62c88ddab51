#nullable enable

namespace Gai
{
    /// <summary>The first three are in the order of <see cref="Source.Keys"/>. Each of the others has a class.</summary>
    internal enum SourceKind
    {
        Gene,
        Sensor,
        Signal,
        Curve,
        Product,
        AnyOf,
    }

    /// <summary>
    /// The number that a value or test starts from: a gene, sensor or signal, or a subclass's result. The forms of
    /// format 2 (spec 11.2) are sources so that a profile without them does not pay for them.
    /// </summary>
    internal class Source
    {
        public static readonly string[] Keys = { "gene", "sensor", "signal" };

        public Source(SourceKind kind, int index, string name)
        {
            Kind = kind;
            Index = index;
            Name = name;
        }

        protected Source(SourceKind kind) : this(kind, -1, "")
        {
        }

        public SourceKind Kind { get; }

        public int Index { get; }

        public string Name { get; }
    }

    /// <summary>Another source, mapped by straight lines between points, and flat beyond the ends.</summary>
    internal sealed class Curve : Source
    {
        public Curve(Source input, double[] xs, double[] ys) : base(SourceKind.Curve)
        {
            Input = input;
            Xs = xs;
            Ys = ys;
        }

        public Source Input { get; }

        /// <summary>Each point's x, strictly rising.</summary>
        public double[] Xs { get; }

        public double[] Ys { get; }

        public double At(double x)
        {
            if (x <= Xs[0])
            {
                return Ys[0];
            }
            for (int i = 1; i < Xs.Length; i++)
            {
                if (x < Xs[i])
                {
                    return Ys[i - 1] + (Ys[i] - Ys[i - 1]) * ((x - Xs[i - 1]) / (Xs[i] - Xs[i - 1]));
                }
            }
            return Ys[Ys.Length - 1];
        }
    }

    /// <summary>Values multiplied from left to right.</summary>
    internal sealed class Product : Source
    {
        public Product(Value[] factors) : base(SourceKind.Product) => Factors = factors;

        public Value[] Factors { get; }
    }

    /// <summary>1 if one of its tests passes, and otherwise 0.</summary>
    internal sealed class AnyOf : Source
    {
        public AnyOf(Test[] tests) : base(SourceKind.AnyOf) => Tests = tests;

        public Test[] Tests { get; }
    }
}
