package trials

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/gailab/gailab/internal/study"
)

// A journal is a claim's finished rows: a header line, then one row to a line in
// the order of finishing. Its name holds a hash of the header, so rows from
// another seed or build are never mixed in, and never overwritten.
type journal struct {
	plan     Plan
	file     *os.File
	finished func()

	mu   sync.Mutex
	rows []study.Row // by trial; Values is nil until it is done
}

// buildHash identifies the running program, and so every world and runtime in it.
var buildHash = sync.OnceValues(func() ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	digest := sha256.Sum256(program)
	return digest[:], err
})

func (p Plan) journalPath(dir string) (path string, header []byte, err error) {
	build, err := buildHash()
	header = fmt.Appendf(nil, `{"format":1,"claim":%q,"seed":%d,"quick":%t,"build":"%x"}`+"\n", p.Claim.ID, p.Seed, p.Quick, build)
	digest := sha256.Sum256(header)
	return filepath.Join(dir, fmt.Sprintf("%s-%x.jsonl", p.Claim.ID, digest[:6])), header, err
}

func openJournal(dir string, plan Plan, finished func()) (*journal, error) {
	path, header, err := plan.journalPath(dir)
	if err := errors.Join(err, os.MkdirAll(dir, 0o777)); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &journal{plan: plan, file: file, finished: finished, rows: make([]study.Row, plan.Size())}
	if err := j.load(header); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return j, nil
}

// load reads the rows so far, and drops a last line that was cut short.
func (j *journal) load(header []byte) error {
	text, err := io.ReadAll(j.file)
	if err != nil {
		return err
	}
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	number := 1
	for line := range bytes.Lines(bytes.TrimPrefix(text, header)) {
		var row study.Row
		number++
		if json.Unmarshal(line, &row) != nil || len(row.Values) != len(j.plan.Claim.Measures) ||
			row.Arm < 0 || row.Arm >= len(j.plan.Claim.Arms) || row.Run < 0 || row.Run >= j.plan.Runs() {
			return fmt.Errorf("line %d is not a row of this claim; delete the file to start the claim again", number)
		}
		j.keep(row)
	}
	if err := j.file.Truncate(int64(len(text))); err != nil {
		return err
	}
	if _, err = j.file.Seek(0, io.SeekEnd); err == nil && len(text) == 0 {
		_, err = j.file.Write(header)
	}
	return err
}

func (j *journal) keep(row study.Row) {
	j.rows[row.Arm*j.plan.Runs()+row.Run] = row
	j.finished()
}

func (j *journal) missing() (trials []int) {
	for i, row := range j.rows {
		if row.Values == nil {
			trials = append(trials, i)
		}
	}
	return trials
}

func (j *journal) add(row study.Row) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.keep(row)
	return json.NewEncoder(j.file).Encode(row)
}

// Forget removes a plan's journal, once its rows are in a report, and dir too if that empties it.
func Forget(plan Plan, dir string) error {
	path, _, err := plan.journalPath(dir)
	if err == nil {
		err = os.Remove(path)
	}
	_ = os.Remove(dir) // it fails while other journals remain
	return err
}
