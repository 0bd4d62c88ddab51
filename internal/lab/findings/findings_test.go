package findings

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/gai/tree"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab/prove"
)

func find(t *testing.T, profile string, ranges map[string]prove.Range) ([]Finding, error) {
	root, err := jsondoc.Parse("profile", []byte(profile), engine.MaxProfileBytes)
	if err != nil {
		return nil, err
	}
	game, err := prove.Load(root)
	if err != nil {
		return nil, err
	}
	return Of(t.Context(), root.Value, game, ranges), nil
}

// expect compares a profile's findings with some "level place: part of the message", joined by " | ".
// The profile may use ' for ".
func expect(t *testing.T, profile string, ranges map[string]prove.Range, want string) {
	t.Helper()
	found, err := find(t, strings.ReplaceAll(profile, "'", `"`), ranges)
	matches := func(f Finding, wanted string) bool {
		heading, part, _ := strings.Cut(wanted, ": ")
		return heading == string(f.Level)+" "+f.Place && strings.Contains(f.Message, part)
	}
	wanted := slices.DeleteFunc(strings.Split(want, " | "), func(text string) bool { return text == "" })
	if err != nil || !slices.EqualFunc(found, wanted, matches) {
		t.Errorf("%s\n got %v, %v\nwant %s", profile, found, err, want)
	}
}

// withAction returns a sound profile, but for some keys of its first action. It has the signal s.
func withAction(keys string) string {
	return `{'format': 2, 'signals': [{'name': 's', 'sensor': 'x', 'base': 1, 'gene': 'chaos', 'gain': 1}],
		'actions': [{'name': 'a', 'gene': 'greed', ` + keys + `}, {'name': 'b', 'gene': 'caution', 'smell': {'signal': 's'}}]}`
}

func TestGatesAndTerms(t *testing.T) {
	const gate = "error actions[0].gate"
	for _, c := range [][2]string{
		{`'gate': {'sensor': 'x', 'above': 0.8, 'below': 0.2}`, gate + ": needs x above 0.8 and below 0.2"},
		{`'gate': {'signal': 's', 'above': 1}`, gate + ": a signal runs from 0 to 1"},
		{`'gate': [{'sensor': 'x', 'above': 5}, {'sensor': 'y'}, {'sensor': 'x', 'below': 5}]`, gate + ": x above 5, and also x below 5."},
		{`'gate': {'signal': 's', 'above': {'gene': 'chaos', 'offset': 1}}`, gate + ": s above chaos + 1"},
		{`'gate': {'sensor': 'x', 'above': {'sensor': 'x'}}`, gate},
		{`'gate': [{'sensor': 'x', 'above': {'sensor': 'y'}}, {'sensor': 'y', 'above': {'sensor': 'x'}}]`, gate},
		{`'gate': {'sensor': 'x', 'above': {'sensor': 'y', 'offset': 1}, 'below': {'sensor': 'y', 'offset': -1}}`, gate + ": below y - 1"},
		{`'gate': [{'sensor': 'x', 'below': {'gene': 'chaos'}}, {'sensor': 'x', 'above': 2}]`, gate},
		{`'gate': [{'sensor': 'x', 'below': {'gene': 'chaos'}}, {'sensor': 'x', 'above': 0.6}, {'gene': 'chaos', 'below': 0.5}]`, gate},
		{`'gate': {'gene': 'greed', 'above': {'sensor': 'x', 'curve': [[0, 1], [1, 2]]}}`, gate + ": above curve(x)"},
		{`'gate': [{'any': [{'sensor': 'x', 'above': 9}, {'sensor': 'x', 'below': 1}]}, {'sensor': 'x', 'above': 2, 'below': 8}]`, gate},
		{`'gate': {'any': [{'sensor': 'x'}, {'signal': 's', 'below': 0}]}`, gate + ".any[1]: can never pass"},
		{`'gate': [{'sensor': 'x'}, {'gene': 'greed', 'above': -1}]`, gate + "[1]: always true"},
		{`'gate': {'any': [{'sensor': 'x', 'above': 3}, {'sensor': 'x', 'below': 4}]}`, gate + ": always true"},
		{`'bias': 0`, "error actions[0].bias: never positive"},
		{`'personal': {'signal': 's', 'offset': -1}`, "error actions[0].personal: never positive"},
		{`'personal': {'sensor': 'x', 'curve': [[0, 0], [5, -1]]}`, "error actions[0].personal: never positive"},
		{`'personal': {'product': [{'sensor': 'x'}, {'sensor': 'x'}, -1]}`, "error actions[0].personal: never positive"},
		{`'bias': {'signal': 's', 'offset': 2e6}`, "error actions[0].bias: clamped to 1000000 | warning actions[1]: never be picked"},
		{`'smell': {'signal': 's', 'scale': -1}`, "error actions[0].smell: clamped to 0"},
		{`'demand': {'sensor': 'x', 'curve': [[0, 1], [1, 4]]}`, "error actions[0].demand: clamped to 1"},
		{`'gate': {'sensor': 'x', 'above': 10}, 'bias': {'sensor': 'x', 'scale': -1, 'offset': 5}`, "warning actions[0].bias: while"},
		{`'personal': {'sensor': 'x', 'scale': -1}`, "warning actions[0].personal: unless a sensor can read below 0"},
		{`'smell': {'sensor': 'x', 'offset': 2}`, "warning actions[0].smell: always clamped to 1"},

		{`'gate': {'sensor': 'coins', 'above': 10}`, ""},
		{`'gate': {'sensor': 'enemy', 'above': -1}`, ""},
		{`'gate': {'gene': 'greed', 'below': 1}`, ""},
		{`'gate': {'sensor': 'x', 'above': 0.5, 'below': 0.5000001}`, ""},
		{`'gate': {'any': [{'sensor': 'x', 'above': 3}, {'sensor': 'x', 'below': 3}]}`, ""},
		{`'personal': {'sensor': 'coins', 'offset': -10}, 'smell': {'sensor': 'slope', 'scale': -1, 'offset': 0.5}`, ""},
		{`'gate': {'sensor': 'slope', 'below': 0}, 'smell': {'sensor': 'slope', 'scale': -1}`, ""},
		{`'smell': 1, 'demand': {'sensor': 'x', 'scale': 0}`, ""},
	} {
		expect(t, withAction(c[0]), nil, c[1])
	}
}

