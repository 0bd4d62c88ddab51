#nullable enable

using System;

namespace Gai.Unity
{
    /// <summary>The base of a game's agent component, whose sensors and verbs receive the component itself.</summary>
    /// <typeparam name="TSelf">The deriving class.</typeparam>
    public abstract class GumpAgentBehaviour<TSelf> : GumpAgentBehaviour where TSelf : GumpAgentBehaviour<TSelf>
    {
        /// <summary>The sensors and verbs. Return one static instance, so that all agents share a compiled profile.</summary>
        protected abstract Bindings<TSelf> Bindings { get; }

        private TSelf Self => this as TSelf
            ?? throw new InvalidOperationException($"{GetType().Name} must derive from GumpAgentBehaviour<{GetType().Name}>.");

        private protected sealed override Brain CreateBrain(GumpTuning source, Genome genome, uint brainSalt) =>
            source.GetProfile(Bindings).CreateBrain(Self, genome, brainSalt);

        private protected sealed override Brain ResumeBrain(GumpTuning source, string save) =>
            source.GetProfile(Bindings).ResumeBrain(Self, save);
    }
}
