#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Gai
{
    /// <summary>Reads strict JSON into null, bool, double, string, lists and <see cref="JsonObject"/>.</summary>
    internal sealed class JsonParser
    {
        private const int MaxDepth = 200;
        private const char ByteOrderMark = '\uFEFF';

        private readonly string _text;
        private readonly string _document;
        private int _at;

        private JsonParser(string text, string document)
        {
            _text = text;
            _document = document;
        }

        private bool AtEnd => _at == _text.Length;

        private char Next => AtEnd ? '\0' : _text[_at];

        /// <summary>Parses the text. Errors name the document and the line.</summary>
        public static object? Parse(string text, string document)
        {
            var parser = new JsonParser(text, document);
            parser.Take(ByteOrderMark);
            object? value = parser.ReadValue(0);
            parser.SkipSpace();
            return parser.AtEnd ? value : throw parser.Expected("the end of the text");
        }

        private object? ReadValue(int depth)
        {
            SkipSpace();
            return Next switch
            {
                '{' or '[' when depth == MaxDepth => throw Refuse($"is nested more than {MaxDepth} deep"),
                '{' => ReadObject(depth + 1),
                '[' => ReadList(depth + 1),
                '"' => ReadString(),
                't' => ReadWord("true", true),
                'f' => ReadWord("false", false),
                'n' => ReadWord("null", null),
                '-' or (>= '0' and <= '9') => ReadNumber(),
                _ => throw Expected("a value"),
            };
        }

        private JsonObject ReadObject(int depth)
        {
            var result = new JsonObject();
            for (bool more = Open('}'); more; more = Continue('}'))
            {
                SkipSpace();
                string key = Next == '"' ? ReadString() : throw Expected("a key in double quotes");
                if (result.Has(key))
                {
                    throw Refuse($"repeats the key {Names.Quote(key)}");
                }
                SkipSpace();
                result[key] = Take(':') ? ReadValue(depth) : throw Expected("a colon");
            }
            return result;
        }

        private List<object?> ReadList(int depth)
        {
            var result = new List<object?>();
            for (bool more = Open(']'); more; more = Continue(']'))
            {
                result.Add(ReadValue(depth));
            }
            return result;
        }

        /// <summary>Steps over an opening bracket, and tells whether an item follows.</summary>
        private bool Open(char closer)
        {
            _at++;
            SkipSpace();
            return !Take(closer);
        }

        /// <summary>Steps over what follows an item, and tells whether another follows.</summary>
        private bool Continue(char closer)
        {
            SkipSpace();
            return !Take(closer) && (Take(',') ? true : throw Expected($"a comma or {closer}"));
        }

        private string ReadString()
        {
            var result = new StringBuilder();
            _at++;
            while (!Take('"'))
            {
                if (Next < ' ')
                {
                    throw Expected("a closing quote");
                }
                result.Append(Take('\\') ? ReadEscape() : _text[_at++]);
            }
            return result.ToString();
        }

        private char ReadEscape()
        {
            if (Take('u'))
            {
                string hex = _text.Substring(_at, Math.Min(4, _text.Length - _at));
                _at += hex.Count(Uri.IsHexDigit) == 4 ? 4 : throw Expected("four hex digits");
                return (char)int.Parse(hex, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture);
            }
            int escape = "\"\\/bfnrt".IndexOf(Next);
            _at += escape >= 0 ? 1 : throw Expected("an escape");
            return "\"\\/\b\f\n\r\t"[escape];
        }

        private object? ReadWord(string word, object? value)
        {
            _at += string.CompareOrdinal(_text, _at, word, 0, word.Length) == 0 ? word.Length : throw Expected("a value");
            return value;
        }

        private double ReadNumber()
        {
            bool negative = Take('-');
            string whole = Take('0') ? "0" : ReadDigits();
            string fraction = Take('.') ? ReadDigits() : "";
            long exponent = Take('e') || Take('E') ? ReadExponent() : 0;
            double size = DoubleText.FromDecimal(whole + fraction, exponent - fraction.Length);
            return negative ? -size : size;
        }

        /// <summary>Reads an exponent, held to a size that no run of digits can make up for.</summary>
        private long ReadExponent()
        {
            bool negative = !Take('+') && Take('-');
            long size = ReadDigits().Aggregate(0L, (sum, digit) => Math.Min(sum * 10 + (digit - '0'), uint.MaxValue));
            return negative ? -size : size;
        }

        private string ReadDigits()
        {
            int start = _at;
            while (Next is >= '0' and <= '9')
            {
                _at++;
            }
            return _at > start ? _text.Substring(start, _at - start) : throw Expected("a digit");
        }

        private void SkipSpace()
        {
            while (Next is ' ' or '\t' or '\r' or '\n')
            {
                _at++;
            }
        }

        private bool Take(char wanted)
        {
            bool found = Next == wanted;
            _at += found ? 1 : 0;
            return found;
        }

        private GaiException Expected(string what) =>
            Refuse($"expected {what}, not {(AtEnd ? "the end of the text" : NextInWords())}");

        /// <summary>Gives the code of a character beyond ASCII too, as it may look like a quote, a minus or a space.</summary>
        private string NextInWords()
        {
            bool isPair = char.IsSurrogatePair(_text, _at);
            string found = _text.Substring(_at, isPair ? 2 : 1);
            return Next <= '~' ? Names.Quote(found) : $"U+{(isPair ? char.ConvertToUtf32(_text, _at) : Next):X4} \"{found}\"";
        }

        private GaiException Refuse(string cause) =>
            new GaiException($"{_document}, line {1 + _text.Take(_at).Count(c => c == '\n')}", cause);
    }
}
