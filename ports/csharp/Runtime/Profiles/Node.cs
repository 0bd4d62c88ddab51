#nullable enable

using System;

namespace Gai
{
    /// <summary>In the order of <see cref="Node.Keys"/>.</summary>
    internal enum NodeKind
    {
        Verb,
        Condition,
        Sequence,
        Selector,
        Parallel,
        Inverter,
        Repeat,
        Wait,
        Cooldown,
        Timeout,
    }

    /// <summary>A node of a shared tree (spec 3.3). An agent's state for it is in <see cref="TreeRunner"/>.</summary>
    internal sealed class Node
    {
        public const int MaxArgs = 16;

        public static readonly string[] Keys =
        {
            "verb", "condition", "sequence", "selector", "parallel", "inverter", "repeat", "wait", "cooldown", "timeout",
        };

        public NodeKind Kind;

        /// <summary>The node's index in <see cref="Blueprint.Nodes"/>, and in each agent's state.</summary>
        public int Slot;
        public Node? Parent;
        public Node[] Children = Array.Empty<Node>();
        public int Verb;
        public Value[] Args = Array.Empty<Value>();
        public Test? Test;
        public bool Reactive;

        /// <summary>The need, times or seconds of a node that has one.</summary>
        public Value? Amount;

        /// <summary>Set only on a <c>use</c> inside a named tree as written. A blueprint has no such node.</summary>
        public NamedTree? Uses;

        /// <summary>A copy that shares this node's values, test and list of children.</summary>
        public Node Copy() => (Node)MemberwiseClone();
    }
}
