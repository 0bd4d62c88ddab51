package trials

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"sync"
)

// Build identifies the running program, and so the version of every world and runtime in it.
var Build = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer program.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, program)
	return fmt.Sprintf("%x", digest.Sum(nil)[:8]), err
})

// A Row is the outcome of one trial.
type Row struct {
	Arm, Run int
	Values   []float64
}

// storedRow has null for NaN, which JSON lacks.
type storedRow struct {
	Arm    int        `json:"arm"`
	Run    int        `json:"run"`
	Values []*float64 `json:"values"`
}

// A journalFile holds a job's finished rows: a header line, then a row to a line in
// the order of finishing. Its name has a hash of the header, so rows of another
// identity or build are never mixed in, and never overwritten.
type journalFile struct {
	job    Job
	path   string
	header []byte
}

func (j Job) journalIn(dir, build string) journalFile {
	header := fmt.Appendf(nil, `{"format":1,"job":%q,"identity":"%x","arms":%d,"runs":%d,"width":%d,"build":%q}`+"\n",
		j.Name, sha256.Sum256([]byte(j.Identity)), j.Arms, j.Runs, j.Width, build)
	digest := sha256.Sum256(header)
	return journalFile{j, filepath.Join(dir, fmt.Sprintf("%s-%x.jsonl", j.Name, digest[:6])), header}
}

// read visits each row, and returns the length of the whole lines. A last line that was cut short is left out.
func (f journalFile) read(visit func(Row) error) (length int64, err error) {
	file, err := os.Open(f.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	lines := bufio.NewReader(file)
	for number := 1; ; number++ {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return length, nil
		} else if err != nil {
			return 0, err
		}
		length += int64(len(line))
		if number == 1 {
			if !bytes.Equal(line, f.header) {
				return 0, fmt.Errorf("%s: its first line is damaged; delete the file, and its trials will be run again", f.path)
			}
			continue
		}
		row, ok := f.job.decode(line)
		if !ok {
			return 0, fmt.Errorf("%s: line %d is damaged; delete that line, or the file, and its trials will be run again", f.path, number)
		}
		if err := visit(row); err != nil {
			return 0, err
		}
	}
}

func (j Job) decode(line []byte) (Row, bool) {
	var stored storedRow
	if json.Unmarshal(line, &stored) != nil || len(stored.Values) != j.Width ||
		stored.Arm < 0 || stored.Arm >= j.Arms || stored.Run < 0 || stored.Run >= j.Runs {
		return Row{}, false
	}
	row := Row{stored.Arm, stored.Run, make([]float64, j.Width)}
	for i, value := range stored.Values {
		row.Values[i] = math.NaN()
		if value != nil {
			row.Values[i] = *value
		}
	}
	return row, true
}

// A Journal is a job's file, open for more rows.
type Journal struct{ file io.WriteCloser }

// open visits the rows so far, and drops a torn last line.
func (f journalFile) open(visit func(Row) error) (*Journal, error) {
	file, err := os.OpenFile(f.path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	length, err := f.read(visit)
	if err == nil {
		err = file.Truncate(length)
	}
	if err == nil {
		_, err = file.Seek(length, io.SeekStart)
	}
	if err == nil && length == 0 {
		_, err = file.Write(f.header)
		err = Resumable(err)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Journal{file}, nil
}

// Add writes a row.
func (j *Journal) Add(row Row) error {
	stored := storedRow{row.Arm, row.Run, make([]*float64, len(row.Values))}
	for i := range row.Values {
		if !math.IsNaN(row.Values[i]) {
			stored.Values[i] = &row.Values[i]
		}
	}
	return Resumable(json.NewEncoder(j.file).Encode(stored))
}

// Close ends the writing.
func (j *Journal) Close() error { return Resumable(j.file.Close()) }

// Resumable adds to an error of writing, such as a full disk, that no work has been lost.
func Resumable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\nThe finished trials are kept: once that is mended, the same command goes on from them", err)
}
