package wide

import (
	"fmt"

	"github.com/gailab/gailab/internal/conform/cases"
)

// timeFamilies each have a run past 2^8 ticks, and then one past 2^16. A tick does as little as it can.
func timeFamilies() []Family {
	family := func(name, method string, generate func(g *cases.Gen, period int) object) Family {
		periods := []int{1 << 8, 1 << 16}
		return Family{
			Name: "time/" + method + "/" + name, Method: method, Cases: len(periods), Slow: true,
			generate: func(g *cases.Gen, index int) object { return generate(g, periods[index]) },
		}
	}
	return []Family{
		family("steady", "brain", steadyBrain), family("restless", "save", restlessBrain), family("squad", "save", lastingSquad),
	}
}

// overrun is how many ticks a run goes on after its period.
const overrun = 24

// nearWraps returns the counts of ticks at which a counter that wraps after a period could come round.
// It may count each half of a tick, and may skip 0.
func nearWraps(period int) (ticks []int) {
	for _, wrap := range []int{period / 2, period} {
		for offset := -2; offset <= 2; offset++ {
			ticks = append(ticks, wrap+offset)
		}
	}
	return ticks
}

// steadyBrain keeps one intent for the whole period, under an order given at the start. One reading changes
// on every tick, and a verb, a wait, a timeout, a cooldown and a repeat all last through the period. Other sensors
// are left unread for just as long as a counter takes to wrap. At the end another action takes over.
func steadyBrain(g *cases.Gen, period int) object {
	const dt = 1.0 / 60
	steps := make([]object, period+overrun)
	for i := range steps {
		steps[i] = object{"dt": dt, "readings": object{"x": float64(i % 7)}}
	}
	sensors := list{"x", "look", "done"}
	looks := list{object{"condition": object{"sensor": "look"}}}
	// lookAt has a sensor of its own read in these ticks alone, with another reading each time.
	lookAt := func(ticks ...int) {
		sensor := fmt.Sprint("s", len(looks))
		sensors = append(sensors, sensor)
		var isTime list
		for _, tick := range ticks {
			isTime = append(isTime, object{"condition": object{"sensor": "look", "above": float64(tick - 1), "below": float64(tick + 1)}})
			readings := mapIn(steps[tick], "readings")
			readings["look"], readings[sensor] = float64(tick), float64(tick+1)
			steps[tick]["results"] = object{"note": "success"}
		}
		note := object{"verb": "note", "args": list{object{"sensor": sensor}}}
		looks = append(looks, object{"selector": list{object{"inverter": object{"selector": isTime}}, note}})
	}
	for _, ticks := range nearWraps(period) {
		lookAt(ticks)
		lookAt(3, 3+ticks)
	}
	lasting := func(extraTicks int) float64 { return float64(period+extraTicks) * dt }
	then := func(node any, verb string) object { return object{"sequence": list{node, object{"verb": verb}}} }
	looks = append(looks, object{"cooldown": object{"verb": "note"}, "seconds": lasting(-4)})
	tree := object{"parallel": list{
		object{"selector": list{object{"timeout": object{"verb": "walk"}, "seconds": lasting(6)}, object{"verb": "late"}}},
		then(object{"wait": lasting(8)}, "waited"),
		then(object{"repeat": object{"condition": object{"sensor": "x", "above": -1.0}}, "times": float64(period + 10)}, "counted"),
		object{"repeat": object{"inverter": object{"sequence": append(looks, fails())}}},
	}}
	steps[0]["order"] = "flee"
	for _, step := range steps[len(steps)-4:] {
		mapIn(step, "readings")["done"] = 1.0
	}
	steps[len(steps)-4]["decide"] = true
	return object{
		"profile": object{
			"format": 1.0, "temperature": 0.0, "cadence": 0.3,
			"signals": list{object{"name": "mood", "sensor": "x", "base": 1.0, "gene": "caution", "gain": 1.0}},
			"actions": list{
				object{"name": "stay", "gene": "greed", "hold": true, "tree": tree},
				object{"name": "flee", "gene": "greed", "gate": object{"sensor": "done"}},
			},
		},
		"genome": object{"greed": g.Float64()}, "sensors": sensors, "steps": asList(steps),
		"verbs": list{"walk", "note", "late", "waited", "counted", "flee"},
	}
}

// restlessBrain decides, halts a verb, starts it again and reads a NaN on every tick, and its order and dt change
// as often. Only the save is returned: its counters, streams and signal sum up the whole run.
func restlessBrain(g *cases.Gen, period int) object {
	steps := make([]object, period+overrun)
	for i := range steps {
		steps[i] = object{
			"dt": 0.1 + float64(i%2)/8, "order": []string{"walk", ""}[i%2], "nan": list{"n"}, "readings": object{"x": float64(i % 3)},
		}
	}
	return object{
		"of": "brain", "genome": object{"greed": g.Float64()}, "sensors": list{"x", "n"}, "verbs": list{"walk"}, "steps": asList(steps),
		"profile": object{
			"format": 1.0, "cadence": 0.07,
			"signals": list{object{"name": "mood", "sensor": "x", "base": 1e4, "gene": "caution", "gain": 1.0}},
			"actions": list{object{"name": "walk", "gene": "greed", "target": "x", "smell": object{"sensor": "n"}}},
		},
	}
}

// lastingSquad has one member under a command given at the start. Others, who tie for the lead, join just as a
// counter of the squad's ticks could wrap. In the short run a visitor also comes and goes on every tick.
func lastingSquad(g *cases.Gen, period int) object {
	genome := object{"leadership": g.Float64()}
	steps := make([]object, period+overrun)
	for i := range steps {
		steps[i] = object{"dt": 0.1}
		if period <= 1<<8 {
			steps[i]["join"], steps[i]["leave"] = list{object{"id": 1.0, "genome": genome}}, list{1.0}
		}
	}
	for _, tick := range []int{0, period - 2, period - 1, period, period + 1} {
		appendTo(steps[tick], "join", object{"id": float64(2 + tick), "genome": genome})
	}
	steps[0]["command"] = "walk"
	steps[len(steps)-2]["command"] = ""
	return object{
		"of": "squad", "sensors": list{}, "verbs": list{"walk"}, "steps": asList(steps),
		"profiles": list{object{"format": 1.0, "cadence": 2.0, "actions": list{object{"name": "walk", "gene": "greed"}}}},
	}
}

func asList(steps []object) list {
	items := make(list, len(steps))
	for i, step := range steps {
		items[i] = step
	}
	return items
}
