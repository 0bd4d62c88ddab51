#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>Reads a profile document (spec 3.1 and 11.1), and stops at its first problem.</summary>
    internal sealed class ProfileReader
    {
        private const int MaxBytes = 1 << 20;
        private const int MaxItems = 256;
        private const int MaxGateTests = 16;
        private const double DefaultCadence = 0.25;

        private static readonly string[] SignalKeys = { "name", "sensor", "base", "gene", "gain" };

        private static readonly string[] ProfileKeys =
        {
            "format", "$schema", "name", "description", "genes", "temperature", "cadence", "signals", "actions",
        };

        private static readonly string[] ActionKeys =
        {
            "name", "description", "gene", "gate", "target", "smell", "demand", "personal", "bias", "hold", "decideOnEnd", "tree",
        };

        private readonly Blueprint _blueprint;
        private readonly ValueReader _values;
        private readonly TreeReader _trees;

        private ProfileReader(Blueprint blueprint)
        {
            _blueprint = blueprint;
            _values = new ValueReader(blueprint);
            _trees = new TreeReader(blueprint, _values);
        }

        public static Blueprint Read(string json, IEnumerable<string> sensors, IEnumerable<string> verbs)
        {
            Field profile = Field.Parse(json, "profile", MaxBytes);
            var blueprint = new Blueprint
            {
                Format = profile.Format(ProfileFormat.Newest),
                SensorNames = sensors.ToArray(),
                VerbNames = verbs.ToArray(),
            };
            blueprint.Genes.AddRange(GeneSpec.Core);
            blueprint.GeneIds.AddRange(GeneSpec.Core.Select(gene => gene.Id));
            new ProfileReader(blueprint).ReadDocument(profile);
            blueprint.Fingerprint = Fingerprinter.Of(blueprint);
            blueprint.Recorded = new RecordedProfile(json, blueprint.SensorNames, blueprint.NamedSensors, blueprint.NamedVerbs);
            return blueprint;
        }

        private static void Declare(List<string> names, Field name) =>
            names.Add(names.Contains(name.Name()) ? throw name.Refuse(Names.Taken(name.Text())) : name.Text());

        private void ReadDocument(Field profile)
        {
            profile.AllowKeys(ProfileFormat.Keys(_blueprint.Format, profile, ProfileKeys, "trees"));
            profile.Optional("$schema")?.Text();
            profile.Optional("name")?.Text();
            profile.Optional("description")?.Text();
            _blueprint.Genes.AddRange(profile.ItemsOf("genes", MaxItems).Select(ReadGene));
            _blueprint.Temperature = profile.Optional("temperature")?.Number(0, Require.Limit) ?? Softmax.DefaultTemperature;
            _blueprint.Cadence = profile.Optional("cadence")?.Number(0, Require.Limit) ?? DefaultCadence;
            _blueprint.Signals = profile.ItemsOf("signals", MaxItems).Select(ReadSignal).ToArray();
            if (profile.Optional("trees") is Field trees)
            {
                _trees.ReadNamedTrees(trees);
            }
            _blueprint.Actions = profile["actions"].Items(1, MaxItems).Select(ReadAction).ToArray();
            _blueprint.MostArgs = _blueprint.Nodes.Max(node => node.Args.Length);
        }

        private GeneSpec ReadGene(Field gene)
        {
            gene.AllowKeys("id", "default", "description");
            Declare(_blueprint.GeneIds, gene["id"]);
            return new GeneSpec(
                gene["id"].Text(),
                gene.Optional("default")?.Number(0, 1) ?? GeneSpec.Neutral,
                gene.Optional("description")?.Text() ?? "");
        }

        private SignalSpec ReadSignal(Field signal)
        {
            signal.AllowKeys(ProfileFormat.Keys(_blueprint.Format, signal, SignalKeys, "rise"));
            Declare(_blueprint.SignalNames, signal["name"]);
            return new SignalSpec
            {
                Sensor = _blueprint.ResolveSensor(signal["sensor"]),
                Base = signal["base"].Number(0, Require.Limit),
                Rise = signal.Optional("rise")?.Number(0, Require.Limit),
                Gene = signal["gene"].IndexIn(_blueprint.GeneIds, "gene"),
                Gain = signal["gain"].Number(-Require.Limit, Require.Limit),
            };
        }

        private ActionSpec ReadAction(Field action, int index)
        {
            action.AllowKeys(ProfileFormat.Keys(_blueprint.Format, action, ActionKeys, "cooldown"));
            Declare(_blueprint.ActionNames, action["name"]);
            action.Optional("description")?.Text();
            var spec = new ActionSpec
            {
                Index = index,
                Gene = action["gene"].IndexIn(_blueprint.GeneIds, "gene"),
                Gate = ReadGate(action.Optional("gate")),
                TargetSensor = action.Optional("target") is Field target ? _blueprint.ResolveSensor(target) : null,
                Smell = _values.ReadOptional(action.Optional("smell"), 0, 1) ?? Value.Constant(0),
                Demand = _values.ReadOptional(action.Optional("demand"), 0, 1) ?? Value.Constant(0),
                Personal = _values.ReadOptional(action.Optional("personal"), 0, ScoreTerms.MaxFactor) ?? Value.Constant(1),
                Bias = _values.ReadOptional(action.Optional("bias"), 0, ScoreTerms.MaxFactor) ?? Value.Constant(1),
                Hold = action.FlagOf("hold"),
                DecideOnEnd = action.FlagOf("decideOnEnd"),
                Cooldown = _values.ReadOptional(action.Optional("cooldown"), 0),
                Root = _blueprint.Nodes.Count,
            };
            _trees.ReadTreeOf(action);
            spec.NodeCount = _blueprint.Nodes.Count - spec.Root;
            spec.Shape = Fingerprinter.ShapeOf(_blueprint, spec);
            return spec;
        }

        private Test[] ReadGate(Field? gate) => gate switch
        {
            null => Array.Empty<Test>(),
            { Value: JsonObject } => new[] { _values.ReadTest(gate) },
            { Value: List<object?> } => gate.Items(0, MaxGateTests).Select(_values.ReadTest).ToArray(),
            _ => throw gate.WrongType("an object or a list"),
        };
    }
}
