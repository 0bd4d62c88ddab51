package checks

import (
	"fmt"
	"strings"
)

// game is what the scripted game supplies in the loop checks.
const game = `"sensors":["x","y","z"],"verbs":["a","b","c"]`

// plainGenome hashes to 2323395061 ("chaos:0.5000;"), which gives by 5.1:
//
//	decision draws  0.9370788400992751, 0.9339687449391931, 0.41308036376722157, 0.11966876545920968
//	verb draws      0.6994762753602117, 0.7641736117657274, 0.11895834188908339
//	phase           0.4636394972912967
const plainGenome = `{"chaos":0.5}`

// A step is one step of a scenario and the pattern for its entry in the trace.
type step struct{ params, want string }

// tick is a step given as a script (see scriptOf) and the fields of its entry.
func tick(script string, want ...string) step { return step{scriptOf(script), object(want...)} }

// stepOf is a step given as the JSON fields of its params and of its entry.
func stepOf(fields string, want ...string) step { return step{object(fields), object(want...)} }

// scriptOf turns words such as "dt=2 halt x=1 y=nan a=success" into a step's
// JSON. The letters x, y and z are sensors, and a, b and c verbs. Unless a word
// says otherwise, dt is 0.25.
func scriptOf(words string) string {
	dt := "0.25"
	var fields, readings, nans, results []string
	for word := range strings.FieldsSeq(words) {
		key, value, _ := strings.Cut(word, "=")
		switch key {
		case "dt":
			dt = value
		case "halt", "decide":
			fields = append(fields, fmt.Sprintf(`%q:true`, key))
		case "order", "only":
			fields = append(fields, fmt.Sprintf(`%q:%q`, key, value))
		case "agent":
			fields = append(fields, `"agent":`+value)
		case "a", "b", "c":
			results = append(results, fmt.Sprintf(`%q:%q`, key, value))
		case "x", "y", "z":
			if value == "nan" {
				nans = append(nans, `"`+key+`"`)
			} else {
				readings = append(readings, fmt.Sprintf(`%q:%s`, key, value))
			}
		default:
			panic("checks: unknown word in a script: " + word)
		}
	}
	if readings != nil {
		fields = append(fields, `"readings":`+object(readings...))
	}
	if nans != nil {
		fields = append(fields, `"nan":`+list(nans...))
	}
	if results != nil {
		fields = append(fields, `"results":`+object(results...))
	}
	return object(append(fields, `"dt":`+dt)...)
}

// scenario is the params of a loop method: the fields of setup, then the steps.
func scenario(setup string, steps ...step) string {
	params := make([]string, len(steps))
	for i, s := range steps {
		params[i] = s.params
	}
	return object(setup, `"steps":`+list(params...))
}

// trace checks that each step gives its entry.
func (g *group) trace(section, name, says, setup string, steps ...step) {
	entries := make([]string, len(steps))
	for i, s := range steps {
		entries[i] = s.want
	}
	g.check(section, name, says, scenario(setup, steps...), object(`"trace":`+list(entries...)))
}

// Fields of an entry.
const (
	idle      = `"status":"idle"`
	running   = `"status":"running"`
	success   = `"status":"success"`
	failure   = `"status":"failure"`
	decided   = `"decision":{}`
	undecided = `"decision":null`
	noEvents  = `"events":[]`
	noReads   = `"reads":[]`
)

// events is an entry's events, one to a word: "+a" is the first tick of verb a,
// "a" a later tick, and "-a" its halt.
func events(words string) string {
	var items []string
	for word := range strings.FieldsSeq(words) {
		switch word[0] {
		case '+':
			items = append(items, fmt.Sprintf(`{"verb":%q,"first":true}`, word[1:]))
		case '-':
			items = append(items, fmt.Sprintf(`{"halted":%q}`, word[1:]))
		default:
			items = append(items, fmt.Sprintf(`{"verb":%q,"first":false,"draw":null}`, word))
		}
	}
	return `"events":` + list(items...)
}

// reads is an entry's sensor calls, one to a word.
func reads(words string) string {
	return `"reads":["` + strings.Join(strings.Fields(words), `","`) + `"]`
}

func action(name string) string { return fmt.Sprintf(`"action":%q`, name) }

func drew(draw string) string { return `"decision":{"draw":` + draw + `}` }

// profileOf is a profile with the given actions, after any other fields.
func profileOf(fields string, actions ...string) string {
	if fields != "" {
		fields += ","
	}
	return `{"format":1,` + fields + `"actions":` + list(actions...) + `}`
}

// Fields of a profile whose brains pick the first best action.
const (
	everyTick = `"temperature":0,"cadence":0`
	whenAsked = `"temperature":0,"cadence":1e9` // no check waits for its first beat
)

// Actions that run the verb of their name. At T = 0, rivalB beats actionA when y reads above 0.
const (
	actionA = `{"name":"a","gene":"chaos"}`
	actionB = `{"name":"b","gene":"chaos"}`
	rivalB  = `{"name":"b","gene":"chaos","smell":{"sensor":"y"}}`
)
