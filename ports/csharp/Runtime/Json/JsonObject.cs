#nullable enable

using System.Collections.Generic;

namespace Gai
{
    /// <summary>A JSON object, which keeps its keys in the order in which they were set.</summary>
    internal sealed class JsonObject
    {
        private readonly List<string> _keys = new List<string>();
        private readonly Dictionary<string, object?> _values = new Dictionary<string, object?>();

        public IReadOnlyList<string> Keys => _keys;

        public object? this[string key]
        {
            get => _values[key];
            set
            {
                if (!Has(key))
                {
                    _keys.Add(key);
                }
                _values[key] = value;
            }
        }

        public bool Has(string key) => _values.ContainsKey(key);
    }
}
