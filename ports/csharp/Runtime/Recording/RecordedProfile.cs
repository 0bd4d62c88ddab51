#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>What a recording holds of a profile: its text, and the sensors and verbs that it names.</summary>
    internal sealed class RecordedProfile
    {
        private readonly string[] _sensors;
        private readonly string[] _verbs;

        public RecordedProfile(string text, string[] boundSensors, IEnumerable<string> sensors, IEnumerable<string> verbs)
        {
            Text = text;
            _sensors = sensors.OrderBy(name => name, StringComparer.Ordinal).ToArray();
            _verbs = verbs.OrderBy(name => name, StringComparer.Ordinal).ToArray();
            SensorNumbers = Array.ConvertAll(boundSensors, name => Array.BinarySearch(_sensors, name, StringComparer.Ordinal));
        }

        public string Text { get; }

        /// <summary>Each bound sensor's number in a recording. It is negative if the profile does not name that sensor.</summary>
        public int[] SensorNumbers { get; }

        public string ToJson() => JsonWriter.Write(new JsonObject { ["text"] = Text, ["sensors"] = _sensors, ["verbs"] = _verbs });
    }
}
