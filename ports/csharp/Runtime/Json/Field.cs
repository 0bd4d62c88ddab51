#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Gai
{
    /// <summary>A JSON value and its place in a document. Each reader refuses a wrong type or range.</summary>
    internal sealed class Field
    {
        private const double MaxCount = 1e15;

        private readonly Field? _parent;
        private readonly string? _key;
        private readonly int _index;

        public Field(object? value, string document) : this(value, null, document, 0)
        {
        }

        private Field(object? value, Field? parent, string? key, int index)
        {
            Value = value;
            _parent = parent;
            _key = key;
            _index = index;
        }

        public object? Value { get; }

        /// <summary>The path to the value. Only the root's has the document's name.</summary>
        public string Place => _key == null ? $"{_parent!.Place}[{_index}]"
            : _parent?._parent == null ? _key
            : $"{_parent.Place}.{_key}";

        public IReadOnlyList<string> Keys => AsObject.Keys;

        private JsonObject AsObject => Value as JsonObject ?? throw WrongType("an object");

        /// <summary>The value of a required key.</summary>
        public Field this[string key] => Optional(key) ?? throw new Field(null, this, key, 0).Refuse("is missing");

        public static Field Parse(string text, string document, int maxBytes) =>
            text.Length > maxBytes || Encoding.UTF8.GetByteCount(text) > maxBytes
                ? throw new GaiException(document, $"is larger than {maxBytes >> 20} MiB")
                : new Field(JsonParser.Parse(text, document), document);

        public Field? Optional(string key) => AsObject.Has(key) ? new Field(AsObject[key], this, key, 0) : null;

        public void AllowKeys(params string[] allowed)
        {
            string? unknown = Keys.FirstOrDefault(key => Array.IndexOf(allowed, key) < 0);
            if (unknown != null)
            {
                throw Refuse(Names.Unknown("key", unknown, allowed));
            }
        }

        /// <summary>The one key of <paramref name="kinds"/> that this object has.</summary>
        public string Kind(string[] kinds, params string[] otherKeys)
        {
            AllowKeys(kinds.Concat(otherKeys).ToArray());
            string[] found = kinds.Where(AsObject.Has).ToArray();
            return found.Length == 1 ? found[0] : throw Refuse($"must have exactly one of {string.Join(", ", kinds)}");
        }

        /// <summary>The document's format, of a kind whose newest is 1 or 2.</summary>
        public int Format(int newest)
        {
            double format = this["format"].Number();
            return format == 1 || format == newest
                ? (int)format
                : throw this["format"].Refuse(newest == 1 ? "only format 1 can be read" : "only formats 1 and 2 can be read");
        }

        public Field[] Items(int min = 0, int max = int.MaxValue)
        {
            List<object?> items = Value as List<object?> ?? throw WrongType("a list");
            return items.Count >= min && items.Count <= max
                ? items.Select((item, i) => new Field(item, this, null, i)).ToArray()
                : throw Refuse($"must have from {min} to {max} items");
        }

        /// <summary>The items of a list that may be left out.</summary>
        public Field[] ItemsOf(string key, int max = int.MaxValue) => Optional(key)?.Items(0, max) ?? Array.Empty<Field>();

        public bool Flag() => Value as bool? ?? throw WrongType("true or false");

        /// <summary>A flag that is false if left out.</summary>
        public bool FlagOf(string key) => Optional(key)?.Flag() ?? false;

        public string Text() => Value as string ?? throw WrongType("text");

        public string Name() => Names.IsName(Text()) ? Text() : throw Refuse(Names.NotAName(Text()));

        /// <summary>The position of this text among the known names of its kind.</summary>
        public int IndexIn(IList<string> known, string kind)
        {
            int index = known.IndexOf(Text());
            return index >= 0 ? index : throw Refuse(Names.Unknown(kind, Text(), known));
        }

        public double Number() => Value as double? ?? throw WrongType("a number");

        public double Number(double low, double high)
        {
            double number = Number();
            return number >= low && number <= high ? number : throw Refuse(Require.RangeCause(number, low, high));
        }

        public long Whole(double low, double high)
        {
            double number = Number();
            return number >= low && number <= high && number == Math.Floor(number)
                ? (long)number
                : throw Refuse(Require.RangeCause(number, low, high, "a whole number "));
        }

        public long Count(double low = 0) => Whole(low, MaxCount);

        public uint UInt32() => (uint)Whole(0, uint.MaxValue);

        /// <summary>An object that maps names to numbers, in id order.</summary>
        public SortedList<string, double> NumberMap(double low, double high)
        {
            var map = new SortedList<string, double>(StringComparer.Ordinal);
            foreach (string key in Keys.OrderBy(key => key, StringComparer.Ordinal))
            {
                map[key] = Names.IsName(key) ? this[key].Number(low, high) : throw Refuse(Names.NotAName(key));
            }
            return map;
        }

        public GaiException Refuse(string cause) => new GaiException(Place, cause);

        public GaiException WrongType(string wanted) => Refuse($"must be {wanted}, not " + Value switch
        {
            double => "a number",
            string text => "the text " + Names.Quote(text),
            JsonObject => "an object",
            List<object?> => "a list",
            _ => JsonWriter.Write(Value),
        });
    }
}
