package property

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/wire"
)

var squadLaws = []Law{
	{
		Name: "squad/leader-gives-the-order", Section: "6.2", Methods: []string{"squad"},
		Statement: "The first living member with the most leadership leads. " +
			"The others decide under the command, or else under the leader's intent of the same tick.",
		generate: anyCase("squad"), holds: leaderGivesTheOrder,
	},
	{
		Name: "squad/the-dead-do-nothing", Section: "6.1", Methods: []string{"squad"},
		Statement: "A dead member stays in the list with no intent. " +
			"Once its verbs are halted it reads, feels, decides and does nothing.",
		generate: caseWhere("squad", hasKill), holds: theDeadDoNothing,
	},
}

// An expectedMember is what a request alone says of a member.
type expectedMember struct {
	id, leadership float64
	profile        object
	// joined and killed are indexes of steps. killed is -1 for the living.
	joined, killed int
}

func (r expectedMember) alive() bool { return r.killed < 0 }

// rosters returns the members after each step.
func rosters(params object) (after [][]expectedMember) {
	profiles := items[object](params, "profiles")
	var roster []expectedMember
	for i, step := range stepsOf(params) {
		for _, joiner := range items[object](step, "join") {
			id := number(joiner, "id")
			profile := profiles[int(id)%len(profiles)]
			roster = append(roster, expectedMember{
				id:         id,
				leadership: geneOf(profile, wire.At[object](joiner, "genome"), "leadership"),
				profile:    profile,
				joined:     i,
				killed:     -1,
			})
		}
		leavers := items[float64](step, "leave")
		roster = slices.DeleteFunc(roster, func(r expectedMember) bool { return slices.Contains(leavers, r.id) })
		for j, r := range roster {
			if r.alive() && slices.Contains(items[float64](step, "kill"), r.id) {
				roster[j].killed = i
			}
		}
		after = append(after, slices.Clone(roster))
	}
	return after
}

// squad returns a trace whose members are those of the rosters, or else fails the trial.
func (t *trial) squad(params object) ([]squadEntry, [][]expectedMember) {
	trace := askTrace[squadEntry](t, "squad", params)
	after := rosters(params)
	for i, roster := range after {
		trace[i].Members = sized(t, fmt.Sprintf("step %d's members", i), trace[i].Members, len(roster))
		for j, member := range trace[i].Members {
			if r := roster[j]; member.ID != r.id || member.Alive != r.alive() {
				t.fail(fmt.Errorf("step %d lists member %.0f with alive = %v, not member %.0f with %v",
					i, member.ID, member.Alive, r.id, r.alive()))
			}
		}
	}
	return trace, after
}

func leaderGivesTheOrder(t *trial, params object) error {
	trace, after := t.squad(params)
	command := ""
	for i, step := range stepsOf(params) {
		if given, is := step["command"].(string); is {
			command = given
		}
		err := cmp.Or(t.checkLeader(trace[i].Leader, after[i]), t.checkOrders(trace[i], after[i], command))
		if err != nil {
			return fmt.Errorf("step %d: %w", i, err)
		}
	}
	return nil
}

func (t *trial) checkLeader(leader float64, roster []expectedMember) error {
	best := expectedMember{id: -1, leadership: -1}
	for _, r := range roster {
		if r.alive() && r.leadership > best.leadership {
			best = r
		}
	}
	asGood := func(r expectedMember) bool {
		return r.id == leader && r.alive() && t.confuses(r.leadership, best.leadership)
	}
	if leader != best.id && !slices.ContainsFunc(roster, asGood) {
		return fmt.Errorf("the leader is %.0f, not %.0f", leader, best.id)
	}
	return nil
}

func (t *trial) checkOrders(entry squadEntry, roster []expectedMember, command string) error {
	order := command
	for _, member := range entry.Members {
		if member.ID == entry.Leader {
			order = cmp.Or(command, member.Brain.Action)
		}
	}
	if entry.Order != order {
		return fmt.Errorf("the squad's order is %q, not %q", entry.Order, order)
	}
	for j, member := range entry.Members {
		if member.Brain.Decision == nil {
			continue
		}
		profile := roster[j].profile
		heard := order
		if member.ID == entry.Leader {
			heard = command
		}
		for k, action := range t.decisionIn(member.Brain, profile).Actions {
			name := wire.At[string](profile, "actions", k, "name")
			if action.Open && (action.Order > 0) != (name == heard) {
				return fmt.Errorf("member %.0f, whose order is %q, gave %q an order term of %v",
					member.ID, heard, name, action.Order)
			}
		}
	}
	return nil
}

func hasKill(params object) bool {
	return slices.ContainsFunc(stepsOf(params), func(step object) bool { return step["kill"] != nil })
}

func theDeadDoNothing(t *trial, params object) error {
	trace, after := t.squad(params)
	signals := map[float64][]float64{} // of each member, a step ago
	for i, entry := range trace {
		for j, r := range after[i] {
			brain := entry.Members[j].Brain
			if r.joined == i {
				signals[r.id] = make([]float64, len(wire.At[list](r.profile, "signals")))
			}
			if sign := signOfLife(brain, signals[r.id], r.killed == i); !r.alive() && sign != "" {
				return fmt.Errorf("in step %d, member %.0f, killed in step %d, %s", i, r.id, r.killed, sign)
			}
			signals[r.id] = brain.Signals
		}
	}
	return nil
}

// signOfLife returns what a record shows that a dead member's may not, or "".
func signOfLife(brain brainRecord, oldSignals []float64, justKilled bool) string {
	switch {
	case brain.Action != "" || brain.Target != -1 || brain.Status != "idle":
		return fmt.Sprintf("has action %q, target %v and status %q", brain.Action, brain.Target, brain.Status)
	case brain.Decision != nil:
		return "made a decision"
	case len(brain.Reads) > 0:
		return fmt.Sprintf("called sensors %q", brain.Reads)
	case !slices.Equal(brain.Signals, oldSignals):
		return fmt.Sprintf("had its signals go from %v to %v", oldSignals, brain.Signals)
	case slices.ContainsFunc(brain.Events, func(e event) bool { return e.Halted == nil || !justKilled }):
		return "had a verb called, or halted late"
	}
	return ""
}
