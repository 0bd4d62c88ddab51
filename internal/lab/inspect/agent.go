package inspect

// The states of an agent on the timeline, other than the numbers of actions. web/model.js has the same.
const (
	idle   = -1 // it has no action
	dead   = -2
	absent = -3 // it has yet to tick, or has not ticked for a while
	threw  = -4
)

// A mark is a set of things that happened to an action in one frame, for the search to find. web/model.js has the same.
type mark int

const (
	decided mark = 1 << iota
	picked       // in place of another action or target, or after a halt
	halted
	failed
	succeeded
	changed // by what-if
	unknown // to what-if
)

// An agent is one row of the timeline.
type agent struct {
	Name   string             `json:"name"`
	Side   int                `json:"side"`            // an index into the page's sides, or -1
	Stats  map[string]float64 `json:"stats,omitempty"` // at the end of an episode
	Pieces []chunkAt          `json:"pieces"`
	// Spans and Marks count its rows in the index's tables.
	Spans int `json:"spans"`
	Marks int `json:"marks"`
	// DecidedBefore is set if its first save follows a decision, and Continues if its first act goes on with that save's action.
	DecidedBefore bool `json:"decidedBefore"`
	Continues     bool `json:"continues"`

	number int
	spans  []span
	marks  *table
	piece  *piece // the open one, or nil
	diedIn int    // the last frame of an agent that an episode has put out, or -1
}

// A span is a state that lasts from a frame until the next span.
type span struct{ frame, state int }

func newMarks() *table { return intTable("frame", "action", "marks", "chance", "highest") }

// enter puts the agent in a state from a frame on.
func (a *agent) enter(frame, state int) {
	for len(a.spans) > 0 && a.spans[len(a.spans)-1].frame >= frame {
		a.spans = a.spans[:len(a.spans)-1]
	}
	if a.state() != state {
		a.spans = append(a.spans, span{frame, state})
	}
}

func (a *agent) state() int {
	if len(a.spans) == 0 {
		return absent
	}
	return a.spans[len(a.spans)-1].state
}

// mark notes what happened to an action.
func (a *agent) mark(frame, action int, what mark) { a.markPick(frame, action, what, 1, 1) }

// markPick also notes a pick's chance and the likeliest action's, by which the page finds unlikely picks.
func (a *agent) markPick(frame, action int, what mark, chance, highest float64) {
	const perMillion = 1e6
	a.marks.addInts(frame, action, int(what), int(chance*perMillion), int(highest*perMillion))
}

// pieceTicks is the most ticks in a piece.
const pieceTicks = 4096

// A piece is a run of one agent's ticks under one profile. It becomes a chunk.
type piece struct {
	Profile int                `json:"profile"` // an index into the page's profiles, or -1 for a mind that is kept as text
	Genome  map[string]float64 `json:"genome"`  // as it was given, with no defaults
	Label   string             `json:"label"`
	Signals []string           `json:"signals"`
	Texts   []string           `json:"texts"`

	first int // its first tick's frame
	texts texts
	// These have a row for each tick.
	ticks, readings, signals *table
	// These have a row for each decision.
	decisions, inputs, scores, otherScores *table
}

// closePiece packs the open piece, if there is one.
func (a *agent) closePiece(out *chunks) {
	p := a.piece
	if p == nil {
		return
	}
	p.Texts, a.piece = p.texts.list, nil
	var tables []namedTable
	for _, t := range []namedTable{
		{"ticks", p.ticks}, {"readings", p.readings}, {"signals", p.signals},
		{"decisions", p.decisions}, {"inputs", p.inputs}, {"scores", p.scores}, {"otherScores", p.otherScores},
	} {
		if t.table != nil {
			tables = append(tables, t)
		}
	}
	a.Pieces = append(a.Pieces, chunkAt{p.first, out.add(p, tables...)})
}
