#nullable enable

using System;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Gai.Unity
{
    /// <summary>A kind of agent, as an asset: a profile's JSON and a genome to start from.</summary>
    [CreateAssetMenu(menuName = "GAI/Tuning")]
    public sealed class GumpTuning : ScriptableObject
    {
        // Keyed weakly by bindings, so that agents of one type share a compiled profile.
        private readonly ConditionalWeakTable<object, object> _compiled = new ConditionalWeakTable<object, object>();

        [SerializeField, Tooltip("A profile: the same JSON that every GAI runtime reads.")]
        private TextAsset? profile = null;

        [SerializeField, Tooltip("grunt, elite, berserker, sniper or scout.")]
        private string preset = "grunt";

        [SerializeField, Tooltip("Genes that differ from the preset, or that the profile adds. Each is from 0 to 1.")]
        private GeneOverride[] genes = Array.Empty<GeneOverride>();

        /// <summary>The preset with this asset's genes laid over it.</summary>
        /// <exception cref="GaiException">The preset is unknown, or a gene is bad.</exception>
        public Genome CreateGenome()
        {
            try
            {
                Genome genome = Genome.Preset(preset);
                foreach (GeneOverride gene in genes)
                {
                    genome = genome.With(gene.id, gene.value);
                }
                return genome;
            }
            catch (GaiException error)
            {
                throw InThisAsset(error);
            }
        }

        /// <summary>The compiled profile. It is compiled again only for other bindings, or when its text has changed.</summary>
        /// <exception cref="GaiException">No profile is assigned, or it is invalid.</exception>
        public Profile<TAgent> GetProfile<TAgent>(Bindings<TAgent> bindings)
        {
            var cache = (Compiled<TAgent>)_compiled.GetValue(Require.NotNull(bindings, nameof(bindings)), _ => new Compiled<TAgent>());
            try
            {
                string json = profile != null ? profile.text : throw new GaiException(nameof(profile), "is not assigned");
                if (cache.Profile == null || cache.Json != json)
                {
                    cache.Profile = new Profile<TAgent>(json, bindings);
                    cache.Json = json;
                }
                return cache.Profile;
            }
            catch (GaiException error)
            {
                throw InThisAsset(error);
            }
        }

        // Unity fills a list's first new element with zeros, and ignores the initialisers of its fields.
        private void OnValidate()
        {
            foreach (GeneOverride gene in genes)
            {
                if (string.IsNullOrEmpty(gene.id) && gene.value == 0)
                {
                    gene.value = GeneOverride.Neutral;
                }
            }
        }

        private GaiException InThisAsset(GaiException error) => new GaiException($"{name}, {error.Place}", error.Cause);

        // The value is a double so that 0.3 in the Inspector is the 0.3 of every other runtime.
        [Serializable]
        private sealed class GeneOverride
        {
            internal const double Neutral = 0.5;

            public string id = "";
            public double value = Neutral;
        }

        private sealed class Compiled<TAgent>
        {
            public string? Json;
            public Profile<TAgent>? Profile;
        }
    }
}
