package engine

import (
	"slices"

	"github.com/gailab/gailab/internal/core/tape"
)

// writeJSON adds what json.Marshal would make of the save.
func (s *Save) writeJSON(j *tape.JSON) {
	j.Raw(`{"format":`).Whole(int64(s.Format)).Raw(`,"kind":`).String(s.Kind).Raw(`,"profile":`).Whole(int64(s.Profile))
	writeNumbers(j.Raw(`,"genome":`), s.Genome)
	j.Raw(`,"salt":`).Whole(int64(s.Salt))
	j.Raw(`,"decisionStream":`).Whole(int64(s.DecisionStream)).Raw(`,"verbStream":`).Whole(int64(s.VerbStream))
	writeNumbers(j.Raw(`,"signals":`), s.Signals)
	j.Raw(`,"order":`).String(s.Order).Raw(`,"decisions":`).Whole(s.Decisions).Raw(`,"nanReadings":`).Whole(s.NaNReadings)
	j.Raw(`,"clock":`).Number(s.Clock).Raw(`,"timer":`).Number(s.Timer).Raw(`,"beat":`).Bool(s.Beat).Raw(`,"asked":`).Bool(s.Asked)
	s.Intent.write(j.Raw(`,"intent":`))
	s.Active.write(j.Raw(`,"active":`))
	j.Raw(`,"status":`).String(s.Status)
	writeList(j.Raw(`,"nodes":`), s.Nodes, savedNode.write)
	writeList(j.Raw(`,"cooldowns":`), s.Cooldowns, savedCooldown.write)
	writeShape(j, s.Shape)
	if s.Cooling != nil {
		writeList(j.Raw(`,"cooling":`), s.Cooling, savedCooling.write)
	}
	j.Raw("}")
}

func (s savedIntent) write(j *tape.JSON) {
	j.Raw(`{"action":`).String(s.Action).Raw(`,"target":`).Whole(int64(s.Target)).Raw("}")
}

func (s savedNode) write(j *tape.JSON) {
	j.Raw(`{"node":`).Whole(s.Node).Raw(`,"state":`).String(s.State).Raw(`,"progress":`).Number(s.Progress).Raw("}")
}

func (s savedCooldown) write(j *tape.JSON) {
	j.Raw(`{"action":`).String(s.Action).Raw(`,"node":`).Whole(s.Node).Raw(`,"readyAt":`).Number(s.ReadyAt)
	writeShape(j, s.Shape)
	j.Raw("}")
}

func (s savedCooling) write(j *tape.JSON) {
	j.Raw(`{"action":`).String(s.Action).Raw(`,"readyAt":`).Number(s.ReadyAt).Raw("}")
}

func writeShape(j *tape.JSON, shape *uint32) {
	if shape != nil {
		j.Raw(`,"shape":`).Whole(int64(*shape))
	}
}

func writeList[T any](j *tape.JSON, items []T, write func(T, *tape.JSON)) {
	j.Raw("[")
	for i, item := range items {
		write(item, j.Comma(i))
	}
	j.Raw("]")
}

func writeNumbers(j *tape.JSON, numbers map[string]float64) {
	names := make([]string, 0, 16) // on the stack
	for name := range numbers {
		names = append(names, name)
	}
	slices.Sort(names)
	j.Raw("{")
	for i, name := range names {
		j.Comma(i).String(name).Raw(":").Number(numbers[name])
	}
	j.Raw("}")
}
