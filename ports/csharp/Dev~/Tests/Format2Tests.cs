using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Gai.Tests
{
    /// <summary>The forms of format 2 profiles (spec 11.1 to 11.3, and 11.5).</summary>
    internal static class Format2Tests
    {
        private const string Ramp = "{'sensor': 'level', 'curve': [[0, 1], [2, 5], [4, -3]], 'scale': 2, 'offset': 1}";

        private const string Grenadier = @"{'format': 2, 'temperature': 0, 'cadence': 100, 'actions': [
            {'name': 'grenade', 'gene': 'greed', 'bias': 9, 'cooldown': 8, 'tree': {'verb': 'work'}},
            {'name': 'idle', 'gene': 'greed', 'decideOnEnd': true, 'tree': {'wait': 0}}]}";

        public static void ACurveJoinsItsPointsAndIsFlatBeyondThem()
        {
            double[] levels = { double.NegativeInfinity, -1, 0, 0.5, 2, 3, 4, 5, double.PositiveInfinity };
            double[] expected = { 3, 3, 3, 5, 11, 3, -5, -5, -5 };
            Check.True(expected.SequenceEqual(levels.Select(level => Evaluate(Ramp, level))), "each level gives its value");
        }

        public static void ACurveIsExactAtAPointThatItsLineMisses() =>
            Check.SameBits(0.1, Evaluate("{'sensor': 'level', 'curve': [[0, 1e9], [1, 0.1], [2, 7]]}", 1), "the middle point");

        public static void AProductMultipliesFromTheLeft()
        {
            Check.SameBits(0.006000000000000001, Evaluate("{'product': [0.1, 0.2, {'sensor': 'level'}]}", 0.3), "(0.1 * 0.2) * 0.3");
            Check.Equal(-22, Evaluate($"{{'product': [-2, {Ramp}]}}", 2));
            Check.Equal(double.NaN, Evaluate("{'product': [0, {'sensor': 'level'}]}", double.PositiveInfinity));
        }

        public static void AnAnyStopsAtTheFirstTestThatPasses()
        {
            Check.Equal("True 0", Gate("{'any': [{'gene': 'greed'}, {'sensor': 'level'}]}"));
            Check.Equal("True 1", Gate("{'any': [{'gene': 'greed', 'above': 1}, {'sensor': 'level', 'below': 1}]}"));
            Check.Equal("False 1", Gate("{'any': [{'gene': 'greed', 'above': 1}, {'sensor': 'level'}]}"));
        }

        public static void ASignalRisesByItsRiseAndFadesByItsBase()
        {
            var puppet = new Puppet(With("").Insert(1,
                "'signals': [{'name': 'heat', 'sensor': 'level', 'base': 10, 'rise': 1, 'gene': 'greed', 'gain': 0}],"));
            puppet.Level = 1;
            puppet.Brain.Tick(0.6);
            double risen = puppet.Brain.Signal("heat");
            Check.True(Math.Abs(risen - (1 - Math.Exp(-1))) < 1e-12, "it rose for one time constant");
            puppet.Level = 0;
            puppet.Brain.Tick(6);
            Check.True(Math.Abs(puppet.Brain.Signal("heat") - risen * Math.Exp(-1)) < 1e-12, "it faded for one time constant");
        }

        public static void AGrenadeIsNotPickedWhileItCools()
        {
            var puppet = new Puppet(Grenadier) { Work = _ => Status.Success };
            var thrownAt = new List<int>();
            for (int second = 1; second <= 20; second++)
            {
                puppet.Brain.Tick(1);
                if (puppet.Brain.Action == "grenade")
                {
                    thrownAt.Add(second);
                }
                Check.Equal(puppet.Brain.Action == "grenade", puppet.Brain.Explain()!.Actions[0].Open);
            }
            Check.Equal("1 10 19", string.Join(" ", thrownAt));
        }

        public static void OnlySuccessStartsACooldownAndAHaltDoesNotEndIt()
        {
            var puppet = new Puppet(Grenadier);
            foreach (Status result in new[] { Status.Running, Status.Failure, Status.Success })
            {
                puppet.Work = _ => result;
                puppet.Brain.Tick(1);
                Check.Equal("grenade", puppet.Brain.Action);
                puppet.Brain.Halt();
            }
            puppet.Brain.Tick(1);
            Check.Equal("idle", puppet.Brain.Action);
        }

        public static void TheFingerprintHasWordsOnlyForTheFormsThatAreUsed()
        {
            Check.Equal(Puppet.Compile(Puppet.Worker).Fingerprint, Puppet.Compile(With("")).Fingerprint);
            string profile = With(@", 'gate': {'any': [{'gene': 'chaos'}, {'signal': 'heat', 'below': 1}]},
                'cooldown': {'product': [-2, {'sensor': 'level', 'curve': [[0, 1], [2, 5]]}]}").Insert(1, @"'temperature': 1, 'cadence': 2,
                'signals': [{'name': 'heat', 'sensor': 'level', 'base': 4, 'rise': 3, 'gene': 'greed', 'gain': 0}],");
            string words = "#1 #2 signal heat level #4 greed #0 rise #3 action work greed 1 any 2 gene chaos #0 - signal heat - #1 "
                + "- #0 #0 #1 #1 0 0 cools product 2 #-2 sensor level curve 2 #0 #1 #2 #5 #1 #0 verb work 0";
            Check.Equal(Fnv1a.Hash(string.Concat(words.Split(' ').Select(word => Spell(word) + " "))), Puppet.Compile(profile).Fingerprint);
        }

        public static void Format1RefusesEachFormAndSaysWhy()
        {
            string signal = "'signals': [{'name': 'heat', 'sensor': 'level', 'base': 4, 'rise': 3, 'gene': 'greed', 'gain': 0}],";
            NeedsFormat2("profile", "trees", With("").Insert(1, "'trees': {},"));
            NeedsFormat2("signals[0]", "rise", With("").Insert(1, signal));
            NeedsFormat2("actions[0]", "cooldown", With(", 'cooldown': 1"));
            NeedsFormat2("actions[0].bias", "curve", With($", 'bias': {Ramp}"));
            NeedsFormat2("actions[0].bias", "product", With(", 'bias': {'product': [1, 2]}"));
            NeedsFormat2("actions[0].gate", "any", With(", 'gate': {'any': [{'gene': 'greed'}, {'gene': 'chaos'}]}"));
            NeedsFormat2("actions[0].tree", "use", With(", 'tree': {'use': 'fire'}"));
        }

        public static void BadFormsAreRefusedWithPlaceAndCause()
        {
            Puppet.Refuses("format: only formats 1 and 2 can be read", Puppet.Worker.Replace("1", "3"));
            Refused("cooldown: must be from 0 to 1000000000, not -1", "'cooldown': -1");
            Refused("bias.curve: must have from 2 to 32 items", "'bias': {'gene': 'greed', 'curve': [[0, 0]]}");
            Refused("bias.curve[1]: must have from 2 to 2 items", "'bias': {'gene': 'greed', 'curve': [[0, 0], [1]]}");
            Refused("bias.curve[1][0]: must be greater than the x before it", "'bias': {'gene': 'greed', 'curve': [[0, 0], [0, 1]]}");
            Refused("bias.product: must have from 2 to 8 items", "'bias': {'product': [1, 1, 1, 1, 1, 1, 1, 1, 1]}");
            Refused("bias: unknown key 'scale'", "'bias': {'product': [1, 1], 'scale': 2}");
            Refused("bias: must have exactly one of gene, sensor, signal, product", "'bias': {'product': [1, 1], 'gene': 'greed'}");
            Refused("bias.product[1]: one 'product' cannot hold another: put all the items in one list",
                "'bias': {'product': [1, {'product': [1, 1]}]}");
            Refused("gate.any[0]: one 'any' cannot hold another: put all the items in one list", "'gate': {'any': [{'any': []}, {}]}");
            Refused("gate: unknown key 'above'", "'gate': {'any': [], 'above': 0}");
            Refused("gate: unknown key 'curve'", "'gate': {'gene': 'greed', 'curve': [[0, 0], [1, 1]]}");
        }

        /// <summary>A format 2 profile whose one action has these further keys.</summary>
        private static string With(string keys) => $"{{'format': 2, 'actions': [{{'name': 'work', 'gene': 'greed'{keys}}}]}}";

        private static double Evaluate(string value, double level)
        {
            double? result = null;
            var puppet = new Puppet(With($", 'tree': {{'verb': 'work', 'args': [{value}]}}")) { Level = level };
            puppet.Work = call =>
            {
                result = call.Arg(0);
                return Status.Running;
            };
            puppet.Brain.Tick(1);
            return result!.Value;
        }

        /// <summary>Whether the gate opens, and how many times it reads the sensor, which is NaN so that reads are counted.</summary>
        private static string Gate(string gate)
        {
            var puppet = new Puppet(With($", 'gate': {gate}")) { Level = double.NaN };
            puppet.Brain.Tick(1);
            return $"{puppet.Brain.Action != null} {puppet.Brain.NanReadings}";
        }

        /// <summary>Spells #n as num(n) of spec 3.5.</summary>
        private static string Spell(string word) => word[0] == '#'
            ? BitConverter.DoubleToInt64Bits(int.Parse(word.Substring(1), CultureInfo.InvariantCulture))
                .ToString("x16", CultureInfo.InvariantCulture)
            : word;

        private static void NeedsFormat2(string place, string key, string profile) =>
            Puppet.Refuses($"{place}: unknown key '{key}'; it needs 'format': 2", profile.Replace("'format': 2", "'format': 1"));

        private static void Refused(string message, string keys) => Puppet.Refuses("actions[0]." + message, With(", " + keys));
    }
}
