package checks

import (
	"slices"
	"strings"
)

// The profile of the brains that are saved and resumed. The nodes of a are:
//
//	0 sequence
//	1   cooldown
//	2     verb c
//	3   parallel
//	4     verb b
//	5     wait
//	6     verb a
var (
	savedProfile = profileOf(`"temperature":0,"cadence":1,`+fearOfX,
		`{"name":"a","gene":"chaos","target":"z","tree":{"sequence":[{"cooldown":{"verb":"c"},"seconds":2},
		{"parallel":[{"verb":"b"},{"wait":1},{"verb":"a"}]}]}}`, rivalB)
	savedFingerprint = fingerprint(savedWords)
)

// savedWords is the words of savedProfile's fingerprint.
const savedWords = `#0 #1 signal fear x #2 chaos #1
		action a chaos 0 z #0 #0 #1 #1 0 0 sequence 0 2 cooldown #2 verb c 0 parallel #3 3 verb b 0 wait #1 verb a 0
		action b chaos 0 - sensor y #1 #0 #0 #1 #1 0 0 verb b 0`

// firstTick takes a brain of savedProfile with the plain genome to brainSave.
const firstTick = "order=flee x=1 y=nan z=3 b=success c=success"

// brainSave has one decision draw and three verb draws behind it, each of which
// added 0x6D2B79F5 to a stream. Its timer is the phase less 0.25.
var brainSave = document{
	{"format", "1"}, {"kind", `"brain"`}, {"profile", savedFingerprint}, {"genome", plainGenome}, {"salt", "0"},
	{"decisionStream", "4154960874"}, {"verbStream", "1540208171"},
	{"signals", `{"fear":0.10741752767967616}`}, {"order", `"flee"`}, {"decisions", "1"}, {"nanReadings", "1"},
	{"clock", "0.25"}, {"timer", "0.21363949729129672"}, {"beat", "false"}, {"asked", "false"},
	{"intent", `{"action":"a","target":3}`}, {"active", `{"action":"a","target":3}`}, {"status", `"running"`},
	{"nodes", `[{"node":0,"state":"running","progress":0},{"node":3,"state":"running","progress":3},
		{"node":4,"state":"success","progress":0},{"node":5,"state":"running","progress":0.75},
		{"node":6,"state":"running","progress":0}]`},
	{"cooldowns", `[{"action":"a","node":1,"readyAt":2.25}]`},
}

// poolSave is poolOf(`"cullPercent":50,"rate":0`) after addFour.
var poolSave = document{
	{"format", "1"}, {"kind", `"pool"`}, {"weights", `{"wins":1}`},
	{"cullPercent", "50"}, {"parents", "5"}, {"rate", "0"}, {"step", "0.15"},
	{"stream", "1"}, {"generation", "0"}, {"nextId", "5"},
	{"members", list(
		savedFounder(1, worst, "1"), savedFounder(2, best, "4"),
		savedFounder(3, third, "2"), savedFounder(4, second, "3"))},
}

func savedFounder(id int, genome, wins string) string {
	return member(id, withGenome(genome), `"stats":{"wins":`+wins+`},"parents":[],"born":0`)
}

// A document is a JSON object, as each key and its value's JSON.
type document []struct{ key, value string }

// changed gives a copy of the document with the changes: a key, its new value, and so on.
func (d document) changed(changes ...string) document {
	d = slices.Clone(d)
	for pair := range slices.Chunk(changes, 2) {
		d[d.index(pair[0])].value = pair[1]
	}
	return d
}

// with gives the JSON of the changed document.
func (d document) with(changes ...string) string { return object(d.changed(changes...).fields()) }

// fields gives the JSON of these keys, or of all if none is named, without the braces.
func (d document) fields(keys ...string) string {
	var chosen document
	for _, key := range keys {
		chosen = append(chosen, d[d.index(key)])
	}
	if chosen == nil {
		chosen = d
	}
	fields := make([]string, len(chosen))
	for i, field := range chosen {
		fields[i] = `"` + field.key + `":` + field.value
	}
	return strings.Join(fields, ",")
}

func (d document) index(key string) int {
	for i, field := range d {
		if field.key == key {
			return i
		}
	}
	panic("checks: the document lacks the key " + key)
}

const noIntent = `{"action":"","target":-1}`

