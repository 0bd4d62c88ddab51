package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/conform/recording"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/core/tape"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab/inspect/whatif"
)

// A Report is what came of adding a recording.
type Report struct {
	recording.Summary
	// Warnings say what is wrong with the recording. The page has them too.
	Warnings []string
	WhatIf   whatif.Result
}

// An Other is the profile that what-if tries, with its name for people.
type Other struct {
	Name string
	*whatif.Profile
}

// A replay turns what a recording's brains do into the page's frames, timeline and pieces.
type replay struct {
	*Page
	framing
	trial     *whatif.Trial // nil without what-if
	profiles  map[*recording.Profile]*profile
	followers []*follower // in the order in which the recording first names them
	byAgent   map[*recording.Agent]*follower
	frame     int // the latest that has had an act, or 0
	err       error
}

// AddRecording runs a recording again, and adds all that its brains did. With another profile, it takes each decision again under that.
func (p *Page) AddRecording(file []byte, other *Other) (report Report, err error) {
	r := &replay{Page: p, profiles: map[*recording.Profile]*profile{}, byAgent: map[*recording.Agent]*follower{}}
	if other != nil {
		r.trial = other.NewTrial()
	}
	report.Summary, err = recording.Replay(file, recording.Observer{Saved: r.saved, Ran: r.ran, Event: r.event, Differed: r.differed})
	if err != nil {
		return report, err
	}
	r.endFrames()
	for _, f := range r.followers {
		r.endThinkAlone(f)
	}
	for _, f := range r.followers {
		f.sleepUntil(report.To, f.lastDt)
	}
	report.WhatIf = whatif.Unchanged(report.Decisions)
	if other != nil {
		report.WhatIf = r.trial.Result(p.times)
		p.index.Other, p.whatIf = p.describe(other.Program, other.Document, nil), &whatIf{other.Name, report.WhatIf}
	}
	report.Warnings = warnings(report.Summary)
	p.Warnings = append(p.Warnings, report.Warnings...)
	return report, r.err
}

// Contents words what the recording holds.
func (r Report) Contents() string {
	return fmt.Sprintf("%s and %s, from %.6g s to %.6g s, recorded by %s.",
		cli.Counted(r.Agents, "agent"), cli.Counted(r.Decisions, "decision"), r.From, r.To, cmp.Or(r.Runtime, "a runtime with no name"))
}

func warnings(s recording.Summary) (all []string) {
	if s.Cut {
		all = append(all, fmt.Sprintf("The recording is cut short, as by a crash. It is shown up to the cut, at %.6g s.", s.To))
	}
	if s.Threw > 0 {
		all = append(all, fmt.Sprintf("The game's code threw in %s, which cannot be run again.", cli.Counted(s.Threw, "tick")))
	}
	if d := s.First; d != nil {
		all = append(all, fmt.Sprintf("The game's runtime differs from Go, first for %s at %.6g s: %s.", d.Agent, d.Time, d.What))
	}
	return all
}

// follower returns the one for a recorded agent. In an episode it has no row on the page until its save names it.
func (r *replay) follower(recorded *recording.Agent) *follower {
	f := r.byAgent[recorded]
	if f == nil {
		f = &follower{lastFrame: -1}
		if !r.episode {
			f.agent = r.addAgent(fmt.Sprint("agent ", recorded.Number), -1)
		}
		r.byAgent[recorded], r.followers = f, append(r.followers, f)
	}
	return f
}

func (r *replay) saved(recorded *recording.Agent, reloaded bool) {
	f := r.follower(recorded)
	r.endThinkAlone(f)
	switch {
	case !r.episode:
		f.Name = cmp.Or(recorded.Name, f.Name)
		r.joinSide(f.agent, recorded.Squad)
	case f.agent == nil:
		f.agent = r.index.Agents[slices.IndexFunc(r.index.Agents, func(a *agent) bool { return a.Name == recorded.Name })]
	}
	if reloaded {
		r.addEvent(r.frame, f.number, "reloaded", "")
	}
	described := r.profileOf(recorded.Profile)
	if described != f.profile {
		f.closePiece(&r.chunks)
	}
	if r.trial != nil {
		r.trial.Meet(recorded.Profile.Game.Program, described.Document, f.Name, r.frame)
	}
	f.resume(recorded, described)
}

