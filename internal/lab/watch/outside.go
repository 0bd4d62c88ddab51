package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gailab/gailab/internal/core/kernel"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/lab/inspect"
)

// An OutsideEpisode is one of an outside game, which records it.
type OutsideEpisode struct {
	Seed                    uint64
	PagePath, RecordingPath string // the second may be empty

	game  *game.Game
	stats []map[string]float64
	draft string // where the game is asked to record, so that no earlier recording is lost if it fails
}

// Play has the game play the episode.
func (e *OutsideEpisode) Play(g *game.Game, entrant game.Entrant) (err error) {
	folder := filepath.Dir(cmp.Or(e.RecordingPath, e.PagePath))
	e.draft, err = filepath.Abs(filepath.Join(folder, fmt.Sprintf("episode-%d.gairec", os.Getpid())))
	if err != nil {
		return err
	}
	if _, err := os.Lstat(e.draft); err == nil {
		return fmt.Errorf("%s is in the way of the game's recording; move it, or try again", e.draft)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	entrant.Record = e.draft
	outcome, err := g.Play(e.Seed, entrant)
	e.game, e.stats = g, outcome.Stats
	return err
}

// Leftover words where a failure has left the game's recording, or returns nil if it has left none.
func (e *OutsideEpisode) Leftover() error {
	info, err := os.Stat(e.draft)
	switch {
	case err != nil:
		return nil
	case info.Size() == 0:
		return os.Remove(e.draft)
	}
	return fmt.Errorf("what the game has recorded is kept in %s, which inspect reads up to a cut", e.draft)
}

const noRecording = `the game played the episode, but wrote no recording, and the lab sees its agents only through one.
If it uses one of our helpers, attach its brains or its squad to the episode's recorder, as in brain.record(episode.recorder, name).
If not, read "record" in the episode request, stream a recorder to that path, and flush it before replying. See docs/recording.md`

// Write writes the page and the recording, and returns what the page says. Call it once the game has ended, and so closed its files.
func (e *OutsideEpisode) Write(ctx context.Context) (facts, warnings []string, err error) {
	file, err := os.ReadFile(e.draft)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, errors.New(noRecording)
	}
	if err != nil {
		return nil, nil, err
	}
	page := inspect.New("An episode in the "+e.game.Title(), "s")
	report, err := page.AddRecording(file, nil)
	if err != nil {
		return nil, nil, fmt.Errorf("the game's recording: %w", err)
	}
	var score float64
	page.About = e.game.About
	page.Results, score = e.results()
	page.Facts = []string{fmt.Sprintf("Score: %.4g. Seed %d.", score, uint32(e.Seed)), report.Contents()}
	if e.RecordingPath != "" {
		if err := inspect.WriteRecording(e.RecordingPath, file); err != nil {
			return nil, nil, err
		}
	}
	if err := page.Write(ctx, e.PagePath); err != nil {
		return nil, nil, err
	}
	return page.Facts, page.Warnings, os.Remove(e.draft)
}

// results returns a table of the stats that the game replied with, and the mean score.
func (e *OutsideEpisode) results() (rows [][]string, mean float64) {
	rows = [][]string{append([]string{"agent, in the request's order", "score"}, e.game.Stats()...)}
	for i, stats := range e.stats {
		score := kernel.WeightedSum(e.game.Weights, stats)
		row := []string{fmt.Sprint(i + 1), fmt.Sprintf("%.6g", score)}
		for _, name := range e.game.Stats() {
			row = append(row, fmt.Sprintf("%.6g", stats[name]))
		}
		rows, mean = append(rows, row), mean+score/float64(len(e.stats))
	}
	return rows, mean
}
