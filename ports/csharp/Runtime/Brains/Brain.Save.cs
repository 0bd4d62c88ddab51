#nullable enable

namespace Gai
{
    // Saving a brain (spec 8.1 and 11.6).
    public sealed partial class Brain
    {
        /// <summary>The brain as JSON that any runtime can resume. The save has the format of the brain's profile.</summary>
        public string Save() => JsonWriter.Write(ToJson());

        internal JsonObject ToJson() => ToJson(_blueprint.Format);

        private JsonObject ToJson(int format)
        {
            RequireAtRest();
            ActionSpec? active = ActiveAction;
            JsonObject save = SaveFormat.Start("brain", format);
            save["profile"] = _blueprint.Fingerprint;
            save["genome"] = Genome;
            save["salt"] = Salt;
            save["decisionStream"] = _decider.Stream.State;
            save["verbStream"] = _trees.VerbStream.State;
            save["signals"] = WriteSignals();
            save["order"] = _order ?? "";
            save["decisions"] = Decisions;
            save["nanReadings"] = NanReadings;
            save["clock"] = _inputs.Clock;
            save["timer"] = _timer;
            save["beat"] = _beat;
            save["asked"] = _asked;
            save["intent"] = WriteIntent(_intent);
            save["active"] = WriteIntent(_trees.Active);
            save["status"] = StatusText.Write(Status);
            save["nodes"] = TreeSave.WriteNodes(_blueprint, active, _trees.States);
            var cooldowns = new CooldownSave(_blueprint, _inputs, _trees.States);
            save["cooldowns"] = cooldowns.WriteNodes(format);
            if (format > 1)
            {
                save["shape"] = active?.Shape ?? 0;
                save["cooling"] = cooldowns.WriteActions();
            }
            return save;
        }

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