func TestTrees(t *testing.T) {
	const (
		verb, never, always = `{'verb': 'v'}`, `{'condition': {'signal': 's', 'above': 2}}`, `{'condition': {'signal': 's', 'below': 2}}`
		endless             = `{'repeat': {'wait': 1}}`
		at                  = "error actions[0].tree."
	)
	list := func(kind string, children ...string) string {
		return `{'` + kind + `': [` + strings.Join(children, ",") + `]}`
	}
	for _, c := range [][2]string{
		{list("selector", `{'wait': 1}`, verb, never), at + "selector[1]: this node and the next can never run"},
		{list("selector", always, verb), at + "selector[0].condition: always true | " + at + "selector[1]"},
		{list("sequence", never, verb), at + "sequence[0].condition: never pass | " + at + "sequence[1]"},
		{list("sequence", `{'repeat': {'verb': 'v'}}`, verb), at + "sequence[1]: never succeeds"},
		{list("sequence", `{'inverter': {'wait': 1}}`, verb), at + "sequence[1]"},
		{
			list("sequence", `{'condition': {'sensor': 'x', 'above': 5}}`, `{'condition': {'sensor': 'x', 'below': 2}}`, verb),
			at + "sequence[1].condition: and also | " + at + "sequence[2]",
		},
		{`{'parallel': [{'wait': 0}, {'verb': 'v'}], 'need': 1}`, at + "parallel[1]"},
		{`{'repeat': {'verb': 'v'}, 'times': {'gene': 'greed', 'scale': 0.9}}`, at + "repeat"},
		{`{'timeout': {'verb': 'v'}, 'seconds': 0}`, at + "timeout"},
		{`{'cooldown': {'verb': 'v'}, 'seconds': 8}`, "warning actions[0].tree: picked while it cools"},
		{endless + `, 'hold': true`, "error actions[0].hold: never ends"},
		{list("parallel", endless, `{'wait': 1}`) + `, 'hold': true, 'gate': {'sensor': 'x'}`, "warning actions[0].hold: its gate shuts"},
		{endless + `, 'cooldown': 1`, "warning actions[0].cooldown: never starts"},

		{list("selector", verb, `{'wait': 0}`), ""},
		{list("selector", `{'cooldown': {'wait': 1}, 'seconds': 1}`, `{'timeout': {'wait': 1}, 'seconds': 1}`, verb), ""},
		{list("sequence", `{'condition': {'sensor': 'x', 'above': 5}}`, verb, `{'condition': {'sensor': 'x', 'below': 2}}`), ""},
		{list("sequence", `{'cooldown': `+verb+`, 'seconds': 3}`, verb), "warning actions[0].tree.sequence[0]: while it cools"},
		{list("selector", `{'cooldown': `+verb+`, 'seconds': 3}`, verb), ""},
		{`{'repeat': {'verb': 'v'}}, 'hold': true`, "warning actions[0].hold: unless a verb fails"},
		{`{'timeout': ` + endless + `, 'seconds': 5}, 'hold': true`, ""},
		{`{'parallel': [` + endless + `, {'wait': 1}], 'need': 1}, 'hold': true`, ""},
	} {
		expect(t, withAction(`'tree': `+c[0]), nil, c[1])
	}
}