// joinSide gives an agent the side of the first squad that it is in.
func (r *replay) joinSide(a *agent, squad string) {
	if a.Side >= 0 || squad == "" {
		return
	}
	if !slices.Contains(r.index.Sides, Side{Name: squad}) {
		r.index.Sides = append(r.index.Sides, Side{Name: squad})
	}
	a.Side = slices.Index(r.index.Sides, Side{Name: squad})
}

func (r *replay) profileOf(recorded *recording.Profile) *profile {
	described := r.profiles[recorded]
	if described == nil {
		root, _ := jsondoc.Parse("profile", []byte(recorded.Text), engine.MaxSaveBytes) // it has been compiled
		described = r.describe(recorded.Game.Program, root.Value, recorded.Sensors)
		described.number, described.Text = len(r.index.Profiles), laidOut(recorded.Text)
		r.profiles[recorded], r.index.Profiles = described, append(r.index.Profiles, described)
	}
	return described
}

func (r *replay) ran(recorded *recording.Agent, call *recording.Call) {
	f := r.byAgent[recorded]
	switch call.Kind {
	case tape.Think:
		r.endThinkAlone(f)
		f.think(recorded, call, r.frame)
	case tape.Act:
		frame := r.frameOf(f, recorded.Time, call.Dt)
		f.sleepUntil(recorded.Time, call.Dt)
		f.act(recorded, call, frame)
		r.endTick(f, frame)
	default:
		f.halt(r.frame)
	}
}

// endThinkAlone ends a tick whose think has had no act, if there is one.
func (r *replay) endThinkAlone(f *follower) {
	if !f.tick.thought {
		return
	}
	frame := max(f.tick.thoughtIn, f.lastFrame+1)
	if frame >= len(r.times) {
		time := f.savedAt
		if frame > 0 {
			time = r.times[frame-1]
		}
		frame = r.frameOf(f, time, noDt)
	}
	r.endTick(f, frame)
}

func (r *replay) event(e recording.Event) {
	last := len(r.times) - 1
	if !r.episode && e.Tag != tape.Threw && last >= 0 && e.Time > r.times[last]+rounding {
		r.waiting = append(r.waiting, e)
		return
	}
	r.showEvent(e)
}

func (r *replay) showEvent(e recording.Event) {
	switch {
	case r.episode:
	case e.Tag == tape.Layer:
		r.index.Stage.draw(r.frame, e.Text, e.Shapes)
	case e.Agent == nil:
		r.addEvent(r.frame, -1, "note", e.Text)
	default:
		r.agentEvent(r.follower(e.Agent), e)
	}
}

func (r *replay) agentEvent(f *follower, e recording.Event) {
	switch e.Tag {
	case tape.Place:
		r.index.Stage.place(r.frame, f.number, e.X, e.Y)
	case tape.Note:
		r.addEvent(r.frame, f.number, "note", e.Text)
	case tape.Joined:
		if len(r.times) > 0 { // those that the squad starts with are no news
			r.addEvent(r.frame, f.number, "joined", "")
		}
	case tape.Left:
		r.addEvent(r.frame, f.number, "left", "")
	case tape.Died:
		f.hasDied = true
		r.addEvent(r.frame, f.number, "died", "")
		f.enter(max(r.frame, f.lastFrame+1), dead)
	case tape.Threw:
		frame := r.frameOf(f, e.Time, noDt)
		if f.tick.thought {
			r.endTick(f, frame)
		}
		r.addEvent(frame, f.number, "threw", "")
		f.enter(frame, threw)
		f.lastFrame, f.lastTime = frame, e.Time
	}
}

func (r *replay) differed(recorded *recording.Agent, d recording.Difference) {
	f := r.follower(recorded)
	f.difference = cmp.Or(f.difference, d.What)
}
