package swarm

import (
	"maps"
	"math"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/kernel"
)

// pack overwrites all of a lane with the state of a lone agent.
func (s *Swarm) pack(b *block, id int32, from *engine.State) {
	lane := laneOf(id)
	b.records[lane] = record{
		decisions:   from.Decisions,
		nanReadings: from.NaNReadings,
		stream:      from.DecisionStream,
		order:       s.orders.intern(from.Order),
	}
	b.setIntents(id, from.Intent, from.Active)
	b.setStatus(id, from.Status)
	b.beat.put(id, from.Beat)
	b.asked.put(id, from.Asked)
	b.timer[lane] = from.Timer
	b.clock[lane] = from.Clock
	b.verbStreams[lane] = from.VerbStream
	b.salts[lane] = from.Salt
	for i, value := range from.Signals {
		b.signals[i][lane] = value
	}
	for i, pace := range s.plan.paces {
		tau := kernel.Tau(pace.Base, from.Genes[pace.Gene], pace.Gain)
		b.taus[i][lane] = tau
		b.factors[i][lane] = kernel.SignalFactor(b.factorDt, tau)
	}
	for i, reading := range from.Readings {
		b.isRead[i].put(id, !math.IsNaN(reading))
		if b.isRead[i].has(id) {
			b.readings[i][lane] = reading
		}
	}
	for i, readyAt := range from.ReadyAt {
		b.readyAt[i][lane] = readyAt
	}
	s.plan.packGenome(b, id, from)
	s.plan.packNodes(b, id, from)
	s.plan.packDecision(b, id, &from.Last)
}

// unpack returns the state of the agent in a lane, as a lone agent has it.
func (s *Swarm) unpack(b *block, id int32) engine.State {
	lane := laneOf(id)
	r := b.records[lane]
	to := s.plan.NewState()
	to.Decisions = r.decisions
	to.NaNReadings = r.nanReadings
	to.DecisionStream = r.stream
	to.Order = s.orders.name(r.order)
	to.Ordered = slices.Index(s.plan.Actions, to.Order)
	to.Intent = b.intent(id)
	to.Active = engine.Intent{Action: int(r.active), Target: int(b.activeTargets[lane])}
	to.Status = b.status(id)
	to.Beat = b.beat.has(id)
	to.Asked = b.asked.has(id)
	to.Timer = b.timer[lane]
	to.Clock = b.clock[lane]
	to.VerbStream = b.verbStreams[lane]
	to.Salt = b.salts[lane]
	for i := range to.Signals {
		to.Signals[i] = b.signals[i][lane]
	}
	for i := range to.Readings {
		if b.isRead[i].has(id) {
			to.Readings[i] = b.readings[i][lane]
		}
	}
	for i := range to.ReadyAt {
		to.ReadyAt[i] = b.readyAt[i][lane]
	}
	s.plan.unpackGenome(b, id, &to)
	s.plan.unpackNodes(b, id, &to)
	s.plan.unpackDecision(b, id, &to.Last)
	return to
}

func (p *plan) packGenome(b *block, id int32, from *engine.State) {
	copy(b.row(id), from.Genes)
	known := 0
	for i, gene := range p.Genes {
		_, given := from.Genome[gene]
		b.given[i].put(id, given)
		if given {
			known++
		}
	}
	if known < len(from.Genome) {
		b.strayGenes[id] = maps.Clone(from.Genome)
	}
}

func (p *plan) unpackGenome(b *block, id int32, to *engine.State) {
	copy(to.Genes, b.row(id))
	to.Genome = kernel.Genome{}
	maps.Copy(to.Genome, b.strayGenes[id])
	for i, gene := range p.Genes {
		if b.given[i].has(id) {
			to.Genome[gene] = to.Genes[i]
		}
	}
}

