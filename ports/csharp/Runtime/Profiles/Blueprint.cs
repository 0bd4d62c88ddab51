#nullable enable

using System;
using System.Collections.Generic;

namespace Gai
{
    /// <summary>A profile with every name resolved to an index. Only the readers write to it.</summary>
    internal sealed class Blueprint
    {
        public int Format;
        public double Temperature;
        public double Cadence;
        public uint Fingerprint;

        /// <summary>The most args that any verb has.</summary>
        public int MostArgs;
        public string[] SensorNames = Array.Empty<string>();
        public string[] VerbNames = Array.Empty<string>();
        public readonly List<GeneSpec> Genes = new List<GeneSpec>();
        public readonly List<string> GeneIds = new List<string>();
        public SignalSpec[] Signals = Array.Empty<SignalSpec>();
        public readonly List<string> SignalNames = new List<string>();
        public ActionSpec[] Actions = Array.Empty<ActionSpec>();
        public readonly List<string> ActionNames = new List<string>();

        /// <summary>The nodes of all the trees, each tree in preorder.</summary>
        public readonly List<Node> Nodes = new List<Node>();

        /// <summary>Those of the game's sensors that the profile names, in any of its trees.</summary>
        public readonly HashSet<string> NamedSensors = new HashSet<string>();

        /// <summary>Likewise, of the game's verbs.</summary>
        public readonly HashSet<string> NamedVerbs = new HashSet<string>();

        /// <summary>Set when the whole profile has been read.</summary>
        public RecordedProfile Recorded = null!;

        /// <summary>Returns the index of a sensor, and notes that the profile names it.</summary>
        public int ResolveSensor(Field name)
        {
            NamedSensors.Add(name.Text());
            return name.IndexIn(SensorNames, "sensor");
        }

        /// <summary>Returns the index of a verb, and notes that the profile names it.</summary>
        public int ResolveVerb(Field name)
        {
            NamedVerbs.Add(name.Text());
            return name.IndexIn(VerbNames, "verb");
        }

        /// <summary>The action of that name, or null.</summary>
        public ActionSpec? FindAction(string name)
        {
            int index = ActionNames.IndexOf(name);
            return index >= 0 ? Actions[index] : null;
        }

        /// <summary>The nodes of an action's tree, in preorder.</summary>
        public List<Node> TreeOf(ActionSpec action) => Nodes.GetRange(action.Root, action.NodeCount);

        /// <summary>The node with that number in an action's tree, or null.</summary>
        public Node? FindNode(ActionSpec? action, long number) =>
            action != null && number >= 0 && number < action.NodeCount ? Nodes[action.Root + (int)number] : null;
    }

    internal sealed class SignalSpec
    {
        public int Sensor;
        public double Base;
        public double? Rise;
        public int Gene;
        public double Gain;
    }

    internal sealed class ActionSpec
    {
        /// <summary>The action's index in <see cref="Blueprint.Actions"/>.</summary>
        public int Index;
        public int Gene;
        public Test[] Gate = Array.Empty<Test>();
        public int? TargetSensor;
        public Value Smell = Value.Constant(0);
        public Value Demand = Value.Constant(0);
        public Value Personal = Value.Constant(1);
        public Value Bias = Value.Constant(1);
        public bool Hold;
        public bool DecideOnEnd;
        public Value? Cooldown;

        /// <summary>The slot of the tree's root. A node's number is its slot less this.</summary>
        public int Root;
        public int NodeCount;

        /// <summary>The hash by which a save recognises the tree under another profile (spec 11.5).</summary>
        public uint Shape;
    }
}
