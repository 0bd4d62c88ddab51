#nullable enable

namespace Gai
{
    /// <summary>The game's sensors and verbs for one agent, by index. It hides the agent's type from a brain.</summary>
    internal interface IBoundAgent
    {
        double ReadSensor(int sensor);

        Status TickVerb(int verb, VerbCall call);

        void HaltVerb(int verb, int target);
    }
}
