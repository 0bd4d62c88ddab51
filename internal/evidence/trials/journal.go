package trials

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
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

// storedRow has null for NaN, which JSON lacks. Its indexes are doubles, as another tool may write 1 as 1.0.
type storedRow struct {
	Arm    float64    `json:"arm"`
	Run    float64    `json:"run"`
	Values []*float64 `json:"values"`
	Sum    string     `json:"sum"` // absent in format 1
}

// format is that of the journals and shards that are written. Those of format 1 are the same, but have no checksums.
const format = 2

// checksum covers the journal's header and the bits of a row, so it catches a changed digit or a row from another journal.
func (f journalFile) checksum(row Row) string {
	data := fmt.Appendf(slices.Clone(f.header), "%d %d", row.Arm, row.Run)
	for _, value := range row.Values {
		if math.IsNaN(value) {
			value = math.NaN() // a NaN's own bits are not stored
		}
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(value))
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(data))
}

// A journalFile holds a job's finished rows: a header line, then a row to a line in
// the order of finishing. Its name has a hash of the header, so rows of another
// identity or build are never mixed in, and never overwritten.
type journalFile struct {
	job    Job
	format int
	path   string
	header []byte
}

func (j Job) journalIn(source Source) journalFile {
	header := fmt.Appendf(nil, `{"format":%d,"job":%q,"identity":"%x","arms":%d,"runs":%d,"width":%d,"build":%q}`+"\n",
		source.format, j.Name, sha256.Sum256([]byte(j.Identity)), j.Arms, j.Runs, j.Width, source.build)
	digest := sha256.Sum256(header)
	return journalFile{j, source.format, filepath.Join(source.dir, fmt.Sprintf("%s-%x.jsonl", j.Name, digest[:6])), header}
}

// read visits each row, and returns the length of the whole lines. A last line that was cut short is left out.
func (f journalFile) read(visit func(Row) error) (length int64, err error) {
	file, err := os.Open(f.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	const bytesPerValue = 64 // more than twice what a number takes
	lines := bufio.NewReaderSize(file, len(f.header)+bytesPerValue*f.job.Width+64<<10)
	for number := 1; ; number++ {
		line, err := lines.ReadSlice('\n')
		if errors.Is(err, io.EOF) {
			return length, nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) { // a line that long is damaged, as is found below
			return 0, err
		}
		length += int64(len(line))
		if number == 1 {
			if err != nil || !bytes.Equal(bytes.TrimSpace(line), bytes.TrimSpace(f.header)) {
				return 0, fmt.Errorf("%s: its first line is damaged; delete the file, and its trials will be run again", f.path)
			}
			continue
		}
		row, ok := f.decode(line)
		if err != nil || !ok {
			return 0, fmt.Errorf("%s: line %d is damaged; delete that line, or the file, and its trials will be run again", f.path, number)
		}
		if err := visit(row); err != nil {
			return 0, err
		}
	}
}

func (f journalFile) decode(line []byte) (Row, bool) {
	j := f.job
	var stored storedRow
	isIndex := func(x float64, count int) bool { return x >= 0 && x < float64(count) && x == math.Trunc(x) }
	if json.Unmarshal(line, &stored) != nil || len(stored.Values) != j.Width ||
		!isIndex(stored.Arm, j.Arms) || !isIndex(stored.Run, j.Runs) {
		return Row{}, false
	}
	row := Row{int(stored.Arm), int(stored.Run), make([]float64, j.Width)}
	for i, value := range stored.Values {
		row.Values[i] = math.NaN()
		if value != nil {
			row.Values[i] = *value
		}
	}
	return row, f.format == 1 || stored.Sum == f.checksum(row)
}

// A Journal is a job's file, open for more rows.
type Journal struct {
	journalFile
	file io.WriteCloser
}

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
	return &Journal{f, file}, nil
}

// Add writes a row.
func (j *Journal) Add(row Row) error {
	stored := storedRow{float64(row.Arm), float64(row.Run), make([]*float64, len(row.Values)), j.checksum(row)}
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
