#nullable enable

using System;
using System.Linq;

namespace Gai
{
    /// <summary>The keys, types and ranges of a brain's save (spec 8.1 and 11.6), which hold even for parts that are dropped.</summary>
    internal static class BrainSave
    {
        private const double MaxClock = 1e24;

        private static readonly string[] Format1Keys =
        {
            "format", "kind", "profile", "genome", "salt", "decisionStream", "verbStream", "signals", "order", "decisions",
            "nanReadings", "clock", "timer", "beat", "asked", "intent", "active", "status", "nodes", "cooldowns",
        };

        private static readonly string[] Format2Keys = Format1Keys.Append("shape").Append("cooling").ToArray();
        private static readonly string[] Format1CooldownKeys = { "action", "node", "readyAt" };
        private static readonly string[] Format2CooldownKeys = Format1CooldownKeys.Append("shape").ToArray();
        private static readonly string[] NodeStates = { "running", "success", "failure" };

        /// <summary>Parses a save, and checks its keys.</summary>
        public static Field Open(string text)
        {
            Field save = SaveFormat.Open(text, "brain", ProfileFormat.Newest);
            save.AllowKeys(IsFormat1(save) ? Format1Keys : Format2Keys);
            return save;
        }

        public static bool IsFormat1(Field save) => save["format"].Number() == 1;

        /// <summary>Checks the keys from <c>decisions</c> on, whose readers then rely on it.</summary>
        public static void CheckRanges(Field save)
        {
            save["decisions"].Count();
            save["nanReadings"].Count();
            save["clock"].Number(0, MaxClock);
            save["timer"].Number(0, Require.Limit);
            save["beat"].Flag();
            save["asked"].Flag();
            CheckIntent(save["intent"]);
            CheckIntent(save["active"]);
            StatusText.Read(save["status"]);
            Array.ForEach(save["nodes"].Items(), CheckNode);
            bool format1 = IsFormat1(save);
            Array.ForEach(save["cooldowns"].Items(), entry => CheckCooldown(entry, format1));
            if (!format1)
            {
                save["shape"].UInt32();
                Array.ForEach(save["cooling"].Items(), CheckCooling);
            }
        }

        /// <summary>Whether an action's tree has the shape that a save, or an entry of its cooldowns, gives. Format 1 gives none.</summary>
        public static bool IsUnchanged(ActionSpec? action, Field owner) =>
            action != null && action.Shape == owner.Optional("shape")?.UInt32();

        public static GaiException Misfit(Field entry) => entry.Refuse("does not fit the tree");

        private static void CheckIntent(Field intent)
        {
            intent.AllowKeys("action", "target");
            intent["action"].Text();
            intent["target"].Whole(-1, int.MaxValue);
        }

        private static void CheckNode(Field entry)
        {
            entry.AllowKeys("node", "state", "progress");
            entry["node"].Count();
            entry["state"].IndexIn(NodeStates, "state");
            entry["progress"].Number(-Require.Limit, Require.Limit);
        }

        private static void CheckCooldown(Field entry, bool format1)
        {
            entry.AllowKeys(format1 ? Format1CooldownKeys : Format2CooldownKeys);
            entry["action"].Text();
            entry["node"].Count();
            entry["readyAt"].Number(0, MaxClock);
            if (!format1)
            {
                entry["shape"].UInt32();
            }
        }

        private static void CheckCooling(Field entry)
        {
            entry.AllowKeys("action", "readyAt");
            entry["action"].Text();
            entry["readyAt"].Number(0, MaxClock);
        }
    }
}
