using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

namespace Gai.Tests
{
    /// <summary>One record of a recording, as docs/recording-format.md says to read it.</summary>
    internal sealed class Entry
    {
        private Entry(BinaryReader reader)
        {
            uint word = reader.ReadUInt32();
            Tag = (Tag)(word & 0xFF);
            Operand = (int)(word >> 8);
            Check.True(Tag is >= Tag.Dt and <= Tag.Layer, $"{Tag} is a tag");
            int length = Tag switch
            {
                Tag.Dt or Tag.Reading => 8,
                Tag.ShortReading => 4,
                Tag.Decision => 16 + 8 * Operand,
                Tag.Place => 16,
                >= Tag.Order => reader.ReadInt32(),
                _ => 0,
            };
            Body = reader.ReadBytes(length);
            Check.Equal(length, Body.Length);
            Check.True(reader.ReadBytes(-length & 3).All(padding => padding == 0), "the padding is zeros");
        }

        public Tag Tag { get; }

        public int Operand { get; }

        public byte[] Body { get; }

        public string Text => Encoding.UTF8.GetString(Body);

        public Field Json => new Field(JsonParser.Parse(Text, "record"), "record");

        public static Entry[] Read(byte[] recording)
        {
            using var reader = new BinaryReader(new MemoryStream(recording));
            Check.Equal("89-47-41-49-0D-0A-1A-0A-01-00-00-00", BitConverter.ToString(reader.ReadBytes(12)));
            var entries = new List<Entry>();
            while (reader.BaseStream.Position < recording.Length)
            {
                entries.Add(new Entry(reader));
            }
            return entries.ToArray();
        }

        /// <summary>What a ring holds.</summary>
        public static Entry[] Dump(GumpRecorder ring)
        {
            var output = new MemoryStream();
            ring.Dump(output);
            return Read(output.ToArray());
        }

        public static string Tags(IEnumerable<Entry> entries) => string.Join(" ", entries.Select(entry => entry.Tag));

        /// <summary>The agent, name and squad of each save.</summary>
        public static string Saves(IEnumerable<Entry> entries) => string.Join(", ",
            from entry in entries
            where entry.Tag == Tag.Save
            select $"{entry.Operand}:{entry.Json["name"].Text()}/{entry.Json["squad"].Text()}");

        public double Number(int index) => BitConverter.ToDouble(Body, 8 * index);
    }
}
