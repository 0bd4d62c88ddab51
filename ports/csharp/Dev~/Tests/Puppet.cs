using System;

namespace Gai.Tests
{
    /// <summary>An agent with one sensor, <c>level</c>, and one verb, <c>work</c>, which a test controls.</summary>
    internal sealed class Puppet
    {
        public const string Worker = "{'format': 1, 'actions': [{'name': 'work', 'gene': 'greed'}]}";

        public static readonly Bindings<Puppet> Bindings = new Bindings<Puppet>()
            .Sensor("level", puppet => puppet.Level)
            .Verb("work", (puppet, call) => puppet.Run(call), (puppet, _) => puppet.Halts++);

        public Puppet(string profile = Worker, uint salt = 0) => Brain = Compile(profile).CreateBrain(this, Genome.Preset("grunt"), salt);

        public Brain Brain { get; }

        public double Level { get; set; }

        public Func<VerbCall, Status> Work { get; set; } = _ => Status.Running;

        public int Calls { get; private set; }

        public int Halts { get; private set; }

        /// <summary>JSON from text that has single quotes for double ones.</summary>
        public static string Json(string text) => text.Replace('\'', '"');

        public static Profile<Puppet> Compile(string profile) => new Profile<Puppet>(Json(profile), Bindings);

        public static void Refuses(string message, string profile) => Check.Refused(Json(message), () => Compile(profile));

        private Status Run(VerbCall call)
        {
            Calls++;
            return Work(call);
        }
    }
}
