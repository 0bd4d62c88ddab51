#nullable enable

using System;
using System.Collections.Generic;

namespace Gai
{
    /// <summary>A profile with every name resolved to an index. Only the readers write to it.</summary>
    internal sealed class Blueprint
    {
        public double Temperature;
        public double Cadence;
        public uint Fingerprint;
        public string[] SensorNames = Array.Empty<string>();
        public string[] VerbNames = Array.Empty<string>();
        public readonly List<GeneSpec> Genes = new List<GeneSpec>();
        public readonly List<string> GeneIds = new List<string>();
        public readonly List<SignalSpec> Signals = new List<SignalSpec>();
        public readonly List<string> SignalNames = new List<string>();
        public readonly List<ActionSpec> Actions = new List<ActionSpec>();
        public readonly List<string> ActionNames = new List<string>();

        /// <summary>The nodes of all the trees, each tree in preorder.</summary>
        public readonly List<Node> Nodes = new List<Node>();
    }

    internal sealed class SignalSpec
    {
        public int Sensor;
        public double Base;
        public int Gene;
        public double Gain;
    }

    internal sealed class ActionSpec
    {
        public int Gene;
        public Test[] Gate = Array.Empty<Test>();
        public int? TargetSensor;
        public Value Smell;
        public Value Demand;
        public Value Personal;
        public Value Bias;
        public bool Hold;
        public bool DecideOnEnd;

        /// <summary>The slot of the tree's root. A node's number is its slot less this.</summary>
        public int Root;
        public int NodeCount;
    }
}