func saveChecks() []Check {
	g := group{method: "save"}
	save := func(section, name, says, setup, want string, steps ...step) {
		g.check(section, name, says, scenario(setup, steps...), `{"save":`+want+`}`)
	}
	brain := `"of":"brain",` + brainWith(savedProfile, plainGenome)
	// The streams start at the seed and at seed XOR 0x9E3779B9.
	save("8.1", "new-brain", "A brain that has not ticked saves the first state of 5.1.", brain, brainSave.with(
		"decisionStream", "2323395061", "verbStream", "340478028", "signals", `{"fear":0}`, "order", `""`,
		"decisions", "0", "nanReadings", "0", "clock", "0", "timer", "0.4636394972912967", "asked", "true",
		"intent", noIntent, "active", noIntent, "status", `"idle"`, "nodes", "[]", "cooldowns", "[]"))
	save("8.1", "brain-in-mid-tree",
		"A save lists each node of the active tree that is not idle, numbered in preorder.",
		brain, brainSave.with(), tick(firstTick))
	save("8.1", "between-think-and-act", "The intent and the active intent are saved apart.", brain,
		`{"intent":{"action":"b","target":-1},"active":{"action":"a","target":3},"status":"running","clock":0.25,
		"timer":0.9636394972912967,"decisions":2,"nodes":[{"node":0},{"node":3},{"node":4},{"node":5},{"node":6}]}`,
		tick(firstTick), tick("only=think y=1"))
	save("8.1", "cooldown-of-an-inactive-tree",
		"Every cooldown with readyAt past the clock is saved, whichever tree is active.", brain,
		`{"nodes":[{"node":0,"state":"running","progress":0}],"cooldowns":[{"action":"a","node":1,"readyAt":2.25}]}`,
		tick(firstTick), tick("y=1"))
	save("8.1", "omits-a-cooldown-that-is-ready", "A cooldown whose readyAt is not past the clock is not saved.", brain,
		`{"clock":2.25,"cooldowns":[]}`, tick(firstTick), tick("only=act dt=2"))
	// The timer starts at the default cadence times the phase of the salted seed, 0.31055787950754166.
	save("8.1", "genome-and-salt-as-given", "The genome and the salt are saved as given, with no defaults filled in.",
		`"of":"brain","salt":4294967295,`+brainOf(`"genes":[{"id":"zeal"}]`, actionA),
		`{"genome":{"chaos":0.5,"greed":null,"zeal":null},"salt":4294967295,
		"decisionStream":1270589481,"timer":0.07763946987688541}`)
	save("8.1", "beat-put-off-by-a-hold", "A beat that a hold has put off is saved.",
		`"of":"brain",`+brainOf(everyTick, `{"name":"a","gene":"chaos","hold":true}`),
		`{"beat":true,"asked":false,"decisions":1,"timer":0}`, tick(""), tick(""))

	save("8.2", "squad", "A squad saves its command and each member's brain; a killed member's order is cleared.",
		`"of":"squad",`+squadOf(savedProfile),
		object(`"format":1,"kind":"squad","command":"b"`, members(
			living(7, `"format":1,"kind":"brain","order":"b","clock":0.5,"profile":`+savedFingerprint),
			dead(2, `"order":"","clock":0.25,"asked":true,"nodes":[],"intent":`+noIntent, `"active":`+noIntent, idle))),
		squadTick(join(recruit(7, "0"), recruit(2, "1"))+`,"command":"b"`), squadTick(`"kill":[2]`))

	save("8.3", "new-pool", "A pool saves its settings with defaults filled in.",
		`"of":"pool","seed":4294967295,"weights":{}`,
		`{"format":1,"kind":"pool","weights":{},"cullPercent":30,"parents":5,"rate":0.25,"step":0.15,
		"stream":4294967295,"generation":0,"nextId":1,"members":[]}`)
	pool := `"of":"pool",` + poolOf(`"cullPercent":50,"rate":0`)
	save("8.3", "pool-with-stats", "A pool saves each member with its stats.", pool, poolSave.with(), stepOf(addFour))
	// The stream is 1 + 14 * 0x6D2B79F5. A member's fitness is not saved.
	save("8.3", "pool-after-breeding", "A pool saves its stream's state, its generation and its next id.", pool,
		object(`"stream":4167084903,"generation":1,"nextId":7`,
			members(member(2, `"fitness":null`), member(4), member(5, `"parents":[4,2],"born":1`), member(6))),
		stepOf(addFour+`,"breed":true`))
	g.refuse("9.6", "bad-step", "Save runs the steps as the method that it names would.",
		scenario(brain, tick("dt=-1")))
	return g.checks
}
