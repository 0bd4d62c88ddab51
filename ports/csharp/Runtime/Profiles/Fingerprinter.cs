#nullable enable

using System;
using System.Globalization;
using System.Linq;

namespace Gai
{
    /// <summary>Hashes a profile in the words of spec 3.5 and 11.5. In format 2, it refuses one with too many (spec 11.4).</summary>
    internal sealed class Fingerprinter
    {
        private const int MaxFormat2Length = 8 << 20;
        private const string HexDigits = "0123456789abcdef";

        private readonly Blueprint _blueprint;
        private uint _hash = Fnv1a.Empty;
        private int _length;

        private Fingerprinter(Blueprint blueprint) => _blueprint = blueprint;

        public static uint Of(Blueprint blueprint)
        {
            var writer = new Fingerprinter(blueprint);
            writer.Number(blueprint.Temperature).Number(blueprint.Cadence);
            foreach (GeneSpec gene in blueprint.Genes.Skip(GeneSpec.Core.Count))
            {
                writer.Word("gene").Word(gene.Id).Number(gene.Default);
            }
            for (int i = 0; i < blueprint.Signals.Length; i++)
            {
                writer.WriteSignal(blueprint.SignalNames[i], blueprint.Signals[i]);
            }
            for (int i = 0; i < blueprint.Actions.Length; i++)
            {
                writer.WriteAction(blueprint.ActionNames[i], blueprint.Actions[i]);
            }
            return writer._hash;
        }

        public static uint ShapeOf(Blueprint blueprint, ActionSpec action)
        {
            var writer = new Fingerprinter(blueprint);
            foreach (Node node in blueprint.TreeOf(action))
            {
                writer.WriteShape(node);
            }
            return writer._hash;
        }

        private Fingerprinter WriteShape(Node node)
        {
            Word(Node.Keys[(int)node.Kind]);
            return node.Kind switch
            {
                NodeKind.Verb => Word(_blueprint.VerbNames[node.Verb]),
                NodeKind.Sequence or NodeKind.Selector or NodeKind.Parallel => Count(node.Children.Length),
                NodeKind.Repeat => Flag(node.Amount != null),
                _ => this,
            };
        }

        private void WriteSignal(string name, SignalSpec signal)
        {
            Word("signal").Word(name).Word(_blueprint.SensorNames[signal.Sensor])
                .Number(signal.Base).Word(_blueprint.GeneIds[signal.Gene]).Number(signal.Gain);
            if (signal.Rise is double rise)
            {
                Word("rise").Number(rise);
            }
        }

        private void WriteAction(string name, ActionSpec action)
        {
            Word("action").Word(name).Word(_blueprint.GeneIds[action.Gene]).Each(action.Gate, WriteTest);
            Word(action.TargetSensor is int sensor ? _blueprint.SensorNames[sensor] : "-");
            WriteValue(action.Smell).WriteValue(action.Demand).WriteValue(action.Personal).WriteValue(action.Bias);
            Flag(action.Hold).Flag(action.DecideOnEnd);
            if (action.Cooldown != null)
            {
                Word("cools").WriteValue(action.Cooldown);
            }
            WriteNode(_blueprint.Nodes[action.Root]);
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

        private Fingerprinter WriteTest(Test test) => test.Source is AnyOf any
            ? Word("any").Each(any.Tests, WriteTest)
            : WriteSource(test.Source).WriteValue(test.Above).WriteValue(test.Below);

        private Fingerprinter WriteValue(Value? optional) => optional switch
        {
            null => Word("-"),
            { Source: Product product } => Word("product").Each(product.Factors, factor => WriteValue(factor)),
            { Source: Source source } value => WriteSource(source).Number(value.Scale).Number(value.Offset),
            Value constant => Number(constant.Offset),
        };

        private Fingerprinter WriteSource(Source source) =>
            source is Curve curve ? WriteCurve(curve) : Word(Source.Keys[(int)source.Kind]).Word(source.Name);

        private Fingerprinter WriteCurve(Curve curve)
        {
            WriteSource(curve.Input).Word("curve").Count(curve.Xs.Length);
            for (int i = 0; i < curve.Xs.Length; i++)
            {
                Number(curve.Xs[i]).Number(curve.Ys[i]);
            }
            return this;
        }

        /// <summary>Writes the count of the items, and then each.</summary>
        private Fingerprinter Each<T>(T[] items, Func<T, Fingerprinter> write)
        {
            Count(items.Length);
            Array.ForEach(items, item => write(item));
            return this;
        }

        private Fingerprinter Count(int count) => Word(count.ToString(CultureInfo.InvariantCulture));

        private Fingerprinter Number(double x)
        {
            long bits = x == 0 ? 0 : BitConverter.DoubleToInt64Bits(x);
            uint hash = _hash;
            for (int shift = 60; shift >= 0; shift -= 4)
            {
                hash = Fnv1a.Append(hash, HexDigits[(int)((bits >> shift) & 0xF)]);
            }
            return EndWord(hash, length: 16);
        }

        private Fingerprinter Flag(bool flag) => Word(flag ? "1" : "0");

        private Fingerprinter Word(string word) => EndWord(Fnv1a.Append(_hash, word), word.Length);

        private Fingerprinter EndWord(uint hash, int length)
        {
            _hash = Fnv1a.Append(hash, ' ');
            _length += length + 1;
            return _length <= MaxFormat2Length || _blueprint.Format == 1
                ? this
                : throw new GaiException("profile", "is too large once its named trees are expanded");
        }
    }
}
