#nullable enable

using System;
using System.Collections.Generic;

namespace Gai
{
    /// <summary>
    /// One agent's mind (spec 5), made by <see cref="Profile{TAgent}.CreateBrain"/>. Ticking allocates nothing.
    /// Use a brain from one thread at a time.
    /// </summary>
    public sealed partial class Brain
    {
        private const uint VerbStreamMask = 0x9E3779B9;
        private const uint PhaseMask = 0x85EBCA6B;

        // Kept only to hand the game's agent to the profile of a reload.
        private readonly IBoundAgent _agent;

        // A reload replaces each field from here to _asked: see Become.
        private Blueprint _blueprint;
        private Inputs _inputs;
        private Decider _decider;
        private TreeRunner _trees;
        private Intent _intent = Intent.None;
        private string? _order;
        private double _timer;
        private bool _beat;
        private bool _asked = true;

        private bool _busy;
        private bool _haltPending;

        internal Brain(Blueprint blueprint, IBoundAgent agent, Genome genome, uint salt)
        {
            uint seed = genome.Seed(salt);
            Genome = genome;
            Salt = salt;
            _agent = agent;
            _blueprint = blueprint;
            _inputs = new Inputs(blueprint, agent, genome);
            _trees = new TreeRunner(blueprint, agent, _inputs, seed ^ VerbStreamMask);
            _decider = new Decider(blueprint, _inputs, seed);
            _timer = blueprint.Cadence * new RandomStream(seed ^ PhaseMask).Draw();
        }

        /// <summary>The genome, as given.</summary>
        public Genome Genome { get; }

        /// <summary>The salt, as given.</summary>
        public uint Salt { get; }

        /// <summary>The name of the chosen action, or null.</summary>
        public string? Action => ActionName(_intent);

        /// <summary>The target of the chosen action, or -1.</summary>
        public int Target => _intent.Target;

        /// <summary>What the tree gave on the last act, or idle if there was none.</summary>
        public Status Status { get; private set; }

        /// <summary>The action that later decisions favour. Null or "" clears it. A squad sets it on every tick.</summary>
        public string? Order
        {
            get => _order;
            set
            {
                string? order = value?.Length > 0 ? value : null;
                if (_track != null && order != _order)
                {
                    Track?.Text(Tag.Order, order ?? "");
                }
                _order = order;
            }
        }

        /// <summary>How many decisions the brain has made.</summary>
        public long Decisions { get; private set; }

        /// <summary>How many times a sensor has returned NaN.</summary>
        public long NanReadings => _inputs.NanReadings;

        private ActionSpec? ActiveAction => _trees.Active.Exists ? _blueprint.Actions[_trees.Active.Action] : null;

        private bool IsHolding =>
            _intent.Exists && _blueprint.Actions[_intent.Action].Hold && _intent.Is(_trees.Active) && Status == Status.Running;

        /// <summary>The value of a gene, or its default if the genome lacks it.</summary>
        /// <exception cref="GaiException">The profile has no such gene.</exception>
        public double Gene(string id) => _inputs.Genes[IndexOf(id, _blueprint.GeneIds, "gene")];

        /// <summary>The present value of a signal.</summary>
        /// <exception cref="GaiException">The profile has no such signal.</exception>
        public double Signal(string name) => _inputs.Signals[IndexOf(name, _blueprint.SignalNames, "signal")];

        /// <summary>Thinks and then acts, for <paramref name="dt"/> seconds.</summary>
        /// <exception cref="GaiException"><paramref name="dt"/> is not from 0 to 1e9.</exception>
        public void Tick(double dt)
        {
            Think(dt);
            Act(dt);
        }

        /// <summary>The first half of a tick: steps the signals, and decides if a decision is due. It runs no verb.</summary>
        /// <exception cref="GaiException"><paramref name="dt"/> is not from 0 to 1e9.</exception>
        public void Think(double dt)
        {
            RequireReady(dt);
            if (_track != null)
            {
                OpenThink(dt);
            }
            _busy = true;
            bool threw = true;
            try
            {
                _inputs.ForgetReadings();
                _inputs.StepSignals(dt);
                KeepCadence(dt);
                if (_asked || (_beat && !IsHolding) || (_intent.Exists && !_inputs.IsOpen(_blueprint.Actions[_intent.Action])))
                {
                    _asked = _beat = false;
                    Decisions++;
                    _intent = _decider.Decide(_order);
                }
                _inputs.Track?.Fold(_inputs.Signals, _inputs.Signals.Length);
                threw = false;
            }
            finally
            {
                if (threw)
                {
                    _asked = true;
                    _inputs.ForgetReadings();
                }
                End(threw);
            }
        }

        /// <summary>The second half of a tick: runs the chosen action's tree.</summary>
        /// <exception cref="GaiException"><paramref name="dt"/> is not from 0 to 1e9.</exception>
        public void Act(double dt)
        {
            RequireReady(dt);
            if (_track != null)
            {
                OpenAct(dt);
            }
            _busy = true;
            bool threw = true;
            try
            {
                Status = _trees.Run(_intent, dt);
                if (_intent.Exists && Status != Status.Running)
                {
                    EndTree(_blueprint.Actions[_intent.Action]);
                }
                threw = false;
            }
            finally
            {
                _inputs.ForgetReadings();
                End(threw);
            }
        }

        /// <summary>Makes the next think decide, whatever the cadence or a hold says.</summary>
        public void RequestDecision()
        {
            Track?.Mark(Tag.Ask);
            _asked = true;
        }

        /// <summary>
        /// Stops the running verbs, drops the chosen action and requests a decision. If one of the brain's own verbs or
        /// sensors calls this, it happens when that half of the tick ends.
        /// </summary>
        public void Halt()
        {
            if (_busy)
            {
                _haltPending = true;
                return;
            }
            OpenHalt();
            _busy = true;
            try
            {
                _trees.HaltEveryVerb();
            }
            finally
            {
                _intent = Intent.None;
                Status = Status.Idle;
                _asked = true;
                _haltPending = false;
                End(threw: false);
            }
        }

        /// <summary>The reasons for the last decision, or null if there is none since the brain was made, resumed or reloaded.</summary>
        public Explanation? Explain() => _decider.Explain();

        private static int IndexOf(string name, List<string> known, string kind)
        {
            int index = known.IndexOf(Require.NotNull(name, kind));
            return index >= 0 ? index : throw new GaiException(kind, Names.Unknown(kind, name, known));
        }

        private string? ActionName(Intent intent) => intent.Exists ? _blueprint.ActionNames[intent.Action] : null;

        private void KeepCadence(double dt)
        {
            double cadence = _blueprint.Cadence;
            _timer -= dt;
            if (_timer <= 0)
            {
                _beat = true;
                _timer = cadence == 0 ? 0 : cadence - (-_timer % cadence);
            }
        }

        private void EndTree(ActionSpec action)
        {
            _asked |= action.DecideOnEnd;
            if (Status == Status.Success && action.Cooldown != null)
            {
                _inputs.StartCooling(action);
            }
        }

        private void RequireReady(double dt)
        {
            Require.TimeStep(dt);
            RequireAtRest();
        }

        private void End(bool threw)
        {
            _busy = false;
            if (_inputs.Track is Track track)
            {
                CloseCall(track, threw);
            }
            if (_haltPending)
            {
                Halt();
            }
        }

        private void RequireAtRest()
        {
            if (_busy)
            {
                throw new InvalidOperationException("A brain cannot be ticked, saved or reloaded by one of its own sensors or verbs.");
            }
        }
    }
}
