using System.Collections;
using System.Linq;

namespace Gai.Adapter
{
    /// <summary>A brain, squad or pool that runs the steps of a request.</summary>
    internal interface IScenario
    {
        /// <summary>Runs a step, and returns its entry in the trace.</summary>
        JsonObject Step(Field step);

        string Save();
    }

    /// <summary>A brain or a squad, whose resuming can drop things.</summary>
    internal interface IBrainsScenario : IScenario
    {
        /// <summary>A brain's list of what was dropped, or one such list for each member.</summary>
        IEnumerable Dropped();
    }

    /// <summary>The methods of spec 9.5, 9.6 and 11.8. Profiles and saves go through text, as a game's do.</summary>
    internal static class LoopMethods
    {
        public static JsonObject Profile(Field request) =>
            new JsonObject { ["fingerprint"] = ScriptedAgent.Compile(request["profile"].Value, request).Fingerprint };

        public static JsonObject Tree(Field request)
        {
            var action = new JsonObject { ["name"] = "root", ["gene"] = "chaos", ["tree"] = request["tree"].Value };
            var document = new JsonObject { ["format"] = Contract.Agreed, ["actions"] = new[] { action } };
            Profile<ScriptedAgent> profile = ScriptedAgent.Compile(document, request);
            ScriptedAgent[] agents = request["genomes"].Items().Select(genome => new ScriptedAgent(profile, Genome.Read(genome), 0)).ToArray();
            return new JsonObject { ["trace"] = request["steps"].Items().Select(step => TreeStep(agents, step)).ToArray() };
        }

        public static JsonObject Trace(string kind, Field request) => new JsonObject { ["trace"] = Run(Start(kind, request, null), request) };

        public static JsonObject Save(Field request)
        {
            IScenario scenario = Start(request["of"].Text(), request, null);
            Run(scenario, request);
            return new JsonObject { ["save"] = JsonParser.Parse(scenario.Save(), "save") };
        }

        public static JsonObject Resume(Field request)
        {
            IScenario scenario = Start(request["of"].Text(), request, JsonWriter.Write(request["save"].Value));
            var result = new JsonObject();
            if (request.FlagOf("listDropped") && scenario is IBrainsScenario brains)
            {
                result["dropped"] = brains.Dropped();
            }
            result["trace"] = Run(scenario, request);
            result["save"] = JsonParser.Parse(scenario.Save(), "save");
            return result;
        }

        private static IScenario Start(string kind, Field request, string? save) => kind switch
        {
            "brain" => new BrainScenario(request, save),
            "squad" => new SquadScenario(request, save),
            "pool" => new PoolScenario(request, save),
            _ => throw request["of"].Refuse("must be brain, squad or pool"),
        };

        private static JsonObject[] Run(IScenario scenario, Field request) => request["steps"].Items().Select(scenario.Step).ToArray();

        private static JsonObject TreeStep(ScriptedAgent[] agents, Field step)
        {
            Field index = step.Optional("agent") ?? new Field(0.0, "agent");
            ScriptedAgent agent = agents[index.Whole(0, agents.Length - 1)];
            agent.BeginStep(step);
            if (step.FlagOf("halt"))
            {
                agent.Brain.Halt();
            }
            agent.Brain.Tick(step["dt"].Number());
            return agent.TreeRecord();
        }
    }
}
