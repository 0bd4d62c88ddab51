using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;

namespace Gai.Bench
{
    /// <summary>
    /// The C# side of the benchmarks. Like internal/bench/peers/serve.js, it answers a count with the seconds of so many
    /// frames, and "checksum" with that.
    /// </summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            if (args.Length != 2)
            {
                Console.Error.WriteLine("usage: Gai.Bench AGENTS PROFILE");
                return 2;
            }
            var world = new World(File.ReadAllText(args[1]), ParseCount(args[0]));
            GC.Collect(); // so that no frame pays for the set-up's garbage
            for (string? line = Console.ReadLine(); line != null; line = Console.ReadLine())
            {
                object reply = line == "checksum" ? world.Checksum() : Time(world, ParseCount(line));
                Console.WriteLine(JsonWriter.Write(reply));
            }
            return 0;
        }

        private static int ParseCount(string text) => int.Parse(text, CultureInfo.InvariantCulture);

        private static double[] Time(World world, int frames)
        {
            var seconds = new double[frames];
            for (int i = 0; i < frames; i++)
            {
                long began = Stopwatch.GetTimestamp();
                world.PlayFrame();
                seconds[i] = (double)(Stopwatch.GetTimestamp() - began) / Stopwatch.Frequency;
            }
            return seconds;
        }
    }
}
