using System.Collections;

namespace Gai.Adapter
{
    /// <summary>The steps of the <c>brain</c> method.</summary>
    internal sealed class BrainScenario : IBrainsScenario
    {
        private readonly ScriptedAgent _agent;
        private readonly Field _request;

        public BrainScenario(Field request, string? save)
        {
            _request = request;
            Profile<ScriptedAgent> profile = ScriptedAgent.Compile(request["profile"].Value, request);
            _agent = save == null
                ? new ScriptedAgent(profile, Genome.Read(request["genome"]), KernelMethods.Salt(request))
                : new ScriptedAgent(profile, save);
        }

        public IEnumerable Dropped() => _agent.Brain.Dropped;

        public JsonObject Step(Field step)
        {
            Brain brain = _agent.Brain;
            _agent.BeginStep(step);
            Field? reload = step.Optional("reload");
            if (reload != null)
            {
                _agent.Reload(ScriptedAgent.Compile(reload.Value, _request));
            }
            brain.Order = step.Optional("order")?.Text() ?? brain.Order;
            if (step.FlagOf("halt"))
            {
                brain.Halt();
            }
            if (step.FlagOf("decide"))
            {
                brain.RequestDecision();
            }
            Advance(step.Optional("only")?.Text(), step["dt"].Number());
            JsonObject record = _agent.BrainRecord();
            if (reload != null)
            {
                record["dropped"] = brain.Dropped;
            }
            return record;
        }

        public string Save() => _agent.Brain.Save();

        private void Advance(string? only, double dt)
        {
            if (only != "act")
            {
                _agent.Brain.Think(dt);
            }
            if (only != "think")
            {
                _agent.Brain.Act(dt);
            }
        }
    }
}
