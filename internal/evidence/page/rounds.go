package page

import (
	"errors"

	"github.com/gailab/gailab/internal/evidence/trials"
)

// InRounds locks dir, has work make a job's trials in rounds, and publishes the files that it returns.
// If work fails, its finished trials stay in the folder for the next call.
func InRounds(dir string, job trials.Job, options trials.Options, work func(*trials.Rounds) (Files, error)) error {
	folder, err := trials.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	job.Arms = 1
	rounds, err := folder.Rounds(job, options)
	if err != nil {
		return err
	}
	files, err := work(rounds)
	if err := errors.Join(err, rounds.Close()); err != nil {
		return err
	}
	if err := folder.Publish(func(stage string) error { return WriteFiles(stage, files) }, Earlier(dir)...); err != nil {
		return err
	}
	return folder.Forget(job)
}
