#nullable enable

using System;
using System.Collections.Generic;

namespace Gai
{
    /// <summary>Reads values and tests (spec 3.2) against the names declared so far.</summary>
    internal sealed class ValueReader
    {
        private readonly IList<string>[] _namesByKind;

        public ValueReader(Blueprint blueprint) =>
            _namesByKind = new IList<string>[] { blueprint.GeneIds, blueprint.SensorNames, blueprint.SignalNames };

        /// <summary>Reads a value. The range binds only a constant.</summary>
        public Value Read(Field value, double low = -Require.Limit, double high = Require.Limit) => value.Value switch
        {
            double => Value.Constant(value.Number(low, high)),
            JsonObject => new Value(
                ReadSource(value, "scale", "offset"),
                value.Optional("scale")?.Number(-Require.Limit, Require.Limit) ?? 1,
                value.Optional("offset")?.Number(-Require.Limit, Require.Limit) ?? 0),
            _ => throw value.WrongType("a number or an object"),
        };

        public Value? ReadOptional(Field? value, double low = -Require.Limit, double high = Require.Limit) =>
            value == null ? null : Read(value, low, high);

        /// <summary>Reads a value whose constant must be whole.</summary>
        public Value? ReadOptionalWhole(Field? value, double low, double high) =>
            value?.Value is double ? Value.Constant(value.Whole(low, high)) : ReadOptional(value);

        public Test ReadTest(Field test) => new Test(
            ReadSource(test, "above", "below"), ReadOptional(test.Optional("above")), ReadOptional(test.Optional("below")));

        private Source ReadSource(Field owner, params string[] otherKeys)
        {
            string key = owner.Kind(Source.Keys, otherKeys);
            int kind = Array.IndexOf(Source.Keys, key);
            return new Source((SourceKind)kind, owner[key].IndexIn(_namesByKind[kind], key), owner[key].Text());
        }
    }
}
