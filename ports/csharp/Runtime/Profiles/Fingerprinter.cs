#nullable enable

using System;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Gai
{
    /// <summary>Spells a profile out in the words of spec 3.5, and hashes them.</summary>
    internal sealed class Fingerprinter
    {
        private readonly StringBuilder _words = new StringBuilder();
        private readonly Blueprint _blueprint;

        private Fingerprinter(Blueprint blueprint) => _blueprint = blueprint;

        public static uint Of(Blueprint blueprint)
        {
            var writer = new Fingerprinter(blueprint);
            writer.Number(blueprint.Temperature).Number(blueprint.Cadence);
            foreach (GeneSpec gene in blueprint.Genes.Skip(GeneSpec.Core.Count))
            {
                writer.Word("gene").Word(gene.Id).Number(gene.Default);
            }
            for (int i = 0; i < blueprint.Signals.Count; i++)
            {
                writer.WriteSignal(blueprint.SignalNames[i], blueprint.Signals[i]);
            }
            for (int i = 0; i < blueprint.Actions.Count; i++)
            {
                writer.WriteAction(blueprint.ActionNames[i], blueprint.Actions[i]);
            }
            return Fnv1a.Hash(writer._words.ToString());
        }

        private void WriteSignal(string name, SignalSpec signal) =>
            Word("signal").Word(name).Word(_blueprint.SensorNames[signal.Sensor])
                .Number(signal.Base).Word(_blueprint.GeneIds[signal.Gene]).Number(signal.Gain);

        private void WriteAction(string name, ActionSpec action)
        {
            Word("action").Word(name).Word(_blueprint.GeneIds[action.Gene]).Each(action.Gate, WriteTest);
            Word(action.TargetSensor is int sensor ? _blueprint.SensorNames[sensor] : "-");
            WriteValue(action.Smell).WriteValue(action.Demand).WriteValue(action.Personal).WriteValue(action.Bias);
            Flag(action.Hold).Flag(action.DecideOnEnd).WriteNode(_blueprint.Nodes[action.Root]);
        }

        private Fingerprinter WriteNode(Node node)
        {
            Word(Node.Keys[(int)node.Kind]);
            return node.Kind switch
            {
                NodeKind.Verb => Word(_blueprint.VerbNames[node.Verb]).Each(node.Args, arg => WriteValue(arg)),
                NodeKind.Condition => WriteTest(node.Test!),
                NodeKind.Sequence or NodeKind.Selector => Flag(node.Reactive).Each(node.Children, WriteNode),
                NodeKind.Parallel => WriteValue(node.Amount).Each(node.Children, WriteNode),
                NodeKind.Inverter => WriteNode(node.Children[0]),
                NodeKind.Wait => WriteValue(node.Amount),
                _ => WriteValue(node.Amount).WriteNode(node.Children[0]),
            };
        }

        private Fingerprinter WriteTest(Test test) => WriteSource(test.Source).WriteValue(test.Above).WriteValue(test.Below);

        private Fingerprinter WriteValue(Value? optional) => optional switch
        {
            null => Word("-"),
            { Source: Source source } value => WriteSource(source).Number(value.Scale).Number(value.Offset),
            Value constant => Number(constant.Offset),
        };

        private Fingerprinter WriteSource(Source source) => Word(Source.Keys[(int)source.Kind]).Word(source.Name);

        /// <summary>Writes the count of the items, and then each.</summary>
        private Fingerprinter Each<T>(T[] items, Func<T, Fingerprinter> write)
        {
            Word(items.Length.ToString(CultureInfo.InvariantCulture));
            Array.ForEach(items, item => write(item));
            return this;
        }

        private Fingerprinter Number(double x) =>
            Word((x == 0 ? 0 : BitConverter.DoubleToInt64Bits(x)).ToString("x16", CultureInfo.InvariantCulture));

        private Fingerprinter Flag(bool flag) => Word(flag ? "1" : "0");

        private Fingerprinter Word(string word)
        {
            _words.Append(word).Append(' ');
            return this;
        }
    }
}
