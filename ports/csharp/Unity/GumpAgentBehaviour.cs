#nullable enable

using UnityEngine;

namespace Gai.Unity
{
    /// <summary>
    /// Owns a brain and ticks it on every frame, unless a <see cref="GumpSquadDirector"/> does. Derive from
    /// <see cref="GumpAgentBehaviour{TSelf}"/>.
    /// </summary>
    public abstract class GumpAgentBehaviour : MonoBehaviour
    {
        [SerializeField, Tooltip("The profile and the genome.")]
        private GumpTuning? tuning = null;

        [SerializeField, Tooltip("Agents with the same genome and salt draw the same numbers. Give each its own.")]
        private uint salt = 0;

        private Brain? _brain;

        // True if this package, and not the game, disabled the component. A new brain or squad then enables it again.
        private bool _retired;

        private protected GumpAgentBehaviour()
        {
        }

        /// <summary>The brain, which is made from the Inspector's tuning and salt when first needed.</summary>
        /// <exception cref="GaiException">The tuning is missing or invalid.</exception>
        public Brain Brain => _brain ?? Adopt(CreateBrain(Tuning, Tuning.CreateGenome(), salt));

        /// <summary>The director of the agent's squad, or null.</summary>
        public GumpSquadDirector? Director { get; internal set; }

        internal int MemberId { get; set; }

        // Unity's isActiveAndEnabled would not do: it is false until OnEnable, and so throughout Awake.
        internal bool CanJoin => gameObject.activeInHierarchy && (enabled || _retired);

        private GumpTuning Tuning => tuning != null ? tuning : throw new GaiException($"{name}, tuning", "is not assigned");

        /// <summary>
        /// Halts the present brain, if any, and makes a new one: for an agent that is spawned or reused. An agent that was
        /// disabled for being dead, or for a bad tuning, is enabled again.
        /// </summary>
        /// <param name="tuning">Gives the profile.</param>
        /// <param name="salt">Keeps this agent's draws apart from its clones'.</param>
        /// <param name="genome">The genes, such as a pool member's; the tuning's if null.</param>
        /// <exception cref="GaiException">The tuning or genome is invalid, or the agent is in a squad.</exception>
        public void Initialize(GumpTuning tuning, uint salt, Genome? genome = null)
        {
            Require.NotNull(tuning, nameof(tuning));
            RequireNoSquad();
            Brain brain = CreateBrain(tuning, genome ?? tuning.CreateGenome(), salt);
            this.tuning = tuning;
            this.salt = salt;
            Replace(brain);
        }

        /// <summary>Halts the present brain, if any, and continues one from <see cref="Gai.Brain.Save"/>.</summary>
        /// <exception cref="GaiException">The save or tuning is invalid, or the agent is in a squad.</exception>
        public void Resume(string save)
        {
            RequireNoSquad();
            Replace(ReadBrain(save));
        }

        internal Brain ReadBrain(string save) => ResumeBrain(Tuning, save);

        internal void Replace(Brain brain)
        {
            _brain?.Halt();
            Adopt(brain);
            Revive();
        }

        /// <summary>Hands a recording that has just started the brain, if there is one yet.</summary>
        internal void ReportTo(RecordedScene scene)
        {
            if (_brain != null)
            {
                scene.AddAgent(this, _brain);
            }
        }

        /// <summary>Disables an agent that is dead or has no sound tuning.</summary>
        internal void Retire()
        {
            enabled = false;
            _retired = true;
        }

        /// <summary>Undoes <see cref="Retire"/>.</summary>
        internal void Revive()
        {
            if (_retired)
            {
                _retired = false;
                enabled = true;
            }
        }

        internal void RequireNoSquad()
        {
            if (Director is not null)
            {
                throw new GaiException(name, $"is in the squad of {Director.name}, and must leave it first");
            }
        }

        /// <summary>Makes sure of a brain. A bad tuning is logged once, and disables the agent.</summary>
        internal bool TryWake()
        {
            try
            {
                _ = Brain;
                return true;
            }
            catch (GaiException error)
            {
                Debug.LogException(error, this);
                Retire();
                return false;
            }
        }

        /// <summary>Ticks the brain by <c>Time.deltaTime</c>. Override it to keep another clock.</summary>
        protected virtual void Update()
        {
            if (Director is null && TryWake())
            {
                Brain.Tick(Time.deltaTime);
            }
        }

        /// <summary>Leaves the squad and halts the brain. An override must call this.</summary>
        protected virtual void OnDisable()
        {
            _retired = false;
            Director?.Release(this);
            _brain?.Halt();
        }

        private protected abstract Brain CreateBrain(GumpTuning source, Genome genome, uint brainSalt);

        private protected abstract Brain ResumeBrain(GumpTuning source, string save);

        private Brain Adopt(Brain brain)
        {
            RecordedScene.Current?.AddAgent(this, brain, replaced: _brain);
            return _brain = brain;
        }
    }
}
