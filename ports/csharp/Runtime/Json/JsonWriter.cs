#nullable enable

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Gai
{
    /// <summary>Writes what <see cref="JsonParser"/> reads, and also integers, maps of numbers and any sequence.</summary>
    internal static class JsonWriter
    {
        public static string Write(object? value) => Append(new StringBuilder(), value).ToString();

        private static StringBuilder Append(StringBuilder json, object? value) => value switch
        {
            null => json.Append("null"),
            bool flag => json.Append(flag ? "true" : "false"),
            string text => AppendText(json, text),
            double number when double.IsInfinity(number) => json.Append(number > 0 ? "1e999" : "-1e999"),
            double number => json.Append(DoubleText.Format(number)),
            int or uint or long => json.Append(Convert.ToString(value, CultureInfo.InvariantCulture)),
            JsonObject map => AppendObject(json, map.Keys, key => map[key]),
            IReadOnlyDictionary<string, double> map => AppendObject(json, map.Keys, key => map[key]),
            IEnumerable items => AppendList(json, items),
            _ => throw new ArgumentException($"{value.GetType()} has no JSON form", nameof(value)),
        };

        private static StringBuilder AppendObject(StringBuilder json, IEnumerable<string> keys, Func<string, object?> get)
        {
            string separator = "";
            json.Append('{');
            foreach (string key in keys)
            {
                Append(AppendText(json.Append(separator), key).Append(':'), get(key));
                separator = ",";
            }
            return json.Append('}');
        }

        private static StringBuilder AppendList(StringBuilder json, IEnumerable items)
        {
            string separator = "";
            json.Append('[');
            foreach (object? item in items)
            {
                Append(json.Append(separator), item);
                separator = ",";
            }
            return json.Append(']');
        }

        /// <summary>Escapes all but printable ASCII, so that the text survives any encoding.</summary>
        private static StringBuilder AppendText(StringBuilder json, string text)
        {
            json.Append('"');
            foreach (char c in text)
            {
                _ = c switch
                {
                    '"' or '\\' => json.Append('\\').Append(c),
                    < ' ' or > '~' => json.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture)),
                    _ => json.Append(c),
                };
            }
            return json.Append('"');
        }
    }
}
