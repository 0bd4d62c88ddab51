#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>The <c>nodes</c> and <c>cooldowns</c> of a brain's save (spec 8.1).</summary>
    internal static class TreeSave
    {
        public const double MaxClock = 1e24;

        private const string Misfit = "does not fit the tree";

        private static readonly string[] SavedStates = { "running", "success", "failure" };

        public static IEnumerable<JsonObject> WriteNodes(Blueprint blueprint, TreeRunner trees) =>
            from node in TreeOf(blueprint, trees.Active.Action).Select((node, number) => new { node.Slot, number })
            let state = trees.States[node.Slot]
            where state.Status != Status.Idle
            select new JsonObject { ["node"] = node.number, ["state"] = StatusText.Write(state.Status), ["progress"] = state.Progress };

        public static IEnumerable<JsonObject> WriteCooldowns(Blueprint blueprint, TreeRunner trees) =>
            from action in Enumerable.Range(0, blueprint.Actions.Count)
            from node in TreeOf(blueprint, action)
            let readyAt = trees.States[node.Slot].ReadyAt
            where readyAt > trees.Clock
            select new JsonObject
            {
                ["action"] = blueprint.ActionNames[action],
                ["node"] = node.Slot - blueprint.Actions[action].Root,
                ["readyAt"] = readyAt,
            };

        /// <summary>Checks types and ranges, which the two restoring methods then rely on.</summary>
        public static void Check(Field save)
        {
            foreach (Field entry in save["nodes"].Items())
            {
                entry.AllowKeys("node", "state", "progress");
                entry["node"].Count();
                entry["state"].IndexIn(SavedStates, "state");
                entry["progress"].Number(-Require.Limit, Require.Limit);
            }
            foreach (Field entry in save["cooldowns"].Items())
            {
                entry.AllowKeys("action", "node", "readyAt");
                entry["action"].Text();
                entry["node"].Count();
                entry["readyAt"].Number(0, MaxClock);
            }
        }

        public static void RestoreNodes(Field entries, Blueprint blueprint, TreeRunner trees)
        {
            int previous = -1;
            foreach (Field entry in entries.Items())
            {
                Node node = Find(entry, blueprint, trees.Active.Action);
                if (node.Slot <= previous || (node.Parent != null && trees.States[node.Parent.Slot].Status != Status.Running))
                {
                    throw entry.Refuse(Misfit);
                }
                trees.States[node.Slot].Status = StatusText.Read(entry["state"]);
                trees.States[node.Slot].Progress = entry["progress"].Number();
                previous = node.Slot;
            }
        }

        public static void RestoreCooldowns(Field entries, Blueprint blueprint, TreeRunner trees)
        {
            foreach (Field entry in entries.Items())
            {
                Node node = Find(entry, blueprint, blueprint.ActionNames.IndexOf(entry["action"].Text()));
                trees.States[node.Slot].ReadyAt = node.Kind == NodeKind.Cooldown ? entry["readyAt"].Number() : throw entry.Refuse(Misfit);
            }
        }

        private static Node Find(Field entry, Blueprint blueprint, int action)
        {
            long number = entry["node"].Count();
            return action >= 0 && number < blueprint.Actions[action].NodeCount
                ? blueprint.Nodes[blueprint.Actions[action].Root + (int)number]
                : throw entry.Refuse(Misfit);
        }

        private static IEnumerable<Node> TreeOf(Blueprint blueprint, int action) => action < 0
            ? Array.Empty<Node>()
            : blueprint.Nodes.GetRange(blueprint.Actions[action].Root, blueprint.Actions[action].NodeCount);
    }
}
