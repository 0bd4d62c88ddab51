#nullable enable

using System;
using System.Linq;

namespace Gai
{
    /// <summary>Reads values and tests (spec 3.2 and 11.2) against the names declared so far.</summary>
    internal sealed class ValueReader
    {
        private const int MaxPoints = 32;
        private const int MaxFactors = 8;
        private const int MaxAnyTests = 16;

        private static readonly string[] ValueKeys = { "scale", "offset" };
        private static readonly string[] TestKeys = { "above", "below" };

        private readonly Blueprint _blueprint;
        private readonly int _format;

        public ValueReader(Blueprint blueprint)
        {
            _blueprint = blueprint;
            _format = blueprint.Format;
        }

        /// <summary>Reads a value. The range binds only a constant.</summary>
        public Value Read(Field value, double low = -Require.Limit, double high = Require.Limit) => value.Value switch
        {
            double => Value.Constant(value.Number(low, high)),
            JsonObject => ReadObject(value),
            _ => throw value.WrongType("a number or an object"),
        };

        public Value? ReadOptional(Field? value, double low = -Require.Limit, double high = Require.Limit) =>
            value == null ? null : Read(value, low, high);

        /// <summary>Reads a value whose constant must be whole.</summary>
        public Value? ReadOptionalWhole(Field? value, double low, double high) =>
            value?.Value is double ? Value.Constant(value.Whole(low, high)) : ReadOptional(value);

        public Test ReadTest(Field test)
        {
            string key = test.Kind(ProfileFormat.Keys(_format, test, Source.Keys, "any"), TestKeys);
            return key == "any"
                ? new Test(new AnyOf(PartsOf(test, key, MaxAnyTests).Select(ReadTest).ToArray()), null, null)
                : new Test(ReadSource(test, key), ReadOptional(test.Optional("above")), ReadOptional(test.Optional("below")));
        }

        /// <summary>The list of a product or an any, which has no other key and does not hold another of its kind.</summary>
        private static Field[] PartsOf(Field owner, string key, int max)
        {
            owner.AllowKeys(key);
            Field[] parts = owner[key].Items(2, max);
            Field? nested = parts.FirstOrDefault(part => part.Value is JsonObject inner && inner.Has(key));
            return nested == null ? parts : throw nested.Refuse($"one \"{key}\" cannot hold another: put all the items in one list");
        }

        private static Curve ReadCurve(Source input, Field curve)
        {
            Field[] points = curve.Items(2, MaxPoints);
            var xs = new double[points.Length];
            var ys = new double[points.Length];
            for (int i = 0; i < points.Length; i++)
            {
                Field[] point = points[i].Items(2, 2);
                xs[i] = point[0].Number(-Require.Limit, Require.Limit);
                if (i > 0 && xs[i] <= xs[i - 1])
                {
                    throw point[0].Refuse("must be greater than the x before it");
                }
                ys[i] = point[1].Number(-Require.Limit, Require.Limit);
            }
            return new Curve(input, xs, ys);
        }

        private Value ReadObject(Field value)
        {
            string[] kinds = ProfileFormat.Keys(_format, value, Source.Keys, "product");
            string key = value.Kind(kinds, ProfileFormat.Keys(_format, value, ValueKeys, "curve"));
            if (key == "product")
            {
                return new Value(new Product(PartsOf(value, key, MaxFactors).Select(factor => Read(factor)).ToArray()), 1, 0);
            }
            Source source = ReadSource(value, key);
            return new Value(
                value.Optional("curve") is Field curve ? ReadCurve(source, curve) : source,
                value.Optional("scale")?.Number(-Require.Limit, Require.Limit) ?? 1,
                value.Optional("offset")?.Number(-Require.Limit, Require.Limit) ?? 0);
        }

        private Source ReadSource(Field owner, string key)
        {
            var kind = (SourceKind)Array.IndexOf(Source.Keys, key);
            int index = kind == SourceKind.Sensor
                ? _blueprint.ResolveSensor(owner[key])
                : owner[key].IndexIn(kind == SourceKind.Gene ? _blueprint.GeneIds : _blueprint.SignalNames, key);
            return new Source(kind, index, owner[key].Text());
        }
    }
}