func TestWholeProfiles(t *testing.T) {
	pair := func(temperature float64, first, second string) string {
		const profile = `{'format': 2, 'temperature': %v,
			'actions': [{'name': 'a', 'gene': 'greed', %s}, {'name': 'b', 'gene': 'greed', %s}]}`
		return fmt.Sprintf(profile, temperature, first, second)
	}
	const above, below = `'gate': {'sensor': 'x', 'above': 0.5}`, `'gate': {'sensor': 'x', 'below': 0.5}`
	flag := map[string]prove.Range{"x": {Max: 1, Flag: true}}
	expect(t, pair(0.14, `'bias': 100`, `'bias': 1`), nil, "warning actions[1]: practically never")
	expect(t, pair(0, `'bias': 3`, `'bias': 1`), nil, "error actions[1]: can never be picked")
	expect(t, pair(0, `'bias': 1`, `'bias': 1`), nil, "") // an order breaks the tie
	expect(t, pair(0.14, `'bias': 100, 'cooldown': 5`, `'bias': 1`), nil, "")
	expect(t, pair(0.14, `'bias': 100`, `'bias': {'sensor': 'x'}`), nil, "")
	expect(t, pair(0.14, `'bias': 100`, `'bias': {'sensor': 'x'}`), flag, "warning actions[1]: declared ranges")
	expect(t, pair(0.14, above, below), nil, "warning actions: when x is 0.5.")
	expect(t, pair(0.14, above, below), flag, "")
	expect(t, pair(0.14, `'gate': {'sensor': 'x', 'above': 12}`, `'gate': {'sensor': 'x', 'below': 10}`), nil, "warning actions: x is 1")
	expect(t, pair(0.14, above, `'cooldown': 1`), nil, "warning actions: x is 0 and b is cooling")
	expect(t, withAction(`'gate': {'sensor': 'x', 'above': 10}`), flag, "warning actions[0].gate: declared ranges")
	expect(t, withAction(`'gate': {'sensor': 'x', 'above': 1, 'below': 0}`), flag, "error actions[0].gate")
	expect(t, `{'format': 1, 'actions': [{'name': 'a', 'gene': 'greed', 'tree': {'cooldown': {'verb': 'v'}, 'seconds': 1}}]}`, nil,
		`warning actions[0].tree: needs "format": 2`)
	expect(t, `{'format': 2, 'genes': [{'id': 'aim'}, {'id': 'wit'}],
		'signals': [{'name': 's', 'sensor': 'x', 'base': 1, 'gene': 'wit', 'gain': 1}],
		'trees': {'inner': {'selector': [{'wait': 1}, {'use': 'leaf'}]}, 'outer': {'use': 'inner'}, 'leaf': {'verb': 'v'},
			'spare': {'use': 'part'}, 'part': {'wait': {'signal': 's'}}},
		'actions': [{'name': 'a', 'gene': 'greed', 'tree': {'use': 'outer'}}, {'name': 'b', 'gene': 'chaos', 'tree': {'use': 'inner'}}]}`,
		nil, "error trees.inner.selector[1] | warning genes[0]: aim | warning signals[0] | warning trees.part | warning trees.spare")
}

