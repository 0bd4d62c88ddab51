using System;
using System.Linq;

namespace Gai.Tests
{
    internal static class AllocationTests
    {
        private const int Frames = 2000;

        // Every kind of node, value and test, with a decision on most ticks.
        internal const string Busy = @"{'format': 1, 'cadence': 0.03, 'temperature': 1,
            'signals': [{'name': 'heat', 'sensor': 'level', 'base': 0.1, 'gene': 'caution', 'gain': 1}],
            'actions': [
                {'name': 'work', 'gene': 'greed', 'target': 'level', 'gate': {'sensor': 'level', 'below': 0.9}, 'decideOnEnd': true},
                {'name': 'juggle', 'gene': 'chaos', 'smell': {'signal': 'heat'}, 'hold': true, 'tree': {'parallel': [
                    {'selector': [{'condition': {'sensor': 'level', 'above': {'gene': 'greed'}}}, {'verb': 'work'}], 'reactive': true},
                    {'sequence': [{'wait': 0.03}, {'cooldown': {'verb': 'work', 'args': [{'signal': 'heat'}]}, 'seconds': 0.1}]},
                    {'inverter': {'timeout': {'repeat': {'verb': 'work'}, 'times': 9}, 'seconds': 0.1}}], 'need': 2}}]}";

        // The same, with every form of format 2.
        internal static readonly string Busier = Busy
            .Replace("'format': 1", "'format': 2, 'trees': {'toil': {'verb': 'work'}}")
            .Replace("'base': 0.1", "'base': 0.1, 'rise': 0.09")
            .Replace("{'sensor': 'level', 'below': 0.9}", "{'any': [{'sensor': 'level', 'below': 0.9}, {'signal': 'heat', 'above': 0.8}]}")
            .Replace("'decideOnEnd': true", "'decideOnEnd': true, 'cooldown': {'product': [0.1, {'gene': 'greed'}]}")
            .Replace("'smell': {'signal': 'heat'}", "'smell': {'signal': 'heat', 'curve': [[0.2, 0], [0.5, 0.6], [0.7, 1]]}")
            .Replace("{'repeat': {'verb': 'work'}", "{'repeat': {'use': 'toil'}");

        private static object? s_garbage;

        public static void ASteadyTickAllocatesNothing() => Check.Equal(0, BytesForSquad(Busy, Toil));

        public static void ATickOfFormat2AllocatesNothing() => Check.Equal(0, BytesForSquad(Busier, Toil));

        public static void TheMeasureSeesAVerbThatAllocates()
        {
            long bytes = BytesForSquad(Busy, call =>
            {
                s_garbage = new object();
                return Toil(call);
            });
            Check.True(bytes >= Frames && s_garbage != null, $"{bytes} bytes is at least one for each frame");
        }

        /// <summary>The bytes that frames allocate, once as many have run to warm up.</summary>
        internal static long BytesFor(Action frame)
        {
            Repeat(frame);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Repeat(frame);
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        private static void Repeat(Action frame)
        {
            for (int i = 0; i < Frames; i++)
            {
                frame();
            }
        }

        internal static Status Toil(VerbCall call) => call.Draw() switch
        {
            < 0.6 => Status.Running,
            < 0.9 => Status.Success,
            _ => Status.Failure,
        };

        private static long BytesForSquad(string profile, Func<VerbCall, Status> work)
        {
            Puppet[] puppets = Enumerable.Range(0, 4).Select(i => new Puppet(profile, (uint)i) { Work = work }).ToArray();
            var squad = new Squad();
            Array.ForEach(puppets, puppet => squad.Join(squad.Members.Count, puppet.Brain));
            var noise = new RandomStream(1);
            long bytes = BytesFor(() =>
            {
                foreach (Puppet puppet in puppets)
                {
                    puppet.Level = puppet.Brain.Signal("heat") > 0.7 ? double.NaN : noise.Draw() * 1.2;
                }
                squad.Command = noise.Draw() < 0.1 ? "work" : null;
                squad.Tick(0.02);
            });
            Check.True(
                puppets.All(puppet => puppet.Halts > 100 && puppet.Brain.Decisions > 1000 && puppet.Brain.NanReadings > 0),
                "the frames halted verbs, decided and met NaN");
            return bytes;
        }
    }
}
