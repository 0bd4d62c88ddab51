package engine

import (
	"github.com/gailab/gailab/internal/core/kernel"
)

const maxClock = 1e24

// A Save is a brain in the form of sections 8.1 and 11.6. The fields that only format 2 has are nil in format 1.
type Save struct {
	Format         int                `json:"format"`
	Kind           string             `json:"kind"`
	Profile        uint32             `json:"profile"`
	Genome         kernel.Genome      `json:"genome"`
	Salt           uint32             `json:"salt"`
	DecisionStream kernel.Stream      `json:"decisionStream"`
	VerbStream     kernel.Stream      `json:"verbStream"`
	Signals        map[string]float64 `json:"signals"`
	Order          string             `json:"order"`
	Decisions      int64              `json:"decisions"`
	NaNReadings    int64              `json:"nanReadings"`
	Clock          float64            `json:"clock"`
	Timer          float64            `json:"timer"`
	Beat           bool               `json:"beat"`
	Asked          bool               `json:"asked"`
	Intent         savedIntent        `json:"intent"`
	Active         savedIntent        `json:"active"`
	Status         string             `json:"status"`
	Nodes          []savedNode        `json:"nodes"`
	Cooldowns      []savedCooldown    `json:"cooldowns"`
	Shape          *uint32            `json:"shape,omitzero"`
	Cooling        []savedCooling     `json:"cooling,omitzero"`
}

type savedIntent struct {
	Action string `json:"action"`
	Target int    `json:"target"`
}

type savedNode struct {
	Node     int64   `json:"node"`
	State    string  `json:"state"`
	Progress float64 `json:"progress"`
}

type savedCooldown struct {
	Action  string  `json:"action"`
	Node    int64   `json:"node"`
	ReadyAt float64 `json:"readyAt"`
	Shape   *uint32 `json:"shape,omitzero"`
}

type savedCooling struct {
	Action  string  `json:"action"`
	ReadyAt float64 `json:"readyAt"`
}

// Save returns the agent's whole state.
func (a *Agent[A]) Save() (*Save, error) {
	if a.busy {
		return nil, errBusy
	}
	return a.save(a.Game.Format), nil
}

func (a *Agent[A]) save(format int) *Save {
	p := a.Game.Program
	shapeOf := func(action int) *uint32 {
		switch {
		case format == 1:
			return nil
		case action == None:
			return new(uint32)
		}
		return new(p.ActionTable[action].Shape)
	}
	save := &Save{
		Format:         format,
		Kind:           "brain",
		Profile:        p.Fingerprint,
		Genome:         a.Genome,
		Salt:           a.Salt,
		DecisionStream: a.DecisionStream,
		VerbStream:     a.VerbStream,
		Signals:        map[string]float64{},
		Order:          a.Order,
		Decisions:      a.Decisions,
		NaNReadings:    a.NaNReadings,
		Clock:          a.Clock,
		Timer:          a.Timer,
		Beat:           a.Beat,
		Asked:          a.Asked,
		Intent:         savedIntent{p.ActionName(a.Intent), a.Intent.Target},
		Active:         savedIntent{p.ActionName(a.Active), a.Active.Target},
		Status:         StatusNames[a.Status],
		Nodes:          []savedNode{},
		Cooldowns:      []savedCooldown{},
		Shape:          shapeOf(a.Active.Action),
	}
	if format > 1 {
		save.Cooling = []savedCooling{}
	}
	for i, name := range p.Signals {
		save.Signals[name] = a.Signals[i]
	}
	for i, state := range a.States {
		if state != Idle {
			save.Nodes = append(save.Nodes, savedNode{int64(i), StatusNames[state], a.Progress[i]})
		}
	}
	for index, action := range p.ActionTable {
		for i, n := range action.Tree {
			if n.Kind == CooldownNode && a.ReadyAt[n.Slot] > a.Clock {
				save.Cooldowns = append(save.Cooldowns, savedCooldown{p.Actions[index], int64(i), a.ReadyAt[n.Slot], shapeOf(index)})
			}
		}
		if action.Cooldown.Origin != Absent && a.ReadyAt[action.CooldownSlot] > a.Clock {
			save.Cooling = append(save.Cooling, savedCooling{p.Actions[index], a.ReadyAt[action.CooldownSlot]})
		}
	}
	return save
}
