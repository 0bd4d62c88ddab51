package evolve

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/evidence/figure"
	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/stats"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/lab/inputs"
)

// The files that hold genomes.
const (
	PoolFile = "pool.json"
	BestFile = "best-genome.json"
)

const kind = "evolution"

const mostFounders, mostGenes = 7, 6

func (b *breeding) files(program string, outcome Outcome) page.Files {
	files, flags := inputs.Files(b.Setup)
	files[PoolFile] = page.Bytes(b.pool.Save)
	files[BestFile] = page.JSON(b.best)
	files["data/generations.csv"] = page.CSV(b.records)
	const format = "--population %d --generations %d --episodes %d --cull %d --parents %d --rate %v --step %v"
	flags = append(flags, strings.Fields(fmt.Sprintf(format,
		b.Population, b.Generations, b.Episodes, b.CullPercent, b.Parents, b.Rate, b.Step))...)
	size := fmt.Sprintf(" %d genomes were bred for %d generations, each playing %d episodes a generation.",
		b.Population, b.Generations, b.Episodes)
	summary := page.Summary{
		Kind: kind, Title: "Evolution in the " + b.game.Title(),
		Paragraphs: []string{
			outcome.String() + " The brackets are a 95% interval. This is one lineage: another seed may end elsewhere.",
			inputs.Describe(b.game, b.Setup, "the founders have random genes") + size,
		},
		Figures: b.pictures(),
		Links: []page.Link{
			{Label: "the last generation, as a pool's save", Path: PoolFile},
			{Label: "its best genome", Path: BestFile},
			{Label: "every generation", Path: "data/generations.csv"},
		},
		Command: inputs.Command(program, "evolve", b.game, flags, b.Seed),
	}
	if len(outcome.Shares.Rows) > 0 {
		summary.Tables = []study.Table{outcome.Shares}
	}
	summary.AddTo(files)
	return files
}

func (b *breeding) pictures() []page.Picture {
	scores := []figure.Series{
		b.line("best", func(g generation) float64 { return g.best }),
		b.line("mean", func(g generation) float64 { return g.mean }),
		b.line("worst", func(g generation) float64 { return g.worst }),
	}
	diversity := []figure.Series{b.line("", func(g generation) float64 { return g.diversity })}
	return []page.Picture{{
		Name: "fitness", Drawing: figure.Chart{XLabel: "generation", YLabel: "score", Series: scores},
		Caption: "The members' scores, which are their fitness before its floor at zero. " +
			"Each generation plays new episodes, so much of the movement is luck.",
	}, {
		Name: "diversity", Drawing: figure.Chart{XLabel: "generation", YLabel: "deviation of a gene", Series: diversity},
		Caption: "Diversity: the standard deviation of a gene among the members, averaged over the genes.",
	}, {
		Name: "lineage", Drawing: b.lineage(),
		Caption: "Lineage: the share of the population's descent that is from each founder, a child taking half from each parent.",
	}, {
		Name: "genes", Drawing: b.genes(),
		Caption: "The means of the genes that moved most, of those that the profile reads. Some of the movement is drift.",
	}}
}

// An Outcome is how an evolution went.
type Outcome struct {
	// Gain is the last generation's score less the first's, on episodes that were not bred on.
	Gain stats.Estimate
	// Floored is the share of all fitnesses that were 0.
	Floored float64
	// Shares has no rows if the picks cannot be seen.
	Shares study.Table
}

func (o Outcome) String() string {
	reading := "That is no clear change."
	if o.Gain.Low > 0 {
		reading = "Breeding helped."
	} else if o.Gain.High < 0 {
		reading = "Breeding did harm, as can happen when what is good for one agent is bad for its side."
	}
	text := fmt.Sprintf("Gain in score on %d fresh episodes: %s. %s", testEpisodes, o.Gain, reading)
	if o.Floored > 0.25 {
		text += fmt.Sprintf(" %.0f%% of the fitnesses were at the floor of zero, where breeding cannot tell better from worse. "+
			"Weights that keep scores positive select more strongly.", 100*o.Floored)
	}
	return text
}

func (h *history) floored() (share float64) {
	for _, g := range h.generations {
		share += g.floored / float64(len(h.generations))
	}
	return share
}

func (h *history) line(name string, of func(generation) float64) figure.Series {
	line := figure.Series{Name: name}
	for i, g := range h.generations {
		line.Points = append(line.Points, figure.Point{X: float64(i), Estimate: stats.Exact(of(g))})
	}
	return line
}

// lineage names the founders who left most, and lumps the rest.
func (h *history) lineage() figure.Stack {
	founders := make([]int, len(h.last().ancestry))
	for i := range founders {
		founders[i] = i
	}
	slices.SortStableFunc(founders, func(a, b int) int { return cmp.Compare(h.last().ancestry[b], h.last().ancestry[a]) })
	stack, named := figure.Stack{XLabel: "generation", YLabel: "share of descent"}, min(len(founders), mostFounders)
	share := func(founders ...int) func(generation) float64 {
		return func(g generation) (sum float64) {
			for _, founder := range founders {
				sum += g.ancestry[founder]
			}
			return sum
		}
	}
	for _, founder := range founders[:named] {
		stack.Series = append(stack.Series, h.line(fmt.Sprint("founder ", founder+1), share(founder)))
	}
	if named < len(founders) {
		stack.Series = append(stack.Series, h.line("the others", share(founders[named:]...)))
	}
	return stack
}

func (b *breeding) genes() figure.Chart {
	ids := slices.DeleteFunc(kernel.IDs(b.last().genes), func(id string) bool {
		bySquad := b.game.Squads && (id == "teamwork" || id == "leadership")
		return !bySquad && !bytes.Contains(b.Profile, []byte(`"gene":"`+id+`"`))
	})
	chart := figure.Chart{XLabel: "generation", YLabel: "mean of the gene"}
	moved := func(id string) float64 { return math.Abs(b.last().genes[id] - b.generations[0].genes[id]) }
	slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(moved(b), moved(a)) })
	for _, id := range ids[:min(len(ids), mostGenes)] {
		chart.Series = append(chart.Series, b.line(id, func(g generation) float64 { return g.genes[id] }))
	}
	return chart
}

func (h *history) records(yield func([]string) bool) {
	ids, header := kernel.IDs(h.last().genes), []string{"generation", "best", "mean", "worst", "floored", "diversity", "founders"}
	for _, id := range ids {
		header = append(header, "gene."+id)
	}
	more := yield(header)
	for i, g := range h.generations {
		record := []string{strconv.Itoa(i)}
		for _, x := range []float64{g.best, g.mean, g.worst, g.floored, g.diversity, g.ancestry.Founders()} {
			record = append(record, page.Field(x))
		}
		for _, id := range ids {
			record = append(record, page.Field(g.genes[id]))
		}
		more = more && yield(record)
	}
}
