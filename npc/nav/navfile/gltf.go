package navfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"
)

// A document is the part of a glTF file that says where its triangles are.
type document struct {
	ExtensionsRequired []string
	Scene              whole
	Scenes             []struct{ Nodes []whole }
	Nodes              []node
	Meshes             []mesh
	Accessors          []accessor
	BufferViews        []bufferView
	Buffers            []buffer

	binaryChunk []byte // of a .glb file
	beside      sideReader
}

// A whole is an index, a count or a size. glTF lets it be written as 3 or as 3.0.
type whole int64

func (w *whole) UnmarshalJSON(text []byte) error {
	number, err := strconv.ParseFloat(string(text), 64)
	if err != nil || number < 0 || number > math.MaxUint32 || number != math.Trunc(number) {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.40s", text), Type: reflect.TypeFor[whole]()}
	}
	*w = whole(number)
	return nil
}

// element returns the item at an index of one of the document's lists, which has that name.
func element[T any](list []T, name string, index whole) (*T, error) {
	if index >= whole(len(list)) {
		return nil, fmt.Errorf("there is no %s[%d]: the file has %d", name, index, len(list))
	}
	return &list[index], nil
}

const glbMagic = "glTF"

// decodeGLB reads the binary container: a header, and then chunks that each have a length and a type.
func decodeGLB(data []byte, beside sideReader) ([]r3.Triangle, error) {
	const headerSize, chunkHeaderSize = 12, 8
	if len(data) < headerSize {
		return nil, errors.New("the file is cut short in its header")
	}
	version, size := binary.LittleEndian.Uint32(data[4:]), int64(binary.LittleEndian.Uint32(data[8:]))
	if version != 2 {
		return nil, fmt.Errorf("this is glTF version %d: export it as glTF 2", version)
	}
	if size > int64(len(data)) {
		return nil, fmt.Errorf("the file is cut short: it has %d of its %d bytes", len(data), size)
	}
	chunks := map[string][]byte{}
	for at := int64(headerSize); at+chunkHeaderSize <= size; {
		end := at + chunkHeaderSize + int64(binary.LittleEndian.Uint32(data[at:]))
		if end > size {
			return nil, fmt.Errorf("the chunk at byte %d runs past the end of the file", at)
		}
		chunks[string(data[at+4:at+chunkHeaderSize])] = data[at+chunkHeaderSize : end]
		at = end
	}
	if chunks["JSON"] == nil {
		return nil, errors.New("the file has no JSON chunk")
	}
	return decodeGLTF(bytes.TrimRight(chunks["JSON"], "\x00"), chunks["BIN\x00"], beside)
}

func decodeGLTF(text, binaryChunk []byte, beside sideReader) ([]r3.Triangle, error) {
	// The version is read first, because glTF 1 has other types under the same names.
	var header struct{ Asset struct{ Version any } }
	if err := unmarshal(text, &header); err != nil {
		return nil, err
	}
	if header.Asset.Version == nil {
		return nil, errors.New("the file is JSON but not glTF: it has no asset.version")
	}
	version := fmt.Sprint(header.Asset.Version)
	if major, _, _ := strings.Cut(version, "."); major != "2" {
		return nil, fmt.Errorf("this is glTF version %.40q: export it as glTF 2", version)
	}
	d := document{binaryChunk: binaryChunk, beside: beside}
	if err := unmarshal(text, &d); err != nil {
		return nil, err
	}
	for _, extension := range d.ExtensionsRequired {
		if err := checkExtension(extension); err != nil {
			return nil, fmt.Errorf("extensionsRequired: %w", err)
		}
	}
	return d.sceneTriangles()
}

// unmarshal is json.Unmarshal with errors in the file's terms.
func unmarshal(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d of the JSON: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: glTF does not allow the value here (%s)", strings.ToLower(mismatch.Field), mismatch.Value)
	}
	return err
}

const draco = "KHR_draco_mesh_compression"

// harmlessExtension matches the extensions that move no triangle, and quantization, which is supported.
var harmlessExtension = regexp.MustCompile(`_(materials?|textures?|lights|techniques)_|^KHR_(mesh_quantization|node_visibility)$`)

// checkExtension returns an error unless the triangles can be read from a file that requires an extension.
func checkExtension(name string) error {
	switch {
	case harmlessExtension.MatchString(name):
		return nil
	case name == draco:
		return fmt.Errorf("Draco compression (%s) is not supported: export without compression", name) //nolint:staticcheck // a name
	case strings.HasSuffix(name, "_meshopt_compression"):
		return fmt.Errorf("meshopt compression (%.60q) is not supported: export without compression", name)
	}
	return fmt.Errorf("the extension %.60q is not supported: export without it", name)
}
