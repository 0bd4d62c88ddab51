using System;
using System.Linq;

namespace Gai.Tests
{
    /// <summary>Named trees (spec 11.4).</summary>
    internal static class NamedTreeTests
    {
        private const string Work = "{'verb': 'work'}";

        public static void AUseStandsForACopyWithItsOwnCooldown()
        {
            const string Once = "{'cooldown': {'verb': 'work'}, 'seconds': 9}";
            var named = new Puppet(Profile($"'a': {{'use': 'b'}}, 'b': {Once}", "{'selector': [{'use': 'a'}, {'use': 'b'}]}"));
            var plain = new Puppet(Profile("", $"{{'selector': [{Once}, {Once}]}}"));
            named.Work = plain.Work = _ => Status.Success;
            for (int i = 0; i < 4; i++)
            {
                named.Brain.Tick(1);
                plain.Brain.Tick(1);
            }
            Check.Equal(2, named.Calls);
            Check.Equal(plain.Brain.Save(), named.Brain.Save());
        }

        public static void ABillionNodesAreRefusedWithoutBeingBuilt()
        {
            string trees = Chain(10, next => Sequence(10, next));
            Puppet.Refuses("trees.t5: is past the limit of 10000 nodes", Profile(trees, Work));
        }

        public static void CopiesOfALargeNodeMayFill8MiBOfFingerprint()
        {
            string value = $"{{'gene': 'greed', 'curve': [{string.Join(",", Enumerable.Range(0, 32).Select(x => $"[{x}, 0]"))}]}}";
            string trees = $"'big': {{'verb': 'work', 'args': [{string.Join(",", Enumerable.Repeat(value, 16))}]}}";
            // A value has 20 + 66 * 17 = 1142 characters and a node 13 + 16 * 1142 = 18285. So 458 nodes fit, with 14078 to spare.
            Check.Equal(1, Puppet.Compile(Profile(trees, Sequence(458, "{'use': 'big'}"))).Actions.Count);
            Puppet.Refuses("profile: is too large once its named trees are expanded", Profile(trees, Sequence(459, "{'use': 'big'}")));
        }

        public static void AChainOf256AliasesIsOneNode()
        {
            string profile = Profile(Chain(256, next => next), Sequence(9999, "{'use': 't0'}"));
            Check.Equal(Puppet.Compile(Profile("", Sequence(9999, Work))).Fingerprint, Puppet.Compile(profile).Fingerprint);
            Puppet.Refuses("trees: must have from 0 to 256 items", Profile(Chain(257, next => next), Work));
        }

        public static void DepthCountsExpandedNodes()
        {
            string deepest = Chain(64, Invert);
            Check.Equal(1, Puppet.Compile(Profile(deepest, "{'use': 't0'}")).Actions.Count);
            Puppet.Refuses("actions[0].tree.inverter: is deeper than 64 nodes", Profile(deepest, Invert("{'use': 't0'}")));
            Puppet.Refuses("trees.t0: is deeper than 64 nodes", Profile(Chain(65, Invert), Work));
            string tall = Chain(256, next => Enumerable.Range(0, 63).Aggregate(next, (inner, _) => Invert(inner)));
            Puppet.Refuses("trees.t253: is deeper than 64 nodes", Profile(tall, Work));
        }

        public static void OnlyCopiesInActionsCountTowardTheProfilesNodes()
        {
            string trees = $"'a': {Sequence(9999, Work)}, 'b': {{'use': 'a'}}";
            Check.Equal(1, Puppet.Compile(Profile(trees, "{'use': 'b'}")).Actions.Count);
            Puppet.Refuses("actions[0].tree.inverter: is past the limit of 10000 nodes", Profile(trees, Invert("{'use': 'b'}")));
        }

        public static void EvenAnUnusedTreeIsChecked()
        {
            Puppet.Refuses("trees.b: uses itself", Profile("'a': {'use': 'b'}, 'b': {'use': 'c'}, 'c': {'repeat': {'use': 'b'}}", Work));
            Puppet.Refuses("trees.a.use: unknown tree 'fir'; did you mean 'fire'?",
                Profile($"'a': {{'use': 'fir'}}, 'fire': {Work}", Work));
            Puppet.Refuses("trees.a: unknown key 'args'", Profile($"'a': {{'use': 'b', 'args': []}}, 'b': {Work}", Work));
            Check.Equal("trees", Check.Throws<GaiException>(() => Puppet.Compile(Profile($"'1st': {Work}", Work))).Place);
        }

        private static string Profile(string trees, string tree) =>
            $"{{'format': 2, 'trees': {{{trees}}}, 'actions': [{{'name': 'work', 'gene': 'greed', 'tree': {tree}}}]}}";

        /// <summary>Trees from t0 up. Each wraps a use of the next, and the last is a verb.</summary>
        private static string Chain(int count, Func<string, string> wrap) => string.Join(", ",
            Enumerable.Range(0, count).Select(i => $"'t{i}': " + (i == count - 1 ? Work : wrap($"{{'use': 't{i + 1}'}}"))));

        private static string Sequence(int count, string child) => $"{{'sequence': [{string.Join(",", Enumerable.Repeat(child, count))}]}}";

        private static string Invert(string child) => $"{{'inverter': {child}}}";
    }
}
