#nullable enable

using System;

namespace Gai
{
    /// <summary>One agent's part of a recording. A brain never has two calls open, so this also holds the open call's check.</summary>
    internal sealed class Track
    {
        private const uint CheckFactor = 0x9E3779B1;
        private const double GatedScore = -1;

        private readonly Timeline _timeline;
        private readonly RecordWriter _writer;
        private readonly int _agent;
        private double _time;
        private uint _check;

        // What the agent's last save record had. The segment is 0 if there is none, or the game's code has thrown since.
        private long _savedSegment;
        private string _savedName = "";
        private string _savedSquad = "";

        public Track(GumpRecorder recorder, Timeline timeline, int agent, string name)
        {
            Recorder = recorder;
            Name = name;
            _timeline = timeline;
            _writer = timeline.Writer;
            _agent = agent;
            _time = timeline.Before;
        }

        public GumpRecorder Recorder { get; }

        public string Name { get; set; }

        /// <summary>Whether the agent's death has been recorded since it last thought.</summary>
        public bool IsDead { get; private set; }

        public void OpenThink(Brain brain, double dt)
        {
            _timeline.MakeRoom(beforeThink: true);
            if (_savedSegment != _timeline.Segment || _savedName != Name || _savedSquad != brain.RecordedSquadName)
            {
                Save(brain, reloaded: false);
            }
            IsDead = false;
            _timeline.SetDt(dt);
            Open(Tag.Think);
        }

        public void OpenAct(double dt)
        {
            _timeline.MakeRoom();
            _time = _timeline.Advance(_time, dt);
            _timeline.SetDt(dt);
            Open(Tag.Act);
        }

        public void OpenHalt()
        {
            _timeline.MakeRoom();
            Open(Tag.Halt);
        }

        public void End(Status status) => _timeline.CloseCall(Tag.End, (int)(_check >> 10) * 4 + (int)status);

        public void Threw()
        {
            _savedSegment = 0;
            _timeline.CloseCall(Tag.Threw, 0);
        }

        public void Fold(double number)
        {
            long bits = number == 0 || double.IsNaN(number) ? 0 : BitConverter.DoubleToInt64Bits(number);
            _check = unchecked((_check + (uint)bits + (uint)(bits >> 32)) * CheckFactor);
        }

        public void Fold(double[] numbers, int count)
        {
            for (int i = 0; i < count; i++)
            {
                Fold(numbers[i]);
            }
        }

        public void Reading(int sensor, double reading)
        {
            // Through the bits, since a runtime may keep a float in a wider register.
            int shortBits = BitConverter.SingleToInt32Bits((float)reading);
            if (BitConverter.Int32BitsToSingle(shortBits) == reading)
            {
                _writer.Record(Tag.ShortReading, sensor);
                _writer.Word(unchecked((uint)shortBits));
            }
            else
            {
                _writer.Record(Tag.Reading, sensor);
                _writer.Number(reading);
            }
        }

        public void Verb(int node, bool first, Status result) => _writer.Record(Tag.Verb, node * 8 + (first ? 4 : 0) + (int)result);

        public void Halted(int node) => _writer.Record(Tag.Halted, node);

        public void Decision(Intent intent, double draw, Softmax softmax)
        {
            _writer.Record(Tag.Decision, softmax.Scores.Length);
            _writer.Word(unchecked((uint)intent.Action));
            _writer.Word(unchecked((uint)intent.Target));
            _writer.Number(draw);
            for (int i = 0; i < softmax.Scores.Length; i++)
            {
                _writer.Number(softmax.Scores[i] ?? GatedScore);
                Fold(softmax.Probability(i));
            }
        }

        /// <summary>Writes a record that has only the agent.</summary>
        public void Mark(Tag tag)
        {
            _timeline.MakeRoom();
            _writer.Record(tag, _agent);
            IsDead |= tag == Tag.Died;
        }

        public void Place(double x, double y)
        {
            Mark(Tag.Place);
            _writer.Number(x);
            _writer.Number(y);
        }

        public void Text(Tag tag, string text)
        {
            _timeline.MakeRoom();
            _writer.Text(tag, _agent, text);
        }

        public void Reloaded(Brain brain)
        {
            _timeline.MakeRoom();
            Save(brain, reloaded: true);
        }

        private void Open(Tag tag)
        {
            _check = 0;
            _timeline.OpenCall(tag, _agent);
        }

        private void Save(Brain brain, bool reloaded)
        {
            _savedSegment = _timeline.Segment;
            _savedName = Name;
            _savedSquad = brain.RecordedSquadName;
            _writer.Text(Tag.Save, _agent, JsonWriter.Write(new JsonObject
            {
                ["name"] = _savedName,
                ["squad"] = _savedSquad,
                ["time"] = _time,
                ["profile"] = _timeline.NumberOf(brain.RecordedProfile),
                ["reloaded"] = reloaded,
                ["save"] = brain.ToJson(),
            }));
        }
    }
}
