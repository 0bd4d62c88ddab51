using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Gai.Tests
{
    /// <summary>The scripted game of gai/testdata/recording, which every recorder must write alike.</summary>
    internal static class StoryTests
    {
        public static void TheStoryGivesTheStoredRecords()
        {
            Entry[] expected = Entry.Read(File.ReadAllBytes(Path.Combine(AppContext.BaseDirectory, "story.gairec")));
            Entry[] actual = Entry.Read(new Story().Play());
            for (int i = 0; i < Math.Min(expected.Length, actual.Length); i++)
            {
                Check.Equal($"record {i}: {Describe(expected[i])}", $"record {i}: {Describe(actual[i])}");
            }
            Check.Equal(expected.Length, actual.Length);
            Check.Equal("C#", actual[0].Json["runtime"].Text());
        }

        private static string Describe(Entry entry) =>
            $"{entry.Tag} {entry.Operand} {(entry.Tag < Tag.Segment ? BitConverter.ToString(entry.Body) : ValueOf(entry))}";

        /// <summary>A record's JSON in one spelling, less the name of the runtime.</summary>
        private static string ValueOf(Entry entry)
        {
            var json = (JsonObject)entry.Json.Value!;
            if (entry.Tag == Tag.Segment)
            {
                json["runtime"] = "";
            }
            if (entry.Tag == Tag.Profile)
            {
                json["text"] = JsonParser.Parse((string)json["text"]!, "text");
            }
            return JsonWriter.Write(SortKeys(json));
        }

        private static object? SortKeys(object? value)
        {
            if (value is not JsonObject json)
            {
                return value is List<object?> items ? items.Select(SortKeys) : value;
            }
            var sorted = new JsonObject();
            foreach (string key in json.Keys.OrderBy(key => key, StringComparer.Ordinal))
            {
                sorted[key] = SortKeys(json[key]);
            }
            return sorted;
        }

        private sealed class Story
        {
            // A recorder keeps a NaN's bits, and these are those of the stored one.
            private static readonly double StoredNaN = BitConverter.Int64BitsToDouble(0x7FF8000000000001);

            private readonly Field _script =
                Field.Parse(File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "story.json")), "story", 1 << 20);
            private readonly Dictionary<int, Brain> _brains = new Dictionary<int, Brain>();
            private readonly Squad _squad = new Squad();
            private Field? _step;
            private int _frame;

            public byte[] Play()
            {
                var output = new MemoryStream();
                Profile<int>[] profiles = _script["profiles"].Items().Select(Compile).ToArray();
                using (var recorder = new GumpRecorder(output))
                {
                    _squad.Record(recorder, "red");
                    Array.ForEach(_script["steps"].Items(), step => Take(step, recorder, profiles));
                }
                return output.ToArray();
            }

            private static MapShape ReadShape(Field shape)
            {
                double At(string key) => shape.Optional(key)?.Number() ?? 0;
                string? colour = shape.Optional("colour")?.Text(), label = shape.Optional("label")?.Text();
                return shape["kind"].Text() switch
                {
                    "box" => MapShape.Box(At("x"), At("y"), At("x2"), At("y2"), colour, label),
                    "line" => MapShape.Line(At("x"), At("y"), At("x2"), At("y2"), colour, label),
                    "ring" => MapShape.Ring(At("x"), At("y"), At("radius"), colour, label),
                    _ => MapShape.Disc(At("x"), At("y"), At("radius"), colour, label),
                };
            }

            private void Take(Field step, GumpRecorder recorder, Profile<int>[] profiles)
            {
                _step = step;
                string kind = step.Keys[0];
                int id = (int)(step[kind].Value as double? ?? step.Optional("id")?.Number() ?? -1);
                Action take = kind switch
                {
                    "join" => () => _squad.Join(id, _brains[id] = profiles[0].CreateBrain(id, Genome.Read(step["genome"]), (uint)id)),
                    "leave" => () => _squad.Leave(id),
                    "kill" => () => _squad.Kill(id),
                    "command" => () => _squad.Command = step[kind].Text(),
                    "halt" => _brains[id].Halt,
                    "ask" => _brains[id].RequestDecision,
                    "reload" => () => _brains[id].Reload(profiles[1]),
                    "place" => () => _brains[id].RecordPlace(step["x"].Number(), step["y"].Number()),
                    "note" when id >= 0 => () => _brains[id].RecordNote(step[kind].Text()),
                    "note" => () => recorder.Note(step[kind].Text()),
                    "layer" => () => recorder.Draw(step[kind].Text(), step["shapes"].Items().Select(ReadShape).ToArray()),
                    _ => () => Tick(step["ticks"].Count(), step["dt"].Number()),
                };
                take();
            }

            private void Tick(long count, double dt)
            {
                for (int i = 0; i < count; i++)
                {
                    _frame++;
                    try
                    {
                        _squad.Tick(dt);
                    }
                    catch (TimeoutException)
                    {
                        // The script asked for it.
                    }
                }
            }

            private Profile<int> Compile(Field profile)
            {
                var bindings = new Bindings<int>();
                List<string> sensors = _script["sensors"].Items().Select(name => name.Text()).ToList();
                List<string> verbs = _script["verbs"].Items().Select(name => name.Text()).ToList();
                sensors.ForEach(name => bindings.Sensor(name, id => Sense(id, name, sensors.IndexOf(name))));
                verbs.ForEach(name => bindings.Verb(name, (id, _) => Run(id, verbs.IndexOf(name))));
                return new Profile<int>(JsonWriter.Write(profile.Value), bindings);
            }

            private double Sense(int id, string name, int index)
            {
                int k = Roll(id, name, index);
                return name == "broken" && k == 0 ? StoredNaN : k / (index % 2 == 0 ? 64.0 : 61.0);
            }

            private Status Run(int id, int index)
            {
                int k = Roll(id, "verb", index);
                if (id == 1 && _step!.Optional("kills") is Field victim)
                {
                    _squad.Kill((int)victim.Count());
                }
                return k < 12 ? Status.Success : k > 56 ? Status.Failure : Status.Running;
            }

            private int Roll(int id, string name, int index) => id == 2 && _step!.Optional("throws")?.Text() == name
                ? throw new TimeoutException()
                : (_frame * (2 * index + 3) + id * 17) % 61;
        }
    }
}
