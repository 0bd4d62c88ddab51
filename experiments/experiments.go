// Package experiments tests the claims of GAI's overview, and writes a report.
//
// A [World] or a [Claim] of your own gets the same runner, statistics and report. Give
// them to [Main], and your program has the commands of experiment: run, sweep, evolve,
// compare, optimise, watch, merge and verify. docs/experiments.md has a whole example.
package experiments

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/claims"
	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/sweep"
	"github.com/gailab/gailab/internal/labcmd"
)

// An Addition is a [World] or a [Claim]. Where there are additions, they take the place of our claims.
type Addition interface {
	// addTo checks the addition, gives the lab its world if it is one, and returns its claim.
	addTo(*lab.Lab) (*study.Claim, error)
}

// Main runs the command line of experiment over the additions, and exits.
func Main(additions ...Addition) {
	l, err := newLab(additions)
	if err != nil {
		fmt.Fprintln(os.Stderr, cli.Inert(err.Error()))
		os.Exit(2)
	}
	os.Exit(cli.Execute(labcmd.Root(l)))
}

// A Summary is the verdict on a claim: "reproduced", "not-reproduced", "inconclusive" or "measured".
type Summary struct {
	ID, Title, Verdict string
}

// Options adjust a run.
type Options struct {
	// IDs selects claims; none means all.
	IDs  []string
	Seed uint64
	// Quick uses fewer runs, and other seeds than a full run.
	Quick bool
	// Workers is how many trials run at once; 0 means one for each core. It does not change the report.
	Workers int
	// Progress, if set, is told the share of trials that is done, from one goroutine at a time.
	Progress func(share float64)
}

// Run tests our claims, or the additions, and writes their report into dir. If it is
// cut short, the same call goes on from the trials that were finished.
func Run(ctx context.Context, dir string, options Options, additions ...Addition) ([]Summary, error) {
	if options.Workers < 0 {
		return nil, errors.New("workers must not be negative")
	}
	l, err := newLab(additions)
	if err != nil {
		return nil, err
	}
	results, err := l.Run(ctx, dir, lab.Request{IDs: options.IDs, Seed: options.Seed, Quick: options.Quick},
		trials.Options{Workers: options.Workers, Progress: options.Progress})
	var summaries []Summary
	for _, r := range results {
		summaries = append(summaries, Summary{r.ID, r.Claim.Title, string(r.Verdict)})
	}
	return summaries, err
}

// validID keeps an id fit for a file's name, a link and a command.
var validID = regexp.MustCompile(`^[a-z][a-z0-9-]{0,63}$`)

func checkID(id string) error {
	if id == sweep.ID {
		return errors.New("that name is reserved")
	}
	if !validID.MatchString(id) {
		return errors.New("its name must be a lower-case letter, and then up to 63 of those, digits and hyphens")
	}
	return nil
}

// programName is that which go build gives. A report quotes it, and so stays the same if the file is renamed.
func programName() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Path != "" {
		return path.Base(info.Path)
	}
	return "experiment"
}

func newLab(additions []Addition) (*lab.Lab, error) {
	l := claims.Lab()
	if len(additions) == 0 {
		return l, nil
	}
	var added []*study.Claim
	l = &lab.Lab{
		Program: programName(), Title: "Experiments with GAI", Worlds: slices.Clone(l.Worlds),
		Caveat: "A verdict says whether a claim held in this set-up. It may not carry over to another.",
		Claims: func(bool) []*study.Claim { return added },
	}
	for _, addition := range additions {
		claim, err := addition.addTo(l)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(added, func(other *study.Claim) bool {
			return strings.TrimSuffix(other.ID, "-estimates") == strings.TrimSuffix(claim.ID, "-estimates")
		}) {
			return nil, fmt.Errorf("two worlds or claims would write the files of %q; rename one", claim.ID)
		}
		added = append(added, claim)
	}
	return l, nil
}
