namespace Gai.Adapter
{
    /// <summary>The steps of the <c>brain</c> method.</summary>
    internal sealed class BrainScenario : IScenario
    {
        private readonly ScriptedAgent _agent;

        public BrainScenario(Field request, string? save)
        {
            Profile<ScriptedAgent> profile = ScriptedAgent.Compile(request["profile"].Value, request);
            _agent = save == null
                ? new ScriptedAgent(profile, Genome.Read(request["genome"]), KernelMethods.Salt(request))
                : new ScriptedAgent(profile, save);
        }

        public JsonObject Step(Field step)
        {
            Brain brain = _agent.Brain;
            _agent.BeginStep(step);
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
            return _agent.BrainRecord();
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