// counter returns the column in which node i keeps its progress, or nil if it keeps none.
func (p *plan) counter(b *block, s *engine.State, i int) *column {
	if s.States[i] != engine.Running || p.actions[s.Active.Action].progress[i] == engine.None {
		return nil
	}
	return &b.progress[p.actions[s.Active.Action].progress[i]]
}

func (p *plan) packNodes(b *block, id int32, from *engine.State) {
	for i, status := range from.States {
		state, counter := &b.nodes[i], p.counter(b, from, i)
		state.running.put(id, status == engine.Running)
		state.settled.put(id, status > engine.Running)
		state.succeeded.put(id, status == engine.Success)
		state.carried.put(id, counter == nil && from.Progress[i] != 0)
		if counter != nil {
			counter[laneOf(id)] = from.Progress[i]
		} else if state.carried.has(id) && b.strayProgress[id] == nil {
			b.strayProgress[id] = slices.Clone(from.Progress)
		}
	}
}

func (p *plan) unpackNodes(b *block, id int32, to *engine.State) {
	for i := range to.States {
		state := &b.nodes[i]
		switch {
		case state.running.has(id):
			to.States[i] = engine.Running
		case state.settled.has(id) && state.succeeded.has(id):
			to.States[i] = engine.Success
		case state.settled.has(id):
			to.States[i] = engine.Failure
		}
		to.HasStrayNodes = to.HasStrayNodes || state.settled.has(id)
		if counter := p.counter(b, to, i); counter != nil {
			to.Progress[i] = counter[laneOf(id)]
		} else if state.carried.has(id) {
			to.Progress[i] = b.strayProgress[id][i]
		}
	}
}

// termsOf returns the terms that an action's values give, in the order of action.terms.
func termsOf(t *kernel.Terms) [4]*float64 {
	return [4]*float64{&t.Smell, &t.Demand, &t.Personal, &t.Bias}
}

// packDecision keeps only the inputs of the last decision: the gates, the order and the terms that vary.
func (p *plan) packDecision(b *block, id int32, last *engine.Decision) {
	b.explained.put(id, last.Made)
	if !last.Made {
		return
	}
	b.records[laneOf(id)].lastOrder = engine.None
	for i, a := range p.actions {
		open := last.Scores[i] != kernel.Gated
		b.wasOpen[i].put(id, open)
		if open && last.Terms[i].Order > 0 {
			b.records[laneOf(id)].lastOrder = orderID(i)
		}
		for k, value := range termsOf(&last.Terms[i]) {
			if a.terms[k].constant == nil {
				b.row(id)[a.terms[k].place] = *value
			}
		}
	}
}

// unpackDecision works the last decision out again, from the inputs that the block has kept.
func (p *plan) unpackDecision(b *block, id int32, last *engine.Decision) {
	last.Made = b.explained.has(id)
	if !last.Made {
		return
	}
	r, row := b.records[laneOf(id)], b.row(id)
	for i, a := range p.actions {
		last.Scores[i] = kernel.Gated
		if b.wasOpen[i].has(id) {
			last.Terms[i] = a.keptTerms(row, r.lastOrder == orderID(i))
			last.Scores[i] = last.Terms[i].Score()
		}
	}
	last.Draw = r.stream.LastDraw()
	picked := kernel.Pick(last.Scores, p.Temperature, last.Draw, last.Probabilities)
	last.Picked = engine.Intent{Action: picked, Target: b.intent(id).Target}
}

// keptTerms returns the action's clamped terms at the last decision, from an agent's row.
func (a *action) keptTerms(row []float64, ordered bool) kernel.Terms {
	terms := kernel.Terms{Gene: row[a.Gene]}
	if ordered {
		terms.Order = kernel.OrderStrength(row[kernel.Teamwork])
	}
	for k, value := range termsOf(&terms) {
		if a.terms[k].constant == nil {
			*value = row[a.terms[k].place]
		} else {
			*value = a.terms[k].Offset
		}
	}
	terms.Clamp()
	return terms
}
