using System;

namespace Gai.Tests
{
    /// <summary>The rules about text and the messages, which the port protocol does not test.</summary>
    internal static class ProfileTests
    {
        public static void AByteOrderMarkAndCrlfMakeNoDifference() => Check.Equal(
            Puppet.Compile(Puppet.Worker).Fingerprint,
            Puppet.Compile("\uFEFF" + Puppet.Worker.Replace(" ", "\r\n\t") + "\r\n").Fingerprint);

        public static void BadTextIsRefusedWithItsLine()
        {
            Refused("profile, line 1: expected a value, not the end of the text", "");
            Refused("profile, line 2: repeats the key 'format'", "{'format': 1,\r\n'format': 1}");
            Refused("profile, line 3: expected a key in double quotes, not '}'", "{\n'format': 1,\n}");
            Refused("profile, line 1: expected a comma or }, not '1'", "{'format': 01}");
            Refused("profile, line 1: expected a digit, not '}'", "{'format': 1.}");
            Refused("profile, line 1: expected the end of the text, not 'x'", "{} x");
            Refused("profile, line 1: expected a value, not U+2212 '\u2212'", "[\u22121]");
            Refused("profile, line 1: expected an escape, not 'q'", "'\\q'");
            Refused("profile, line 1: expected four hex digits, not '1'", "'\\u12'");
        }

        public static void EveryTruncationIsRefused()
        {
            string whole = Puppet.Worker.Insert(1, "'name': 'a\\u00e9\\n', 'cadence': 1.5e-1, 'genes': [],");
            Check.Equal("work", Puppet.Compile(whole).Actions[0]);
            for (int length = 0; length < whole.Length; length++)
            {
                Check.Equal("profile, line 1", Check.Throws<GaiException>(() => Puppet.Compile(whole.Substring(0, length))).Place);
            }
        }

        public static void SizeAndDepthAreLimited()
        {
            Check.Equal(1, Puppet.Compile(Puppet.Worker.PadRight(1 << 20)).Actions.Count);
            Refused("profile: is larger than 1 MiB", Puppet.Worker.PadRight((1 << 20) + 1));
            Refused("profile: is larger than 1 MiB", Puppet.Worker.Insert(1, $"'name': '{new string('é', 1 << 19)}',"));
            Refused("profile: must be an object, not a list", new string('[', 200) + new string(']', 200));
            Refused("profile, line 1: is nested more than 200 deep", new string('[', 201) + new string(']', 201));
        }

        public static void ErrorsNameThePlaceAndTheCause()
        {
            Refused("actions[0].gene: unknown gene 'agression'; did you mean 'aggression'?", Puppet.Worker.Replace("greed", "agression"));
            Refused("actions[0].name: unknown verb 'sing'", Puppet.Worker.Replace("work", "sing"));
            Refused("profile: unknown key 'Cadence'; did you mean 'cadence'?", Puppet.Worker.Insert(1, "'Cadence': 1,"));
            Refused("cadence: must be from 0 to 1000000000, not -0.5", Puppet.Worker.Insert(1, "'cadence': -0.5,"));
            Refused("actions[0].tree.seconds: is missing", Puppet.Worker.Replace("}]", ", 'tree': {'timeout': {'wait': 1}}}]"));
        }

        public static void BadBindingsAreRefused()
        {
            Bindings<Puppet> bindings = new Bindings<Puppet>().Sensor("a", _ => 0);
            Check.Refused("sensor: \"a\" is already taken", () => bindings.Sensor("a", _ => 1));
            Check.Equal("verb", Check.Throws<GaiException>(() => bindings.Verb("a\n", (_, _) => Status.Success)).Place);
            Check.Equal("read", Check.Throws<ArgumentNullException>(() => bindings.Sensor("b", null!)).ParamName);
            Check.Equal("a", string.Join(" ", bindings.SensorNames));
        }

        private static void Refused(string message, string profile) => Puppet.Refuses(message, profile);
    }
}
