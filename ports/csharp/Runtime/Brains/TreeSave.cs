#nullable enable

using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>The <c>nodes</c> of a brain's save (spec 8.1): the state of the active action's tree, if there is one.</summary>
    internal static class TreeSave
    {
        public static IEnumerable<JsonObject> WriteNodes(Blueprint blueprint, ActionSpec? active, NodeState[] states) =>
            from number in Enumerable.Range(0, active?.NodeCount ?? 0)
            let state = states[active!.Root + number]
            where state.Status != Status.Idle
            select new JsonObject { ["node"] = number, ["state"] = StatusText.Write(state.Status), ["progress"] = state.Progress };

        public static void RestoreNodes(Field entries, Blueprint blueprint, ActionSpec? active, NodeState[] states)
        {
            int previous = -1;
            foreach (Field entry in entries.Items())
            {
                Node node = blueprint.FindNode(active, entry["node"].Count()) ?? throw BrainSave.Misfit(entry);
                if (node.Slot <= previous || (node.Parent != null && states[node.Parent.Slot].Status != Status.Running))
                {
                    throw BrainSave.Misfit(entry);
                }
                states[node.Slot].Status = StatusText.Read(entry["state"]);
                states[node.Slot].Progress = entry["progress"].Number();
                previous = node.Slot;
            }
        }
    }
}
