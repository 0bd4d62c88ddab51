package watch

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gailab/gailab/internal/sim/arena"
)

// A replay keeps only every few frames if it would have more than these.
const mostFrames, mostAgentFrames = 1200, 60_000

// A replay is an episode as replay.js reads it.
type replay struct {
	Unit    string     `json:"unit"`
	Width   float64    `json:"width"`
	Height  float64    `json:"height"`
	XLabel  string     `json:"xLabel"`
	YLabel  string     `json:"yLabel"`
	Sides   []sideInfo `json:"sides"`
	Agents  []agent    `json:"agents"`
	Gauges  []string   `json:"gauges"`
	Actions []string   `json:"actions"`
	Frames  []frame    `json:"frames"`
	// Things holds each shape, field, decision and text once, for frames to refer to.
	Things  []json.RawMessage `json:"things"`
	indexes map[string]int
	err     error
}

type sideInfo struct {
	Name  string `json:"name"`
	Score number `json:"score"`
}

type agent struct {
	Side    int               `json:"side"`
	Index   int               `json:"index"`
	Label   string            `json:"label"`
	Genome  map[string]number `json:"genome"`
	Signals []string          `json:"signals"`
	Stats   map[string]number `json:"stats"`
}

type frame struct {
	Time   number   `json:"time"`
	Fields []int    `json:"fields"`
	Shapes []int    `json:"shapes"`
	Gauges []number `json:"gauges"`
	// Agents has a list for each agent: x, y, its action (-1 for none, -2 if dead), the indexes in Things of its
	// order, choices and notes, and then its signals.
	Agents [][]number `json:"agents"`
}

// A number is written to four digits, unless it is whole.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	if x := float64(n); x != math.Trunc(x) {
		return strconv.AppendFloat(nil, x, 'g', 4, 64), nil
	}
	return json.Marshal(float64(n))
}

func numbers(values map[string]float64) map[string]number {
	short := map[string]number{}
	for name, x := range values {
		short[name] = number(x)
	}
	return short
}

func (e Episode) begin() (*arena.Play, error) {
	var controllers []arena.Controller
	for _, side := range e.Sides {
		controllers = append(controllers, side.Controller)
	}
	return e.World.Begin(e.Seed, e.Numbers, controllers...)
}

// record plays the episode twice: first to learn its length and its outcome.
func (e Episode) record(ctx context.Context) (*replay, error) {
	whole, err := e.begin()
	if err == nil {
		err = arena.FinishUnlessCancelled(ctx, whole, nil)
	}
	if err != nil {
		return nil, err
	}
	if len(e.Sides) > len(whole.Sides) {
		return nil, fmt.Errorf("the %s has one side, and so no opponent", e.World.Name)
	}
	r := &replay{Unit: e.World.Unit, Gauges: []string{}, Actions: []string{}, indexes: map[string]int{}}
	for s, players := range whole.Sides {
		r.Sides = append(r.Sides, sideInfo{"the script", number(whole.Score(s))})
		if s < len(e.Sides) {
			r.Sides[s].Name = e.Sides[s].Name
		}
		for i, player := range players {
			r.Agents = append(r.Agents, agent{Side: s, Index: i, Stats: numbers(player.Body.Stats())})
		}
	}
	stride := 1 + (whole.Frame-1)/max(2, min(mostFrames, mostAgentFrames/len(r.Agents)))
	play, err := e.begin()
	if err == nil {
		err = arena.FinishUnlessCancelled(ctx, play, func() {
			if play.Frame%stride == 0 {
				r.add(play)
			}
		})
	}
	if err != nil {
		return nil, err
	}
	return r, r.err
}

func (r *replay) add(play *arena.Play) {
	view := play.Episode.View()
	f := frame{Time: number(float64(play.Frame) * play.World.Dt), Fields: []int{}, Shapes: []int{}, Gauges: []number{}}
	r.Width, r.Height, r.XLabel, r.YLabel, r.Gauges = view.Width, view.Height, view.XLabel, view.YLabel, r.Gauges[:0]
	for _, field := range view.Fields {
		f.Fields = append(f.Fields, r.thing(field))
	}
	for _, s := range view.Shapes {
		f.Shapes = append(f.Shapes, r.thing([]any{
			s.Kind, s.Colour, s.Label, number(s.From.X), number(s.From.Y), number(s.To.X), number(s.To.Y), number(s.Radius),
		}))
	}
	for _, gauge := range view.Gauges {
		r.Gauges, f.Gauges = append(r.Gauges, gauge.Name), append(f.Gauges, number(gauge.Value))
	}
	for a := range r.Agents {
		info := &r.Agents[a]
		mind, spot := play.Teams[info.Side].Mind(info.Index), view.Spots[info.Side][info.Index]
		if len(r.Frames) == 0 {
			info.Label, info.Genome, info.Signals = mind.Label, numbers(mind.Genome), []string{}
			for _, signal := range mind.Signals {
				info.Signals = append(info.Signals, signal.Name)
			}
		}
		f.Agents = append(f.Agents, r.state(spot, mind, play.Sides[info.Side][info.Index].Body.Alive()))
	}
	r.Frames = append(r.Frames, f)
}

func (r *replay) state(spot arena.Point, mind arena.Mind, alive bool) []number {
	action, choices := -2, [][]any{}
	if alive {
		action = r.action(mind.Doing)
	}
	for _, c := range mind.Choices {
		choices = append(choices, []any{c.Name, c.Open, number(c.Score), number(math.Round(c.Probability*1e3) / 1e3)})
	}
	state := []number{
		number(spot.X), number(spot.Y), number(action),
		number(r.thing(mind.Order)), number(r.thing(choices)), number(r.thing(mind.Notes)),
	}
	for _, signal := range mind.Signals {
		state = append(state, number(math.Round(signal.Value*100)/100))
	}
	return state
}

func (r *replay) action(name string) int {
	i := slices.Index(r.Actions, name)
	if i < 0 && name != "" {
		i, r.Actions = len(r.Actions), append(r.Actions, name)
	}
	return i
}

func (r *replay) thing(value any) int {
	text, err := json.Marshal(value)
	if err != nil {
		r.err = err
	}
	index, known := r.indexes[string(text)]
	if !known {
		index = len(r.Things)
		r.indexes[string(text)], r.Things = index, append(r.Things, text)
	}
	return index
}
