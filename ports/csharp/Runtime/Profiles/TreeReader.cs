#nullable enable

using System;
using System.Linq;

namespace Gai
{
    /// <summary>Reads trees (spec 3.3) into a blueprint's nodes, within the limits of spec 3.4.</summary>
    internal sealed class TreeReader
    {
        private const int MaxDepth = 64;
        private const int MaxNodes = 10000;

        private readonly Blueprint _blueprint;
        private readonly ValueReader _values;

        public TreeReader(Blueprint blueprint, ValueReader values)
        {
            _blueprint = blueprint;
            _values = values;
        }

        /// <summary>Appends an action's tree, which by default is the verb of the action's name.</summary>
        public void ReadTreeOf(Field action)
        {
            if (action.Optional("tree") is Field tree)
            {
                Read(tree, null, 1);
                return;
            }
            Append(action, null).Verb = action["name"].IndexIn(_blueprint.VerbNames, "verb");
        }

        private static string[] AllowedKeys(NodeKind kind, string key) => kind switch
        {
            NodeKind.Verb => new[] { key, "args" },
            NodeKind.Sequence or NodeKind.Selector => new[] { key, "reactive" },
            NodeKind.Parallel => new[] { key, "need" },
            NodeKind.Repeat => new[] { key, "times" },
            NodeKind.Cooldown or NodeKind.Timeout => new[] { key, "seconds" },
            _ => new[] { key },
        };

        private static Field[] ChildrenOf(NodeKind kind, Field held) => kind switch
        {
            NodeKind.Verb or NodeKind.Condition or NodeKind.Wait => Array.Empty<Field>(),
            NodeKind.Sequence or NodeKind.Selector or NodeKind.Parallel => held.Items(1, MaxNodes),
            _ => new[] { held },
        };

        private Node Read(Field field, Node? parent, int depth)
        {
            Node node = depth <= MaxDepth ? Append(field, parent) : throw field.Refuse($"is deeper than {MaxDepth} nodes");
            string key = field.Kind(Node.Keys, "args", "reactive", "need", "times", "seconds");
            node.Kind = (NodeKind)Array.IndexOf(Node.Keys, key);
            field.AllowKeys(AllowedKeys(node.Kind, key));
            node.Children = ChildrenOf(node.Kind, field[key]).Select(child => Read(child, node, depth + 1)).ToArray();
            node.Verb = field.Optional("verb")?.IndexIn(_blueprint.VerbNames, "verb") ?? -1;
            node.Args = field.ItemsOf("args", Node.MaxArgs).Select(arg => _values.Read(arg)).ToArray();
            node.Test = node.Kind == NodeKind.Condition ? _values.ReadTest(field[key]) : null;
            node.Reactive = field.FlagOf("reactive");
            node.Amount = ReadAmount(field, node);
            return node;
        }

        private Value? ReadAmount(Field field, Node node) => node.Kind switch
        {
            NodeKind.Parallel =>
                _values.ReadOptionalWhole(field.Optional("need"), 1, node.Children.Length) ?? Value.Constant(node.Children.Length),
            NodeKind.Repeat => _values.ReadOptionalWhole(field.Optional("times"), 0, Require.Limit),
            NodeKind.Wait => _values.Read(field["wait"], 0),
            NodeKind.Cooldown or NodeKind.Timeout => _values.Read(field["seconds"], 0),
            _ => null,
        };

        private Node Append(Field place, Node? parent)
        {
            var node = new Node { Slot = _blueprint.Nodes.Count, Parent = parent };
            _blueprint.Nodes.Add(node.Slot < MaxNodes ? node : throw place.Refuse($"is past the limit of {MaxNodes} nodes"));
            return node;
        }
    }
}
