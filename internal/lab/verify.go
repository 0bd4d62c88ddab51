package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"runtime"
	"slices"

	"github.com/gailab/gailab/internal/evidence/page"
	"github.com/gailab/gailab/internal/evidence/study"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab/sweep"
	"github.com/gailab/gailab/internal/textfile"
)

const maxStoredBytes = 256 << 20

// A Check is how one claim's stored results compare with a new run.
type Check struct {
	ID string
	// Differences is empty if they agree.
	Differences []string
}

// A Verifier compares a stored report with what the program gives now.
type Verifier struct {
	lab    *Lab
	files  fs.FS
	stored page.Report
}

// Verifier reads the results of a report. Its other files are compared too, if it has an index.html.
func (l *Lab) Verifier(report fs.FS) (*Verifier, error) {
	v := &Verifier{lab: l, files: report}
	text, err := readStored(report, page.ResultsFile)
	if err != nil {
		return nil, err
	}
	if err := jsondoc.Decode(text, &v.stored); err != nil {
		return nil, fmt.Errorf("%s: %w", page.ResultsFile, err)
	}
	if v.stored.Format != 1 || len(v.stored.Claims) == 0 || slices.Contains(v.stored.Claims, nil) {
		return nil, fmt.Errorf("%s: has no claims in format 1, which is what this program reads", page.ResultsFile)
	}
	return v, nil
}

func readStored(report fs.FS, name string) ([]byte, error) {
	file, err := report.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return textfile.ReadAll(name, file, maxStoredBytes)
}

// Exact reports whether the report is from this architecture. If not, only verdicts and intervals can be compared.
func (v *Verifier) Exact() bool { return v.stored.Architecture == runtime.GOARCH }

// plan is for the claims named, or else all that the report has.
func (v *Verifier) plan(ids []string) (*plan, error) {
	if v.stored.Claims[0].ID == sweep.ID {
		return nil, errors.New("the report is a sweep's, and the command at the foot of its page makes it again")
	}
	request := Request{IDs: slices.Clone(ids), Seed: v.stored.Seed, Quick: v.stored.Quick, Shares: true}
	for _, claim := range v.stored.Claims {
		if len(ids) == 0 {
			request.IDs = append(request.IDs, claim.ID)
		}
	}
	p, err := v.lab.plan(request)
	for _, id := range ids {
		if err == nil && v.claim(id) == nil {
			err = fmt.Errorf("the report has no results for %s", id)
		}
	}
	return p, err
}

func (v *Verifier) claim(id string) *study.Result {
	if i := slices.IndexFunc(v.stored.Claims, func(r *study.Result) bool { return r.ID == id }); i >= 0 {
		return v.stored.Claims[i]
	}
	return nil
}

// Verify runs claims again in full.
func (v *Verifier) Verify(ctx context.Context, ids []string, options trials.Options) (checks []Check, err error) {
	p, err := v.plan(ids)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "verify")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	results, err := v.lab.Run(ctx, dir, p.Request, options)
	if err != nil {
		return nil, err
	}
	_, noPages := fs.Stat(v.files, "index.html")
	for _, result := range results {
		check := Check{result.ID, differences(v.claim(result.ID), result, v.Exact())}
		if len(check.Differences) == 0 && v.Exact() && noPages == nil {
			check.Differences = v.staleFiles(dir, page.Paths(result)...)
		}
		checks = append(checks, check)
	}
	if len(results) == len(v.stored.Claims) && v.Exact() && noPages == nil {
		checks = append(checks, Check{"(pages)", v.staleFiles(dir, "index.html", "README.md")})
	}
	return checks, nil
}

// styleBlock matches a page's style sheet, which holds no result and differs between releases.
var styleBlock = regexp.MustCompile(`(?s)<style>\n.*?</style>`)

func (v *Verifier) staleFiles(dir string, names ...string) (stale []string) {
	for _, name := range names {
		stored, storedErr := readStored(v.files, name)
		fresh, freshErr := readStored(os.DirFS(dir), name)
		if err := errors.Join(storedErr, freshErr); err != nil {
			stale = append(stale, err.Error())
		} else if !bytes.Equal(styleBlock.ReplaceAll(stored, nil), styleBlock.ReplaceAll(fresh, nil)) {
			stale = append(stale, name+" differs")
		}
	}
	return stale
}

// Sample runs only the first run of every setting of the claims, and compares their bits.
func (v *Verifier) Sample(ctx context.Context, ids []string, options trials.Options) (checks []Check, err error) {
	if !v.Exact() {
		return nil, fmt.Errorf("a sample compares bits, and the report is from %s; "+
			"verify in full, which compares verdicts and intervals", v.stored.Architecture)
	}
	p, err := v.plan(ids)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "verify")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	folder, err := trials.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	for i, job := range p.jobs {
		checks = append(checks, Check{ID: job.Name})
		p.jobs[i].Runs = 1
		if runs := v.claim(job.Name).Runs; runs != job.Runs {
			checks[i].Differences = []string{fmt.Sprintf("it had %d runs, and now has %d", runs, job.Runs)}
		}
	}
	if err := folder.Run(ctx, p.jobs, options); err != nil {
		return nil, err
	}
	for i, job := range p.jobs {
		table, err := folder.Table(job, folder.Own())
		if err != nil {
			return nil, err
		}
		if study.Digest(p.claims[i], table, 1) != v.claim(job.Name).Digests.FirstRun {
			checks[i].Differences = append(checks[i].Differences, "its first run gives other numbers")
		}
		if err := errors.Join(table.Err(), table.Close()); err != nil {
			return nil, err
		}
	}
	return checks, nil
}
