using System;
using System.Linq;
using System.Reflection;

namespace Gai.Tests
{
    /// <summary>Runs every public method of every class whose name ends in Tests, or with --record FOLDER writes recordings.</summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            if (args.Length == 2 && args[0] == "--record")
            {
                RandomGame.WriteRecordings(args[1]);
                return 0;
            }
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                ((Action)test.CreateDelegate(typeof(Action)))();
                return true;
            }
            catch (Exception error)
            {
                Console.WriteLine($"FAIL {test.DeclaringType!.Name}.{test.Name}: {error}");
                return false;
            }
        }
    }
}
