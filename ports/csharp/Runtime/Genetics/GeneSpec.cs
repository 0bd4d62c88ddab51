#nullable enable

using System.Collections.Generic;
using System.Linq;

namespace Gai
{
    /// <summary>A gene that a profile can read: a core gene, or one that the profile declares.</summary>
    public sealed class GeneSpec
    {
        internal const double Neutral = 0.5;

        internal GeneSpec(string id, double defaultValue, string description)
        {
            Id = id;
            Default = defaultValue;
            Description = description;
        }

        /// <summary>The eleven genes that every profile has.</summary>
        public static IReadOnlyList<GeneSpec> Core { get; } = new[]
        {
            "aggression", "caution", "patience", "curiosity", "teamwork", "leadership",
            "loyalty", "discipline", "greed", "chaos", "favouriteNumber",
        }.Select(id => new GeneSpec(id, Neutral, "")).ToList().AsReadOnly();

        /// <summary>The gene's key in a genome.</summary>
        public string Id { get; }

        /// <summary>The value of the gene in a genome that lacks it.</summary>
        public double Default { get; }

        /// <summary>The profile's description of the gene, or "".</summary>
        public string Description { get; }
    }
}
