#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>What the agents of one recording share: its time, its segments, and the profiles and layers in them.</summary>
    internal sealed class Timeline
    {
        private readonly double _span;
        private readonly Dictionary<string, int> _profileNumbers = new Dictionary<string, int>();

        // Each layer that has shapes, with its record's text, in the order in which they came to have them.
        private readonly List<KeyValuePair<string, string>> _layers = new List<KeyValuePair<string, string>>();
        private double _segmentTime;
        private double _nextFlush = 1;
        private long? _dtBits;
        private int _openCalls;

        public Timeline(RecordWriter writer, double span)
        {
            Writer = writer;
            _span = span;
            StartSegment();
            writer.Flush();
        }

        public RecordWriter Writer { get; }

        public double Now { get; private set; }

        /// <summary>The time from which <see cref="Now"/> was last reached, at which a new agent starts.</summary>
        public double Before { get; private set; }

        /// <summary>How many segments have been started.</summary>
        public long Segment { get; private set; }

        /// <summary>Starts a segment if one is due. Call it before any record that may be outside a call.</summary>
        public void MakeRoom(bool beforeThink = false)
        {
            if (_openCalls == 0 && (Writer.IsSegmentFull || (beforeThink && Now >= _segmentTime + _span)))
            {
                StartSegment();
            }
        }

        /// <summary>Returns an agent's time after it acts for dt seconds.</summary>
        public double Advance(double time, double dt)
        {
            if (time + dt > Now)
            {
                Before = time;
                Now = time + dt;
            }
            return Now;
        }

        public void SetDt(double dt)
        {
            long bits = BitConverter.DoubleToInt64Bits(dt);
            if (_dtBits != bits)
            {
                _dtBits = bits;
                Writer.Record(Tag.Dt);
                Writer.Number(dt);
            }
        }

        public void OpenCall(Tag tag, int agent)
        {
            _openCalls++;
            Writer.Record(tag, agent);
        }

        public void CloseCall(Tag tag, int operand)
        {
            _openCalls--;
            Writer.Record(tag, operand);
            if (Now >= _nextFlush)
            {
                _nextFlush = Math.Floor(Now) + 1;
                Writer.Flush();
            }
        }

        /// <summary>Returns a profile's number in this segment, after writing the profile if the segment lacks it.</summary>
        public int NumberOf(RecordedProfile profile)
        {
            if (!_profileNumbers.TryGetValue(profile.Text, out int number))
            {
                number = _profileNumbers.Count;
                _profileNumbers.Add(profile.Text, number);
                Writer.Text(Tag.Profile, number, profile.ToJson());
            }
            return number;
        }

        public void Draw(string layer, MapShape[] shapes)
        {
            string text = JsonWriter.Write(new JsonObject { ["layer"] = layer, ["shapes"] = shapes.Select(shape => shape.Json) });
            MakeRoom();
            Writer.Text(Tag.Layer, 0, text);
            int index = _layers.FindIndex(entry => entry.Key == layer);
            if (index >= 0)
            {
                _layers.RemoveAt(index);
            }
            if (shapes.Length > 0)
            {
                _layers.Insert(index >= 0 ? index : _layers.Count, new KeyValuePair<string, string>(layer, text));
            }
        }

        private void StartSegment()
        {
            Segment++;
            _segmentTime = Now;
            _dtBits = null;
            _profileNumbers.Clear();
            Writer.StartSegment();
            Writer.Text(Tag.Segment, 0, JsonWriter.Write(new JsonObject { ["runtime"] = "C#", ["time"] = Now }));
            _layers.ForEach(layer => Writer.Text(Tag.Layer, 0, layer.Value));
        }
    }
}