// randomNode returns a tree at a path. Each verb has a name of its own, which verbs maps to its path.
func randomNode(random *rand.Rand, path string, depth int, verbs map[string]string) map[string]any {
	amount := []any{0, 1, 2, map[string]any{"sensor": "x"}}[random.IntN(4)]
	kinds := []string{"verb", "wait", "condition", "sequence", "selector", "parallel", "inverter", "repeat", "cooldown", "timeout"}
	kind := kinds[random.IntN(3)]
	if depth > 0 && random.IntN(4) > 0 {
		kind = kinds[3+random.IntN(7)]
	}
	switch kind {
	case "verb":
		name := fmt.Sprint("v", len(verbs))
		verbs[name] = path
		return map[string]any{kind: name}
	case "wait":
		return map[string]any{kind: amount}
	case "condition":
		return map[string]any{kind: map[string]any{"sensor": "x", []string{"above", "below"}[random.IntN(2)]: amount}}
	case "sequence", "selector", "parallel":
		var children []any
		for i := range 3 {
			children = append(children, randomNode(random, fmt.Sprintf("%s.%s[%d]", path, kind, i), depth-1, verbs))
		}
		if kind == "parallel" {
			return map[string]any{kind: children, "need": []any{1, 2, 3, map[string]any{"sensor": "x"}}[random.IntN(4)]}
		}
		return map[string]any{kind: children, "reactive": random.IntN(2) == 0}
	}
	node := map[string]any{kind: randomNode(random, path+"."+kind, depth-1, verbs)}
	if kind == "cooldown" || kind == "timeout" {
		node["seconds"] = amount
	} else if kind == "repeat" && random.IntN(2) == 0 {
		node["times"] = amount
	}
	return node
}

func TestTheRuntimeDoesNothingThatIsCalledImpossible(t *testing.T) {
	var deadVerbs, endlessTrees int
	for seed := range uint64(1500) {
		random, paths := rand.New(rand.NewPCG(seed, 0)), map[string]string{}
		action := map[string]any{"name": "a", "gene": "greed", "hold": true, "tree": randomNode(random, "actions[0].tree", 3, paths)}
		text, _ := json.Marshal(map[string]any{"format": 1, "actions": []any{action}})
		found, err := find(t, string(text), nil)
		if err != nil {
			t.Fatal(err)
		}
		game := tree.Bindings[int]{
			Sensors: map[string]func(int) float64{"x": func(int) float64 { return float64(random.IntN(9)-2) / 2 }},
			Verbs:   map[string]func(int, tree.Call) tree.Status{},
		}
		for name, path := range paths {
			isDead := slices.ContainsFunc(found, func(f Finding) bool {
				return strings.Contains(f.Message, "never run") && strings.HasPrefix(path, f.Place)
			})
			deadVerbs += count(isDead)
			game.Verbs[name] = func(int, tree.Call) tree.Status {
				if isDead {
					t.Fatalf("%s ran in %s", path, text)
				}
				return []tree.Status{tree.Running, tree.Success, tree.Failure}[random.IntN(3)]
			}
		}
		isEndless := slices.ContainsFunc(found, func(f Finding) bool { return strings.Contains(f.Message, "never ends,") })
		endlessTrees += count(isEndless)
		profile, err := gai.Load(text, game)
		if err != nil {
			t.Fatal(err)
		}
		brain, _ := profile.NewBrain(0, gai.Genome{"greed": 1}, 0)
		for range 100 {
			if err := brain.Tick(0.4); err != nil || isEndless && brain.Status() != tree.Running {
				t.Fatalf("%s ended: %v", text, err)
			}
		}
	}
	if deadVerbs < 100 || endlessTrees < 10 {
		t.Errorf("only %d dead verbs and %d endless trees were tried", deadVerbs, endlessTrees)
	}
}
