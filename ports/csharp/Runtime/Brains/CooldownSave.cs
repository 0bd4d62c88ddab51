#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Gai
{
    /// <summary>The <c>cooldowns</c> of nodes and the <c>cooling</c> of actions in a brain's save (spec 8.1 and 11.6).</summary>
    internal sealed class CooldownSave
    {
        private readonly Blueprint _blueprint;
        private readonly Inputs _inputs;
        private readonly NodeState[] _states;

        public CooldownSave(Blueprint blueprint, Inputs inputs, NodeState[] states)
        {
            _blueprint = blueprint;
            _inputs = inputs;
            _states = states;
        }

        /// <summary>How the list of what was dropped names an entry of <c>cooldowns</c>.</summary>
        public static string Describe(Field entry) =>
            $"cooldown {entry["action"].Text()} node {entry["node"].Count().ToString(CultureInfo.InvariantCulture)}";

        public IEnumerable<JsonObject> WriteNodes(int format) =>
            from action in _blueprint.Actions
            from node in _blueprint.TreeOf(action)
            where _states[node.Slot].ReadyAt > _inputs.Clock
            select WriteNode(action, node, format);

        public IEnumerable<JsonObject> WriteActions() =>
            from action in _blueprint.Actions
            let readyAt = _inputs.ReadyAt[action.Index]
            where readyAt > _inputs.Clock
            select new JsonObject { ["action"] = _blueprint.ActionNames[action.Index], ["readyAt"] = readyAt };

        /// <summary>Restores <c>cooldowns</c> under the profile of the save.</summary>
        public void RestoreNodes(Field save) => Array.ForEach(save["cooldowns"].Items(), RestoreNode);

        /// <summary>Restores what it can of <c>cooldowns</c> under another profile, and lists the rest.</summary>
        public void MigrateNodes(Field save, List<string> dropped)
        {
            // Actions whose root cooldown has become the action's own, which lowers the numbers of their other nodes by 1.
            var moved = new HashSet<ActionSpec?>();
            foreach (Field entry in save["cooldowns"].Items())
            {
                ActionSpec? action = ActionOf(entry);
                long number = entry["node"].Count();
                Node? node = FindCooldown(action, moved.Contains(action) ? number - 1 : number);
                if (BrainSave.IsUnchanged(action, entry))
                {
                    RestoreNode(entry);
                }
                else if (number == 0 && action?.Cooldown != null && FindCooldown(action, 0) == null)
                {
                    _inputs.ReadyAt[action.Index] = entry["readyAt"].Number();
                    moved.Add(action);
                }
                else if (BrainSave.IsFormat1(save) && node != null)
                {
                    _states[node.Slot].ReadyAt = entry["readyAt"].Number();
                }
                else
                {
                    dropped.Add(Describe(entry));
                }
            }
        }

        /// <summary>Restores <c>cooling</c> for the actions that have a cooldown, and lists the rest.</summary>
        public void RestoreActions(Field save, List<string> dropped)
        {
            foreach (Field entry in save.ItemsOf("cooling"))
            {
                ActionSpec? action = ActionOf(entry);
                if (action?.Cooldown != null)
                {
                    _inputs.ReadyAt[action.Index] = entry["readyAt"].Number();
                }
                else
                {
                    dropped.Add("cooldown " + entry["action"].Text());
                }
            }
        }

        private JsonObject WriteNode(ActionSpec action, Node node, int format)
        {
            var entry = new JsonObject
            {
                ["action"] = _blueprint.ActionNames[action.Index],
                ["node"] = node.Slot - action.Root,
                ["readyAt"] = _states[node.Slot].ReadyAt,
            };
            if (format > 1)
            {
                entry["shape"] = action.Shape;
            }
            return entry;
        }

        private void RestoreNode(Field entry)
        {
            Node node = FindCooldown(ActionOf(entry), entry["node"].Count()) ?? throw BrainSave.Misfit(entry);
            _states[node.Slot].ReadyAt = entry["readyAt"].Number();
        }

        private ActionSpec? ActionOf(Field entry) => _blueprint.FindAction(entry["action"].Text());

        private Node? FindCooldown(ActionSpec? action, long number) =>
            _blueprint.FindNode(action, number) is { Kind: NodeKind.Cooldown } node ? node : null;
    }
}
