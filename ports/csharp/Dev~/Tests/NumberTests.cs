using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;

namespace Gai.Tests
{
    internal static class NumberTests
    {
        public static void HardTextsReadAsTheCompilerReadsThem()
        {
            var cases = new Dictionary<string, double>
            {
                ["0.03125"] = 0.03125,
                ["-0"] = -0.0,
                ["1E+23"] = 1e23,
                ["9007199254740993"] = 9007199254740992,
                ["9007199254740993." + new string('0', 2000) + "1"] = 9007199254740994,
                ["2.2250738585072011e-308"] = 2.2250738585072011e-308,
                ["2.4703282292062327e-324"] = 0,
                ["2.4703282292062328e-324"] = double.Epsilon,
                ["1.7976931348623158e308"] = double.MaxValue,
                ["1.7976931348623159e308"] = double.PositiveInfinity,
                ["9e309"] = double.PositiveInfinity,
                ["1e99999999999999999999"] = double.PositiveInfinity,
                ["1e-99999999999999999999"] = 0,
            };
            foreach (KeyValuePair<string, double> known in cases)
            {
                Check.SameBits(known.Value, Parse(known.Key), known.Key);
            }
        }

        public static void TiesGoToEvenAndNearTiesToTheNearer()
        {
            foreach (double value in RandomDoubles(1000))
            {
                // The midpoint between the value and the next double, as an exact decimal.
                long bits = BitConverter.DoubleToInt64Bits(value);
                int twos = (int)(bits >> 52) - 1076;
                BigInteger odd = 2 * ((bits & ((1L << 52) - 1)) | (1L << 52)) + 1;
                BigInteger digits = 10 * (twos < 0 ? odd * BigInteger.Pow(5, -twos) : odd << twos);
                foreach (int side in new[] { -1, 0, 1 })
                {
                    string text = FormattableString.Invariant($"{digits + side}e{Math.Min(twos, 0) - 1}");
                    long up = side == 0 ? bits & 1 : (side + 1) / 2;
                    Check.SameBits(BitConverter.Int64BitsToDouble(bits + up), Parse(text), text);
                }
            }
        }

        public static void EveryDoubleSurvivesText()
        {
            IEnumerable<double> powersOfTwo = Enumerable.Range(1, 2046).Select(n => BitConverter.Int64BitsToDouble((long)n << 52));
            foreach (double value in RandomDoubles(10000).Concat(powersOfTwo).Append(double.Epsilon).Append(double.MaxValue))
            {
                Check.SameBits(value, Parse(DoubleText.Format(value)), DoubleText.Format(value));
            }
        }

        public static void PlainNumbersAreWrittenPlainly() => Check.Equal(
            "[0.1,-2.5,1000,0.30000000000000004,0.000001,1e-7,1e24]",
            JsonWriter.Write(new[] { 0.1, -2.5, 1e3, 0.1 + 0.2, 1e-6, 1e-7, 1e24 }));

        /// <summary>On Mono, some of these texts are ones that <c>double.Parse</c> misreads.</summary>
        public static void ProfilesAndSavesDoNotRelyOnThePlatformsParser()
        {
            var stream = new RandomStream(7);
            double[] values = Enumerable.Range(0, 40000).Select(_ => stream.Draw() / 3).ToArray();
            double[] misread = values.Where(x => double.Parse(DoubleText.Format(x), CultureInfo.InvariantCulture) != x).ToArray();
            Check.True(misread.Length == 0 || Type.GetType("Mono.Runtime") != null, ".NET reads our text as we do");
            foreach (double value in misread.Concat(values.Take(10)))
            {
                string text = DoubleText.Format(value);
                Profile<Puppet> profile = Puppet.Compile(Puppet.Worker.Insert(1, $"'genes': [{{'id': 'x', 'default': {text}}}],"));
                Check.SameBits(value, profile.Genes[profile.Genes.Count - 1].Default, "profile " + text);
                string save = profile.CreateBrain(new Puppet(), Genome.Preset("grunt").With("greed", value)).Save();
                Check.SameBits(value, profile.ResumeBrain(new Puppet(), save).Gene("greed"), "save " + text);
            }
        }

        private static double Parse(string text) => (double)JsonParser.Parse(text, "number")!;

        /// <summary>Positive normal doubles of every size.</summary>
        private static IEnumerable<double> RandomDoubles(int count)
        {
            var stream = new RandomStream(1);
            long Below(long limit) => (long)(stream.Draw() * limit);
            return Enumerable.Range(0, count).Select(_ =>
                BitConverter.Int64BitsToDouble(((1 + Below(2046)) << 52) | (Below(1 << 26) << 26) | Below(1 << 26)));
        }
    }
}
