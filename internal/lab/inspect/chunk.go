package inspect

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"math"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// A table is rows of numbers of one kind. web/chunks.js reads it.
type table struct {
	Kind    string   `json:"kind"`              // "int32", "float32" or "float64"
	Width   int      `json:"width"`             // the words in a row; a float64 takes two
	Rows    int      `json:"rows"`              // set when it is packed
	Columns []string `json:"columns,omitempty"` // the names of an int32 table's
	words   []uint32 // row by row
}

func intTable(columns ...string) *table {
	return &table{Kind: "int32", Width: len(columns), Columns: columns}
}
func float32Table(columns int) *table { return &table{Kind: "float32", Width: columns} }
func float64Table(columns int) *table { return &table{Kind: "float64", Width: 2 * columns} }

func (t *table) addInts(numbers ...int) {
	for _, n := range numbers {
		t.words = append(t.words, uint32(n))
	}
}

func (t *table) addFloats(numbers ...float64) {
	if t.Kind == "float32" {
		for _, x := range numbers {
			t.words = append(t.words, math.Float32bits(float32(x)))
		}
		return
	}
	for _, x := range numbers {
		bits := math.Float64bits(x)
		t.words = append(t.words, uint32(bits), uint32(bits>>32))
	}
}

func (t *table) length() int { return len(t.words) / max(t.Width, 1) }

// planes lays the table out to compress well: column by column, as each word less the one above it, and a byte of those at a time.
func (t *table) planes() []byte {
	rows, out := t.length(), make([]byte, 4*len(t.words))
	for column := range t.Width {
		planes, above := out[4*rows*column:], uint32(0)
		for row := range rows {
			word := t.words[row*t.Width+column]
			step := word - above
			planes[row], planes[rows+row] = byte(step), byte(step>>8)
			planes[2*rows+row], planes[3*rows+row] = byte(step>>16), byte(step>>24)
			above = word
		}
	}
	return out
}

// A namedTable is a table as a chunk lists it.
type namedTable struct {
	Name string `json:"name"`
	*table
}

// chunks are the compressed parts of a page. The page unpacks each only when it needs it.
// A chunk is gzip of a word that counts the bytes of some JSON, that JSON, and the planes of each table that the JSON lists.
type chunks struct {
	all     []*bytes.Buffer
	packing errgroup.Group
}

var compressors = sync.Pool{New: func() any {
	writer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is a good one
	return writer
}}

// add packs a chunk in the background, and returns its number. The caller must leave the head and the tables alone from then on.
func (c *chunks) add(head any, tables ...namedTable) int {
	if len(c.all) == 0 {
		c.packing.SetLimit(runtime.GOMAXPROCS(0))
	}
	packed := new(bytes.Buffer)
	c.all = append(c.all, packed)
	c.packing.Go(func() error { return pack(packed, head, tables) })
	return len(c.all) - 1
}

func pack(out *bytes.Buffer, head any, tables []namedTable) error {
	for _, t := range tables {
		t.Rows = t.length()
	}
	text, err := json.Marshal(map[string]any{"head": head, "tables": tables})
	if err != nil {
		return err
	}
	writer := compressors.Get().(*gzip.Writer)
	defer compressors.Put(writer)
	writer.Reset(out)
	// A failed write would show at Close.
	_, _ = writer.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text...))
	for _, t := range tables {
		_, _ = writer.Write(t.planes())
	}
	return writer.Close()
}

// texts holds each text once, for tables to refer to by number.
type texts struct {
	list    []string
	numbers map[string]int
}

func (t *texts) number(text string) int {
	n, known := t.numbers[text]
	if !known {
		if t.numbers == nil {
			t.numbers = map[string]int{}
		}
		n = len(t.list)
		t.numbers[text], t.list = n, append(t.list, text)
	}
	return n
}

// numberOfBytes is number, with no allocation for a text that is known.
func (t *texts) numberOfBytes(text []byte) int {
	if n, known := t.numbers[string(text)]; known {
		return n
	}
	return t.number(string(text))
}
