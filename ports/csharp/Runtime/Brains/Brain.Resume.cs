#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    // Resuming a brain, under the same profile or another (spec 8.1 and 11.6), and reloading it (spec 11.7).
    public sealed partial class Brain
    {
        private const string DroppedProgress = "progress ";

        /// <summary>
        /// What the last resume or reload could not keep (spec 11.6): <c>signal NAME</c>, <c>clock</c>, <c>progress NAME</c>,
        /// <c>cooldown NAME node NUMBER</c> and <c>cooldown NAME</c>. It is empty for a brain that has had neither.
        /// </summary>
        public IReadOnlyList<string> Dropped { get; private set; } = Array.Empty<string>();

        /// <summary>
        /// Takes another profile in place, and keeps what still fits it. <see cref="Dropped"/> then lists the rest. Running
        /// verbs are halted only if their progress is dropped. If a halt throws, the brain is halted and keeps its old profile.
        /// </summary>
        /// <typeparam name="TAgent">The agent type of the brain's present profile. The bindings may be others.</typeparam>
        /// <exception cref="GaiException">The profile is for another type of agent.</exception>
        /// <exception cref="InvalidOperationException">The caller is one of the brain's own sensors, verbs or halts.</exception>
        public void Reload<TAgent>(Profile<TAgent> profile)
        {
            Require.NotNull(profile, nameof(profile));
            var save = new Field(JsonParser.Parse(JsonWriter.Write(ToJson(ProfileFormat.Newest)), "save"), "save");
            Brain resumed = profile.ResumeOwnSave(_agent, save);
            if (resumed.Dropped.Any(text => text.StartsWith(DroppedProgress, StringComparison.Ordinal)))
            {
                Halt();
            }
            Become(resumed);
            Track?.Reloaded(this);
        }

        // A reload skips the check of ranges, since a running brain's counts and clock may have passed them.
        internal static Brain Resume(Blueprint blueprint, IBoundAgent agent, Field save, bool checkRanges)
        {
            var brain = new Brain(blueprint, agent, Genome.Read(save["genome"]), save["salt"].UInt32());
            var dropped = new List<string>();
            brain.RestoreMemory(save, dropped);
            if (checkRanges)
            {
                BrainSave.CheckRanges(save);
            }
            brain.Decisions = (long)save["decisions"].Number();
            brain._inputs.NanReadings = (long)save["nanReadings"].Number();
            brain.RestoreActivity(save, dropped);
            brain.Dropped = dropped.AsReadOnly();
            return brain;
        }

        /// <summary>Lists the progress as dropped, unless the brain was saved with none.</summary>
        private static void DropProgress(Field save, List<string> dropped)
        {
            string active = save["active"]["action"].Text();
            string name = active.Length > 0 ? active : save["intent"]["action"].Text();
            if (name.Length > 0)
            {
                dropped.Add(DroppedProgress + name);
            }
        }

        /// <summary>Restores the streams, signals and order, which outlive any change of profile.</summary>
        private void RestoreMemory(Field save, List<string> dropped)
        {
            _decider.Stream.State = save["decisionStream"].UInt32();
            _trees.VerbStream.State = save["verbStream"].UInt32();
            foreach (KeyValuePair<string, double> signal in save["signals"].NumberMap(0, 2))
            {
                int index = _blueprint.SignalNames.IndexOf(signal.Key);
                if (index >= 0)
                {
                    _inputs.Signals[index] = signal.Value;
                }
                else
                {
                    dropped.Add("signal " + signal.Key);
                }
            }
            Order = save["order"].Text();
        }

        /// <summary>Restores as much of the clock, progress and cooldowns as the profile allows.</summary>
        private void RestoreActivity(Field save, List<string> dropped)
        {
            var cooldowns = new CooldownSave(_blueprint, _inputs, _trees.States);
            if (save["profile"].UInt32() == _blueprint.Fingerprint)
            {
                RestoreTime(save, maxTimer: Require.Limit);
                RestoreProgress(save);
                cooldowns.RestoreNodes(save);
            }
            else if (BrainSave.IsFormat1(save) && _blueprint.Format == 1)
            {
                dropped.Add("clock");
                DropProgress(save, dropped);
                dropped.AddRange(save["cooldowns"].Items().Select(CooldownSave.Describe));
            }
            else
            {
                RestoreTime(save, maxTimer: _blueprint.Cadence);
                MigrateProgress(save, dropped);
                cooldowns.MigrateNodes(save, dropped);
            }
            cooldowns.RestoreActions(save, dropped);
        }

        private void RestoreTime(Field save, double maxTimer)
        {
            double timer = save["timer"].Number();
            _timer = timer <= maxTimer ? timer : _timer;
            _inputs.Clock = save["clock"].Number();
            _beat = save["beat"].Flag();
            _asked = save["asked"].Flag();
        }

        private void MigrateProgress(Field save, List<string> dropped)
        {
            string intent = save["intent"]["action"].Text();
            string active = save["active"]["action"].Text();
            bool intentFits = intent.Length == 0 || _blueprint.FindAction(intent) != null;
            bool activeFits = active.Length == 0 || BrainSave.IsUnchanged(_blueprint.FindAction(active), save);
            if (intentFits && activeFits)
            {
                RestoreProgress(save);
                return;
            }
            _asked = true;
            DropProgress(save, dropped);
        }

        private void RestoreProgress(Field save)
        {
            _intent = ReadIntent(save["intent"]);
            _trees.Active = ReadIntent(save["active"]);
            Status = StatusText.Read(save["status"]);
            TreeSave.RestoreNodes(save["nodes"], _blueprint, ActiveAction, _trees.States);
        }

        private Intent ReadIntent(Field intent) => intent["action"].Text().Length == 0
            ? Intent.None
            : new Intent(intent["action"].IndexIn(_blueprint.ActionNames, "action"), (int)intent["target"].Number());

        /// <summary>Takes over all the state of a brain that was resumed from this one's save.</summary>
        private void Become(Brain resumed)
        {
            _blueprint = resumed._blueprint;
            _inputs = resumed._inputs;
            _decider = resumed._decider;
            _trees = resumed._trees;
            _intent = resumed._intent;
            _order = resumed._order;
            _timer = resumed._timer;
            _beat = resumed._beat;
            _asked = resumed._asked;
            Status = resumed.Status;
            Dropped = resumed.Dropped;
        }
    }
}
