package sweep

import (
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/tuner"
)

// AgainstRandom returns the contest of a world with no entries of its own: its profile, and the random picker.
func AgainstRandom(world *arena.World) *study.Claim {
	profile, random := study.Cell{Series: "GAI"}, study.Cell{Series: "random"}
	claim := &study.Claim{
		ID: world.Name, Title: "GAI against a random picker in the " + world.Name, Worlds: []string{world.Name},
		Statement: "How much better than chance does the profile play?",
		Setup: "A run is one episode. GAI plays the world's profile with random genomes. " +
			"The random picker takes any verb with equal chance, and picks again when that ends, or now and then. Neither is tuned.",
		Runs: 50, QuickRuns: study.MinRuns, Variable: "none", Measures: Measures(world),
		Arms: []study.Arm{
			{Cell: profile, Run: func(t study.Trial) (map[string]float64, error) {
				return Setting{}.Play(world, arena.Setup{Profile: world.Profile, Weights: world.Weights}, t.Seed)
			}},
			{Cell: random, Run: func(t study.Trial) (map[string]float64, error) {
				controller, err := tuner.Build(world.Random(), nil)
				if err != nil {
					return nil, err
				}
				return Measure(world, t.Seed, nil, world.Weights, controller)
			}},
		},
		Figures: []study.Figure{{Name: "score", Caption: "The mean score of an agent.", Draw: func(r *study.Result) figure.Drawing {
			scores := figure.Group{}
			scores.Estimates = append(scores.Estimates, r.Estimate(score.Key, profile), r.Estimate(score.Key, random))
			return figure.Dots{XLabel: score.Label, Rows: []string{profile.Series, random.Series}, Groups: []figure.Group{scores}}
		}}},
	}
	for _, m := range claim.Measures {
		claim.Effects = append(claim.Effects, study.Condition{
			Label: "GAI less random: " + m.Label, Measure: m.Key, Cell: profile, Less: &random, Headline: m == score,
		})
	}
	return claim
}
