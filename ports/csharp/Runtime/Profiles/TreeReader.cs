#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>Reads trees (spec 3.3 and 11.4) into a blueprint's nodes, within the limits of spec 3.4.</summary>
    internal sealed class TreeReader
    {
        private const int MaxNamedTrees = 256;

        private readonly Blueprint _blueprint;
        private readonly ValueReader _values;
        private readonly SortedList<string, NamedTree> _named = new SortedList<string, NamedTree>(StringComparer.Ordinal);

        public TreeReader(Blueprint blueprint, ValueReader values)
        {
            _blueprint = blueprint;
            _values = values;
        }

        /// <summary>Reads and measures the profile's <c>trees</c>, which actions may then use.</summary>
        public void ReadNamedTrees(Field trees)
        {
            if (trees.Keys.Count > MaxNamedTrees)
            {
                throw trees.Refuse($"must have from 0 to {MaxNamedTrees} items");
            }
            foreach (string name in trees.Keys.OrderBy(name => name, StringComparer.Ordinal))
            {
                _named.Add(Require.Name(name, trees.Place), new NamedTree(trees[name]));
            }
            foreach (NamedTree tree in _named.Values)
            {
                Read(tree.Place, tree.Written, null, 1);
            }
            foreach (NamedTree tree in _named.Values)
            {
                tree.Measure();
            }
        }

        /// <summary>Appends an action's tree, which by default is the verb of the action's name.</summary>
        public void ReadTreeOf(Field action)
        {
            if (action.Optional("tree") is Field tree)
            {
                Read(tree, _blueprint.Nodes, null, 1);
                return;
            }
            TreeLimits.Check(action, 1, _blueprint.Nodes.Count + 1);
            Append(_blueprint.Nodes, null).Verb = _blueprint.ResolveVerb(action["name"]);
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
            NodeKind.Sequence or NodeKind.Selector or NodeKind.Parallel => held.Items(1, TreeLimits.MaxNodes),
            _ => new[] { held },
        };

        private static Node Append(List<Node> nodes, Node? parent)
        {
            var node = new Node { Slot = nodes.Count, Parent = parent };
            nodes.Add(node);
            return node;
        }

        /// <summary>Appends a node and all that is under it to the blueprint's nodes, or to a named tree's.</summary>
        private Node Read(Field field, List<Node> nodes, Node? parent, int depth)
        {
            TreeLimits.Check(field, depth, nodes.Count + 1);
            string[] kinds = ProfileFormat.Keys(_blueprint.Format, field, Node.Keys, "use");
            string key = field.Kind(kinds, "args", "reactive", "need", "times", "seconds");
            if (key == "use")
            {
                return ReadUse(field, nodes, parent, depth);
            }
            Node node = Append(nodes, parent);
            node.Kind = (NodeKind)Array.IndexOf(Node.Keys, key);
            field.AllowKeys(AllowedKeys(node.Kind, key));
            node.Children = ChildrenOf(node.Kind, field[key]).Select(child => Read(child, nodes, node, depth + 1)).ToArray();
            node.Verb = field.Optional("verb") is Field verb ? _blueprint.ResolveVerb(verb) : -1;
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

        /// <summary>In an action, a use is expanded at once. In a named tree it stays as written, since it may be of a later one.</summary>
        private Node ReadUse(Field field, List<Node> nodes, Node? parent, int depth)
        {
            field.AllowKeys("use");
            NamedTree tree = _named.Values[field["use"].IndexIn(_named.Keys, "tree")];
            if (nodes == _blueprint.Nodes)
            {
                TreeLimits.Check(field, depth - 1 + tree.Depth, nodes.Count + tree.Size);
                return tree.Expand(nodes, parent);
            }
            Node use = Append(nodes, parent);
            use.Uses = tree;
            return use;
        }
    }
}
