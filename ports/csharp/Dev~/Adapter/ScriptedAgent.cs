using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai.Adapter
{
    /// <summary>An agent of the scripted game (spec 9.4), which records what its brain does in a step.</summary>
    internal sealed class ScriptedAgent
    {
        private readonly List<string> _reads = new List<string>();
        private readonly List<JsonObject> _events = new List<JsonObject>();
        private Profile<ScriptedAgent> _profile;
        private Field? _script;
        private long _decisionsBefore;

        public ScriptedAgent(Profile<ScriptedAgent> profile, Genome genome, uint salt)
        {
            _profile = profile;
            Brain = profile.CreateBrain(this, genome, salt);
        }

        public ScriptedAgent(Profile<ScriptedAgent> profile, string save)
        {
            Contract.RequireFormatOf(JsonParser.Parse(save, "save"));
            _profile = profile;
            Brain = profile.ResumeBrain(this, save);
        }

        public Brain Brain { get; }

        /// <summary>Compiles a profile against the sensors and verbs that the request lists.</summary>
        public static Profile<ScriptedAgent> Compile(object? profile, Field request)
        {
            Contract.RequireFormatOf(profile);
            var bindings = new Bindings<ScriptedAgent>();
            foreach (string sensor in request["sensors"].Items().Select(name => name.Text()).Distinct())
            {
                bindings.Sensor(sensor, agent => agent.Read(sensor));
            }
            foreach (string verb in request["verbs"].Items().Select(name => name.Text()).Distinct())
            {
                bindings.Verb(verb, (agent, call) => agent.Run(verb, call), (agent, target) => agent.Halted(verb, target));
            }
            return new Profile<ScriptedAgent>(JsonWriter.Write(profile), bindings);
        }

        public void BeginStep(Field? script)
        {
            _script = script;
            _reads.Clear();
            _events.Clear();
            _decisionsBefore = Brain.Decisions;
        }

        public void Reload(Profile<ScriptedAgent> profile)
        {
            Brain.Reload(profile);
            _profile = profile;
        }

        public JsonObject TreeRecord() => new JsonObject
        {
            ["status"] = StatusText.Write(Brain.Status),
            ["reads"] = _reads.OrderBy(name => name, StringComparer.Ordinal).ToArray(),
            ["events"] = _events.ToArray(),
        };

        public JsonObject BrainRecord()
        {
            JsonObject record = TreeRecord();
            record["action"] = Brain.Action ?? "";
            record["target"] = Brain.Target;
            record["signals"] = _profile.Signals.Select(Brain.Signal).ToArray();
            record["nanReadings"] = Brain.NanReadings;
            if (Brain.Decisions != _decisionsBefore && Brain.Explain() is Explanation decision)
            {
                record["decision"] = new JsonObject { ["draw"] = decision.Draw, ["actions"] = decision.Actions.Select(ActionRecord) };
            }
            return record;
        }

        private static JsonObject ActionRecord(ActionExplanation action) => new JsonObject
        {
            ["open"] = action.Open,
            ["gene"] = action.Terms.Gene,
            ["order"] = action.Terms.Order,
            ["smell"] = action.Terms.Smell,
            ["demand"] = action.Terms.Demand,
            ["personal"] = action.Terms.Personal,
            ["bias"] = action.Terms.Bias,
            ["score"] = action.Terms.Score,
            ["probability"] = action.Probability,
        };

        private double Read(string sensor)
        {
            _reads.Add(sensor);
            bool isNan = _script != null && _script.ItemsOf("nan").Any(name => name.Text() == sensor);
            return isNan ? double.NaN : _script?.Optional("readings")?.Optional(sensor)?.Number() ?? 0;
        }

        private Status Run(string verb, VerbCall call)
        {
            var record = new JsonObject
            {
                ["verb"] = verb,
                ["target"] = call.Target,
                ["args"] = Enumerable.Range(0, call.ArgCount).Select(call.Arg).ToArray(),
                ["dt"] = call.DeltaTime,
                ["first"] = call.First,
            };
            if (call.First)
            {
                record["draw"] = call.Draw();
            }
            _events.Add(record);
            return _script?.Optional("results")?.Optional(verb) is Field result ? StatusText.Read(result) : Status.Running;
        }

        private void Halted(string verb, int target) => _events.Add(new JsonObject { ["halted"] = verb, ["target"] = target });
    }
}
