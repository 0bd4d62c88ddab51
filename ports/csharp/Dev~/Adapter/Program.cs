using System;
using System.Globalization;
using System.IO;
using System.Text;

namespace Gai.Adapter
{
    /// <summary>Answers the port protocol (spec 9) on stdin and stdout.</summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            bool expectGerman = args.Length == 1 && args[0] == "--expect-german";
            if (args.Length > 0 && !expectGerman)
            {
                Console.Error.WriteLine("usage: Gai.Adapter [--expect-german]");
                return 2;
            }
            CultureInfo culture = CultureInfo.CurrentCulture;
            if (expectGerman && (culture.Name != "de-DE" || 0.5.ToString(culture) != "0,5"))
            {
                Console.Error.WriteLine($"The culture is \"{culture.Name}\" and writes {0.5}. Install ICU and set LC_ALL=de_DE.UTF-8.");
                return 2;
            }
            Serve();
            return 0;
        }

        private static void Serve()
        {
            var utf8 = new UTF8Encoding(encoderShouldEmitUTF8Identifier: false);
            using var input = new StreamReader(Console.OpenStandardInput(), utf8, false, 1 << 16);
            using var output = new StreamWriter(Console.OpenStandardOutput(), utf8, 1 << 16);
            while (input.ReadLine() is string line)
            {
                output.WriteLine(Protocol.Answer(line));
                output.Flush();
            }
        }
    }
}
