package cases

import "testing"

// The promises are those of sections 9.1 and 9.3 to 9.6.
func TestWellFormed(t *testing.T) {
	const (
		game  = `"sensors":["x"],"verbs":["a"]`
		brain = `"profile":{},"genome":{},` + game
		squad = `"profiles":[{}],` + game
		pool  = `"seed":1,"weights":{},"steps":[]`
	)
	for _, c := range []struct {
		name, method, params string
		want                 bool
	}{
		{"an optional key left out", "hash", `{"genome":{"a":0.5}}`, true},
		{"an optional key given", "hash", `{"genome":{"a":0.5},"salt":7}`, true},
		{"an optional key null", "hash", `{"genome":{"a":0.5},"salt":null}`, false},
		{"a required key left out", "hash", `{"salt":7}`, false},
		{"another key", "order", `{"teamwork":0,"other":0}`, false},
		{"text for a number", "hash", `{"genome":{"a":"0.5"}}`, false},
		{"a value that must be refused", "hash", `{"genome":{"a b":2},"salt":-1}`, true},
		{"a fraction for a whole number", "random", `{"seed":1,"count":1.5}`, false},
		{"null for a gated score", "pick", `{"scores":[1,null],"draw":0}`, true},
		{"null for another number", "echo", `{"values":[1,null]}`, false},
		{"a number for a list", "echo", `{"values":1}`, false},

		{"1e12", "order", `{"teamwork":-1e12}`, true},
		{"beyond 1e12", "order", `{"teamwork":-1000000000001}`, false},
		{"beyond 1e12 in echo", "echo", `{"values":[1e300]}`, true},
		{"beyond 1e12 in exp", "exp", `{"x":-1e300}`, true},
		{"beyond 1e12 in a profile", "profile", `{"profile":{"cadence":1e13},` + game + `}`, false},
		{"a profile wrong in any way", "profile", `{"profile":[null,"x"],` + game + `}`, true},

		{"a half of a tick", "brain", `{` + brain + `,"steps":[{"dt":0,"only":"act"}]}`, true},
		{"no such half", "brain", `{` + brain + `,"steps":[{"dt":0,"only":"both"}]}`, false},
		{"no such result", "brain", `{` + brain + `,"steps":[{"dt":0,"results":{"a":"idle"}}]}`, false},
		{"a number for a boolean", "brain", `{` + brain + `,"steps":[{"dt":0,"halt":1}]}`, false},

		{"no profiles", "squad", `{"profiles":[],` + game + `,"steps":[]}`, false},
		{"an id in two steps", "squad",
			`{` + squad + `,"steps":[{"dt":0,"scripts":[{"id":1},{"id":2}]},{"dt":0,"scripts":[{"id":1}]}]}`, true},
		{"an id twice in a step", "squad", `{` + squad + `,"steps":[{"dt":0,"scripts":[{"id":1},{"id":1}]}]}`, false},

		{"the params that of names", "save", `{"of":"pool",` + pool + `}`, true},
		{"the params of another kind", "save", `{"of":"brain",` + pool + `}`, false},
		{"no such kind", "save", `{"of":"tree",` + pool + `}`, false},
		{"a save without its keys", "resume", `{"of":"pool","save":{},"steps":[]}`, false},
		{"no such method", "unknown", `{}`, false},
	} {
		if got := WellFormed(c.method, decode(t, c.params)); got != c.want {
			t.Errorf("%s: got %v, want %v for %s %s", c.name, got, c.want, c.method, c.params)
		}
	}
}
