package bench

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/gailab/gailab/gai"
)

const (
	recordingName                  = "Recording"
	recordedAgents, recordedFrames = 20, 600 // in a step
	ringSeconds                    = 30
)

// The ways to record, as peers/recording.js also names them.
const unrecorded, toRing, toFile = "none", "ring", "file"

// recordingContest times the frames of a few standard agents, with no recorder and with each kind.
// A round is 30 s of the game, so that each has its share of saves and writes.
func recordingContest(p *peers) contest {
	c := contest{name: recordingName, steps: 3, ops: recordedAgents * recordedFrames}
	for _, way := range []string{unrecorded, toRing, toFile} {
		c.sides = append(c.sides,
			recordingSide(way, filepath.Join(p.scripts, "go.gairec")),
			p.side("node-"+way, standardWork, "recording.js", "", recordedAgents, way, filepath.Join(p.scripts, "node.gairec")))
	}
	return c
}

func recordingSide(way, path string) side {
	return side{"go-" + way, standardWork, func(context.Context) (*runner, error) {
		w := newWorld(recordedAgents)
		brains, err := newBrains(standardProfile, w.forBrains(), recordedAgents)
		if err != nil {
			return nil, err
		}
		recorder, release, err := newRecorder(way, path)
		if err != nil {
			return nil, err
		}
		r := inProcess(func() error {
			for range recordedFrames {
				w.frame++
				if err := tickAll(brains); err != nil {
					return err
				}
			}
			if recorder == nil {
				return nil
			}
			return recorder.Flush()
		}, w.checksum)
		r.close = release
		for _, brain := range brains {
			err = errors.Join(err, brain.Record(recorder, "agent"))
		}
		return r, err
	}}
}

// newRecorder returns the recorder of a way to record, and a function that releases it. Either may be nil.
func newRecorder(way, path string) (recorder *gai.Recorder, release func(), err error) {
	switch way {
	case toRing:
		recorder, err = gai.NewRingRecorder(ringSeconds)
		return recorder, nil, err
	case toFile:
		file, err := os.Create(path)
		return gai.NewRecorder(file), func() { _ = file.Close() }, err // the file is thrown away
	}
	return nil, nil, nil
}
