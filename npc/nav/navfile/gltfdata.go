package navfile

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"
)

// An accessor is a list of numbers or vectors. A sparse one then replaces some of them.
type accessor struct {
	BufferView                       *whole
	ByteOffset, ComponentType, Count whole
	Normalized                       bool
	Type                             string
	Sparse                           *struct {
		Count           whole
		Indices, Values accessor
	}
}

type bufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride whole }

type buffer struct {
	URI  string
	data []byte // once it is loaded
}

// A componentType is a way to store a number.
type componentType struct {
	size    whole
	largest float64 // what stands for 1 in a normalized accessor
	decode  func([]byte) float64
}

var componentTypes = map[whole]componentType{
	5120: {1, math.MaxInt8, func(b []byte) float64 { return float64(int8(b[0])) }},
	5121: {1, math.MaxUint8, func(b []byte) float64 { return float64(b[0]) }},
	5122: {2, math.MaxInt16, func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b))) }},
	5123: {2, math.MaxUint16, func(b []byte) float64 { return float64(binary.LittleEndian.Uint16(b)) }},
	5125: {4, math.MaxUint32, func(b []byte) float64 { return float64(binary.LittleEndian.Uint32(b)) }},
	5126: {4, 0, func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }},
}

// mostZeros limits a sparse accessor that starts from zeros, whose count no buffer's size limits.
const mostZeros = 1 << 22

var errNoData = errors.New("it has no bufferView, and so no data")

func isIndex(number float64, length int) bool {
	return number >= 0 && number < float64(length) && number == math.Trunc(number)
}

// numbers returns the contents of an accessor, which must be of a type: SCALAR or VEC3.
func (d *document) numbers(index whole, wantType string) ([]float64, error) {
	a, err := element(d.Accessors, "accessors", index)
	if err != nil {
		return nil, err
	}
	if a.Type != wantType {
		return nil, fmt.Errorf("accessors[%d] has the type %.40q, and needs %s", index, a.Type, wantType)
	}
	width := whole(1)
	if wantType == "VEC3" {
		width = 3
	}
	numbers, err := d.dense(*a, width)
	if errors.Is(err, errNoData) && a.Sparse != nil && a.Count <= mostZeros {
		numbers, err = make([]float64, a.Count*width), nil
	}
	if err == nil && a.Sparse != nil {
		err = d.applySparse(*a, width, numbers)
	}
	if err != nil {
		return nil, fmt.Errorf("accessors[%d]: %w", index, err)
	}
	return numbers, nil
}

// dense reads an accessor's elements, each of width numbers, from its buffer view.
func (d *document) dense(a accessor, width whole) ([]float64, error) {
	if a.BufferView == nil {
		return nil, errNoData
	}
	component, known := componentTypes[a.ComponentType]
	if !known {
		return nil, fmt.Errorf("componentType %d is not one of glTF's", a.ComponentType)
	}
	data, stride, err := d.view(*a.BufferView)
	if err != nil {
		return nil, err
	}
	size := width * component.size
	stride = cmp.Or(stride, size)
	if stride < size || stride > 252 {
		return nil, fmt.Errorf("bufferViews[%d] has a byteStride of %d, and needs from %d to 252", *a.BufferView, stride, size)
	}
	if end := a.ByteOffset + (a.Count-1)*stride + size; end > whole(len(data)) {
		return nil, fmt.Errorf("it needs %d bytes, but bufferViews[%d] has %d", end, *a.BufferView, len(data))
	}
	numbers := make([]float64, a.Count*width)
	for i := range whole(len(numbers)) {
		numbers[i] = component.decode(data[a.ByteOffset+i/width*stride+i%width*component.size:])
		if a.Normalized && component.largest > 0 {
			numbers[i] = max(-1, numbers[i]/component.largest)
		}
	}
	return numbers, nil
}

func (d *document) applySparse(a accessor, width whole, numbers []float64) error {
	where, what := a.Sparse.Indices, a.Sparse.Values
	where.Count, what.Count = a.Sparse.Count, a.Sparse.Count
	what.ComponentType, what.Normalized = a.ComponentType, a.Normalized
	indexes, indexErr := d.dense(where, 1)
	values, valueErr := d.dense(what, width)
	if err := cmp.Or(indexErr, valueErr); err != nil {
		return fmt.Errorf("sparse: %w", err)
	}
	for i, index := range indexes {
		if !isIndex(index, int(a.Count)) {
			return fmt.Errorf("sparse: index %d is %.10g, but there are %d elements", i, index, a.Count)
		}
		copy(numbers[whole(index)*width:], values[whole(i)*width:][:width])
	}
	return nil
}

// view returns a buffer view's bytes, and its stride, which is 0 if its elements are packed.
func (d *document) view(index whole) (data []byte, stride whole, err error) {
	v, err := element(d.BufferViews, "bufferViews", index)
	if err != nil {
		return nil, 0, err
	}
	b, err := element(d.Buffers, "buffers", v.Buffer)
	if err != nil {
		return nil, 0, err
	}
	if b.data == nil {
		b.data, err = d.load(v.Buffer, b.URI)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("buffers[%d]: %w", v.Buffer, err)
	}
	end := v.ByteOffset + v.ByteLength
	if end > whole(len(b.data)) {
		return nil, 0, fmt.Errorf("bufferViews[%d] needs %d bytes, but buffers[%d] has %d: it is cut short, or from another export",
			index, end, v.Buffer, len(b.data))
	}
	return b.data[v.ByteOffset:end], v.ByteStride, nil
}

// load returns a buffer's bytes: from the .glb file's own chunk, from the URI itself, or from the file that it names.
func (d *document) load(index whole, uri string) ([]byte, error) {
	switch {
	case uri == "" && index == 0 && d.binaryChunk != nil:
		return d.binaryChunk, nil
	case uri == "":
		return nil, errors.New("the buffer is missing: it has no uri, and is not the binary chunk of a .glb file")
	case strings.HasPrefix(uri, "data:"):
		_, encoded, found := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if !found || err != nil {
			return nil, errors.New("its data: URI is not valid base64")
		}
		return data, nil
	}
	// Exporters differ: some escape the name, as glTF asks, and some write it as it is.
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.HasPrefix(name, "/") || strings.Contains(name, ":") {
		return nil, fmt.Errorf("the uri %.200q is not a path from this file's folder: keep the buffer beside it, or export a .glb", uri)
	}
	data, err := d.beside(name)
	if err != nil {
		return nil, fmt.Errorf("the buffer %.200q is missing or unreadable: keep it beside this file, or export a .glb: %w", name, err)
	}
	return data, nil
}
