#nullable enable

using System.Collections.Generic;

namespace Gai
{
    // Saving and resuming a brain (spec 8.1).
    public sealed partial class Brain
    {
        /// <summary>The brain as JSON that any runtime can resume.</summary>
        public string Save() => JsonWriter.Write(ToJson());

        internal static Brain Resume(Blueprint blueprint, IBoundAgent agent, string text)
        {
            Field save = SaveFormat.Open(text, "brain");
            save.AllowKeys(
                "format", "kind", "profile", "genome", "salt", "decisionStream", "verbStream", "signals", "order", "decisions",
                "nanReadings", "clock", "timer", "beat", "asked", "intent", "active", "status", "nodes", "cooldowns");
            var brain = new Brain(blueprint, agent, Genome.Read(save["genome"]), save["salt"].UInt32());
            brain.RestoreMemory(save);
            CheckActivity(save);
            if (save["profile"].UInt32() == blueprint.Fingerprint)
            {
                brain.RestoreActivity(save);
            }
            return brain;
        }

        internal JsonObject ToJson()
        {
            RequireAtRest();
            JsonObject save = SaveFormat.Start("brain");
            save["profile"] = _blueprint.Fingerprint;
            save["genome"] = Genome;
            save["salt"] = Salt;
            save["decisionStream"] = _decider.Stream.State;
            save["verbStream"] = _trees.VerbStream.State;
            save["signals"] = WriteSignals();
            save["order"] = _order ?? "";
            save["decisions"] = Decisions;
            save["nanReadings"] = NanReadings;
            save["clock"] = _trees.Clock;
            save["timer"] = _timer;
            save["beat"] = _beat;
            save["asked"] = _asked;
            save["intent"] = WriteIntent(_intent);
            save["active"] = WriteIntent(_trees.Active);
            save["status"] = StatusText.Write(Status);
            save["nodes"] = TreeSave.WriteNodes(_blueprint, _trees);
            save["cooldowns"] = TreeSave.WriteCooldowns(_blueprint, _trees);
            return save;
        }

        /// <summary>Checks the types and ranges of what <see cref="RestoreActivity"/> reads, even if it will not.</summary>
        private static void CheckActivity(Field save)
        {
            save["clock"].Number(0, TreeSave.MaxClock);
            save["timer"].Number(0, Require.Limit);
            save["beat"].Flag();
            save["asked"].Flag();
            foreach (Field intent in new[] { save["intent"], save["active"] })
            {
                intent.AllowKeys("action", "target");
                intent["action"].Text();
                intent["target"].Whole(-1, int.MaxValue);
            }
            StatusText.Read(save["status"]);
            TreeSave.Check(save);
        }

        /// <summary>Restores what outlives a change of profile.</summary>
        private void RestoreMemory(Field save)
        {
            _decider.Stream.State = save["decisionStream"].UInt32();
            _trees.VerbStream.State = save["verbStream"].UInt32();
            SortedList<string, double> signals = save["signals"].NumberMap(0, 2);
            for (int i = 0; i < _inputs.Signals.Length; i++)
            {
                signals.TryGetValue(_blueprint.SignalNames[i], out _inputs.Signals[i]);
            }
            Order = save["order"].Text();
            Decisions = save["decisions"].Count();
            _inputs.NanReadings = save["nanReadings"].Count();
        }

        /// <summary>Restores what has a meaning only under the profile of the save.</summary>
        private void RestoreActivity(Field save)
        {
            _trees.Clock = save["clock"].Number();
            _timer = save["timer"].Number();
            _beat = save["beat"].Flag();
            _asked = save["asked"].Flag();
            _intent = ReadIntent(save["intent"]);
            _trees.Active = ReadIntent(save["active"]);
            Status = StatusText.Read(save["status"]);
            TreeSave.RestoreNodes(save["nodes"], _blueprint, _trees);
            TreeSave.RestoreCooldowns(save["cooldowns"], _blueprint, _trees);
        }

        private Intent ReadIntent(Field intent) => intent["action"].Text().Length == 0
            ? Intent.None
            : new Intent(intent["action"].IndexIn(_blueprint.ActionNames, "action"), (int)intent["target"].Number());

        private JsonObject WriteIntent(Intent intent) =>
            new JsonObject { ["action"] = ActionName(intent) ?? "", ["target"] = intent.Target };

        private JsonObject WriteSignals()
        {
            var signals = new JsonObject();
            for (int i = 0; i < _inputs.Signals.Length; i++)
            {
                signals[_blueprint.SignalNames[i]] = _inputs.Signals[i];
            }
            return signals;
        }
    }
}
