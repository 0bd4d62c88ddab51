package adapter

import (
	"encoding/json"
	"math"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/jsondoc"
)

const (
	huge     = math.MaxFloat64
	maxDraws = 1e6
)

func number(n jsondoc.Node) float64 { return n.Number(-huge, huge) }

func numbers(n jsondoc.Node) []float64 {
	list := []float64{}
	for _, item := range n.Items() {
		list = append(list, number(item))
	}
	return list
}

// notNegative is Number with a message that spares the reader the upper bound.
func notNegative(n jsondoc.Node) float64 {
	x := number(n)
	if x < 0 {
		n.Problem("must not be negative")
		return 0
	}
	return x
}

func echo(p jsondoc.Node) object { return object{"values": numbers(p.Key("values"))} }

// An arithmetic is one way to compute the kernels that a swarm has its own code for.
type arithmetic struct {
	exp    func(x float64) float64
	score  func(gene, order, smell, demand, personal, bias float64) float64
	pick   func(scores []float64, temperature, draw float64, probabilities []float64) int
	signal func(value, target, factor float64) float64
}

var scalar = arithmetic{exp: kernel.Exp, score: kernel.Score, pick: kernel.Pick, signal: kernel.StepSignal}

func (a arithmetic) answerExp(p jsondoc.Node) object {
	x := number(p.Key("x"))
	if x > 0 {
		p.Key("x").Problem("must not be above 0")
	}
	return object{"value": a.exp(x)}
}

func hash(p jsondoc.Node) object {
	return object{"seed": kernel.Hash(p.Key("genome").Genome(), p.Key("salt").Or(0.0).Uint32())}
}

func random(p jsondoc.Node) object {
	stream := kernel.Stream(p.Key("seed").Uint32())
	draws := make([]float64, p.Key("count").Whole(0, maxDraws))
	for i := range draws {
		draws[i] = stream.Float64()
	}
	return object{"draws": draws}
}

func (a arithmetic) answerScore(p jsondoc.Node) object {
	return object{"score": a.score(
		number(p.Key("gene")), number(p.Key("order")), number(p.Key("smell")), number(p.Key("demand")),
		number(p.Key("personal").Or(1.0)), number(p.Key("bias").Or(1.0)),
	)}
}

func order(p jsondoc.Node) object {
	return object{"strength": kernel.OrderStrength(number(p.Key("teamwork")))}
}

func (a arithmetic) answerPick(p jsondoc.Node) object {
	var scores []float64
	for _, item := range p.Key("scores").Items() {
		if item.Value == nil {
			scores = append(scores, kernel.Gated)
		} else {
			scores = append(scores, number(item))
		}
	}
	draw := p.Key("draw").Number(0, math.Nextafter(1, 0))
	probabilities := make([]float64, len(scores))
	temperature := notNegative(p.Key("temperature").Or(kernel.DefaultTemperature))
	index := a.pick(scores, temperature, draw, probabilities)
	return object{"probabilities": probabilities, "index": index}
}

func (a arithmetic) answerSignal(p jsondoc.Node) object {
	tau := kernel.Tau(number(p.Key("base")), number(p.Key("gene")), number(p.Key("gain")))
	value := number(p.Key("value"))
	values := []float64{}
	for _, step := range p.Key("steps").Items() {
		value = a.signal(value, number(step.Key("target")), kernel.SignalFactor(notNegative(step.Key("dt")), tau))
		values = append(values, value)
	}
	return object{"tau": tau, "values": values}
}

func fitness(p jsondoc.Node) object {
	weights := p.Key("weights").NamedNumbers(-huge, huge)
	stats := p.Key("stats").NamedNumbers(-huge, huge)
	return object{"fitness": kernel.Fitness(weights, stats)}
}

func breed(p jsondoc.Node) object {
	var genomes []kernel.Genome
	for _, item := range p.Key("genomes").Items() {
		genome := item.Genome()
		genomes = append(genomes, genome)
		if p.Sound() && !kernel.SameIDs(genomes[0], genome) {
			item.Problem("has other genes than the first genome")
		}
	}
	scores := numbers(p.Key("fitness"))
	if len(genomes) == 0 || len(scores) != len(genomes) {
		p.Problem("must have one or more genomes, and a fitness for each")
	}
	stream := kernel.Stream(p.Key("seed").Uint32())
	defaults := kernel.DefaultBreeding
	rules := kernel.Breeding{
		CullPercent: int(p.Key("cullPercent").Or(float64(defaults.CullPercent)).Whole(0, 100)),
		Parents:     int(min(p.Key("parents").Or(float64(defaults.Parents)).Whole(1, 1<<53), math.MaxInt32)),
		Rate:        p.Key("rate").Or(defaults.Rate).Number(0, 1),
		Step:        p.Key("step").Or(defaults.Step).Number(0, 1),
	}
	if !p.Sound() {
		return nil
	}
	for i, bred := range rules.Generation(genomes, scores, &stream) {
		genomes[i] = bred.Genome
	}
	return object{"genomes": genomes}
}

func preset(p jsondoc.Node) object {
	genome, err := gai.Preset(p.Key("name").Text())
	if err != nil {
		p.Key("name").Problem("%v", err)
	}
	return object{"genome": genome}
}

func label(_ int, params json.RawMessage) (object, error) {
	var p struct{ Genome json.RawMessage }
	if err := json.Unmarshal(params, &p); err != nil {
		return nil, err
	}
	genome, err := gai.LoadGenome(p.Genome)
	return object{"label": genome.Label()}, err
}
