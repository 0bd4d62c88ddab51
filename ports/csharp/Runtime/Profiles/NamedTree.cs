#nullable enable

using System;
using System.Collections.Generic;

namespace Gai
{
    /// <summary>An entry of a profile's <c>trees</c> (spec 11.4), which is measured without being expanded.</summary>
    internal sealed class NamedTree
    {
        private bool _measuring;
        private Node? _root;

        public NamedTree(Field place) => Place = place;

        public Field Place { get; }

        /// <summary>The nodes as written, in preorder, with a <c>use</c> as one.</summary>
        public List<Node> Written { get; } = new List<Node>();

        /// <summary>The count of nodes when expanded. <see cref="Measure"/> sets it.</summary>
        public int Size { get; private set; }

        /// <summary>The depth when expanded. <see cref="Measure"/> sets it.</summary>
        public int Depth { get; private set; }

        /// <summary>Measures this tree and those that it uses, each once. It refuses a cycle, and a tree past a limit.</summary>
        public void Measure()
        {
            if (_root != null)
            {
                return;
            }
            if (_measuring)
            {
                throw Place.Refuse("uses itself");
            }
            _measuring = true;
            var depths = new int[Written.Count];
            foreach (Node node in Written)
            {
                int above = node.Parent == null ? 0 : depths[node.Parent.Slot];
                node.Uses?.Measure();
                depths[node.Slot] = above + (node.Uses?.Depth ?? 1);
                Depth = Math.Max(Depth, depths[node.Slot]);
                Size += node.Uses?.Size ?? 1;
            }
            TreeLimits.Check(Place, Depth, Size);
            _root = Resolve(Written[0]);
        }

        /// <summary>Appends an expanded copy of this measured tree, and returns its root.</summary>
        public Node Expand(List<Node> nodes, Node? parent) => AppendCopy(_root!, nodes, parent);

        // A measured tree's root is never a use, so a chain of aliases takes one step.
        private static Node Resolve(Node written) => written.Uses?._root ?? written;

        private static Node AppendCopy(Node original, List<Node> nodes, Node? parent)
        {
            Node copy = original.Copy();
            copy.Slot = nodes.Count;
            copy.Parent = parent;
            nodes.Add(copy);
            copy.Children = Array.ConvertAll(original.Children, child => AppendCopy(Resolve(child), nodes, copy));
            return copy;
        }
    }
}
