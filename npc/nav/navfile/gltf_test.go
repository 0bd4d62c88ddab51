package navfile_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav/navfile"
)

// The corners of a level rectangle, in glTF's axes.
var a, b, c, d = r3.Vec{}, r3.Vec{Z: 2}, r3.Vec{X: 1}, r3.Vec{X: 1, Z: 2}

func pack(lists ...any) (data []byte) {
	for _, list := range lists {
		data = must(binary.Append(data, binary.LittleEndian, list))
	}
	return data
}

// bin holds a, b, c and d, each with a fourth number after it, and then the lists that the accessors name.
var bin = pack(
	[]float32{0, 0, 0, 9, 0, 0, 2, 9, 1, 0, 0, 9, 1, 0, 2, 9},
	[]uint16{0, 1, 2, 2, 1, 3}, []uint32{0, 1, 3, 2}, []uint8{0, 1, 2, 2}, []int8{0, 0, 0, 0, 0, 127, -128, 0, 0},
)

// gltf returns a file with one scene of one node, after each of its lists that changes names is replaced.
func gltf(changes string) string {
	file := map[string]json.RawMessage{}
	for _, members := range []string{`
		"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "name": "Floor"}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
		"bufferViews": [{"buffer": 0, "byteLength": 64, "byteStride": 16}, {"buffer": 0, "byteOffset": 64, "byteLength": 41}],
		"accessors": [
			{"bufferView": 0, "componentType": 5126, "count": 4.0, "type": "VEC3"},
			{"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"},
			{"bufferView": 1, "byteOffset": 12, "componentType": 5125, "count": 4, "type": "SCALAR"},
			{"bufferView": 1, "byteOffset": 28, "componentType": 5121, "count": 4, "type": "SCALAR"},
			{"bufferView": 1, "byteOffset": 32, "componentType": 5120, "normalized": true, "count": 3, "type": "VEC3"},
			{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
			{"componentType": 5120, "count": 3, "type": "VEC3", "sparse": {"count": 2,
				"indices": {"bufferView": 1, "byteOffset": 29, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 35}}}],
		"buffers": [{"uri": "data:application/octet-stream;base64,` + base64.StdEncoding.EncodeToString(bin) + `"}]`,
		changes,
	} {
		must(0, json.Unmarshal([]byte("{"+members+"}"), &file))
	}
	return string(must(json.Marshal(file)))
}

func primitives(list string) string { return `"meshes": [{"primitives": [` + list + `]}]` }

func glb(text string) string {
	chunks := pack(uint32(len(text)), []byte("JSON"+text), uint32(len(bin)), []byte("BIN\x00"), bin)
	return string(pack([]byte("glTF"), uint32(2), uint32(12+len(chunks)), chunks))
}

// wantTriangles compares triangles that were read with Y up with those that the file means.
func wantTriangles(t *testing.T, got []r3.Triangle, err error, want []r3.Triangle) {
	t.Helper()
	same := slices.EqualFunc(got, want, func(g, w r3.Triangle) bool {
		return slices.EqualFunc(g[:], w[:], func(p, q r3.Vec) bool { return r3.Norm(r3.Sub(navfile.YUp.FromNav(p), q)) < 1e-6 })
	})
	if !same {
		t.Errorf("got %v, %v; want %v with Y up", got, err, want)
	}
}

var rectangle = []r3.Triangle{{a, b, c}, {c, b, d}}

func TestGLTFGeometry(t *testing.T) {
	const one = `{"attributes": {"POSITION": 5}}`
	first := primitives(one) + ","
	for name, test := range map[string]struct {
		changes string
		want    []r3.Triangle
	}{
		"indexed":   {"", rectangle},
		"unindexed": {primitives(one), rectangle[:1]},
		"a strip":   {primitives(`{"attributes": {"POSITION": 0}, "mode": 5}`), []r3.Triangle{{a, b, c}, {b, d, c}}},
		"a link":    {primitives(`{"attributes": {"POSITION": 0}, "mode": 5, "indices": 3}`), rectangle[:1]},
		"a fan":     {primitives(`{"attributes": {"POSITION": 0}, "mode": 6, "indices": 2}`), []r3.Triangle{{a, b, d}, {a, d, c}}},
		"lines":     {primitives(`{"attributes": {"POSITION": 0}, "mode": 1},` + one), rectangle[:1]},
		"sparse":    {primitives(`{"attributes": {"POSITION": 6}}`), []r3.Triangle{{a, {Z: 127}, {X: -128}}}},
		"quantized": {
			`"extensionsRequired": ["KHR_mesh_quantization", "KHR_texture_basisu"],` + primitives(`{"attributes": {"POSITION": 4}}`),
			[]r3.Triangle{{a, {Z: 1}, {X: -1}}},
		},
		"scale, then rotation, then translation": {
			first + `"nodes": [{"mesh": 0, "scale": [3, 1, 1], "rotation": [0, 0.7071, 0, 0.7071], "translation": [10, 5, 0]}]`,
			[]r3.Triangle{{{X: 10, Y: 5}, {X: 12, Y: 5}, {X: 10, Y: 5, Z: -3}}},
		},
		"a matrix over a child": {
			first + `"nodes": [{"children": [1], "matrix": [0,0,-2,0, 0,1,0,0, 1,0,0,0, 10,5,0,1]}, {"mesh": 0, "translation": [1, 0, 0]}]`,
			[]r3.Triangle{{{X: 10, Y: 5, Z: -2}, {X: 12, Y: 5, Z: -2}, {X: 10, Y: 5, Z: -4}}},
		},
		"a mirrored copy": {
			first + `"nodes": [{"mesh": 0, "children": [1]}, {"mesh": 0, "scale": [-1, 1, 1]}]`,
			[]r3.Triangle{{a, b, c}, {a, {X: -1}, b}},
		},
		"the default scene": {
			first + `"scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}], "nodes": [{"mesh": 0, "scale": [2, 2, 2]}, {"mesh": 0}]`,
			rectangle[:1],
		},
		"no scene": {`"scenes": [], "nodes": [{"mesh": 0}, {"children": [0]}]`, rectangle},
		"no node": {
			`"scenes": [], "nodes": [], "meshes": [{"primitives": [` + one + `]}, {"primitives": [` + one + `]}]`,
			[]r3.Triangle{{a, b, c}, {a, b, c}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := read(gltf(test.changes), navfile.YUp)
			wantTriangles(t, got, err, test.want)
		})
	}
}

func TestBuffersAreFoundWhereverTheyAreKept(t *testing.T) {
	got, err := read(glb(gltf(`"buffers": [{}]`)), navfile.YUp)
	wantTriangles(t, got, err, rectangle)

	text := gltf(`"buffers": [{"uri": "my%20level.bin"}]`)
	name := write(t, "level.gltf", text)
	must(0, os.WriteFile(filepath.Join(filepath.Dir(name), "my level.bin"), bin, 0o600))
	got, err = navfile.ReadMesh(name, navfile.YUp)
	wantTriangles(t, got, err, rectangle)

	files := fstest.MapFS{"maps/level.gltf": {Data: []byte(text)}, "maps/my level.bin": {Data: bin}}
	got, err = navfile.ReadMeshFS(files, "maps/level.gltf", navfile.YUp)
	wantTriangles(t, got, err, rectangle)
}

func TestABadGLTFIsExplained(t *testing.T) {
	node := func(members string) string { return gltf(`"nodes": [{"mesh": 0, ` + members + `}]`) }
	compressed := primitives(`{"attributes": {"POSITION": 0}, "extensions": {"KHR_draco_mesh_compression": {}}}`)
	for _, test := range [][2]string{
		{"{\n\"asset\": ,", "line 2 of the JSON"},
		{`{"vertices": []}`, "JSON but not glTF"},
		{`{"asset": {"version": "1.0"}, "meshes": {}}`, `version "1.0"`},
		{glb(gltf(""))[:99], "cut short: it has 99 of"},
		{gltf(`"extensionsRequired": ["KHR_draco_mesh_compression"]`), "Draco compression"},
		{gltf(compressed + `, "accessors": [{"type": "VEC3", "count": 3}]`), "primitives[0]: Draco compression"},
		{gltf(`"extensionsRequired": ["EXT_meshopt_compression"]`), "meshopt compression"},
		{gltf(`"buffers": [{"uri": "gone.bin"}]`), `buffers[0]: the buffer "gone.bin" is missing`},
		{gltf(`"buffers": [{}]`), "it has no uri"},
		{gltf(`"buffers": [{"uri": "C:\\art\\level.bin"}]`), "is not a path from this file's folder"},
		{gltf(`"buffers": [{"uri": "data:;base64,AAAA"}]`), "needs 64 bytes, but buffers[0] has 3"},
		{gltf(`"buffers": [{"uri": "data:;base64,?"}]`), "not valid base64"},
		{gltf(`"nodes": [{"mesh": -1}]`), "glTF does not allow the value here (-1)"},
		{gltf(`"nodes": [{"mesh": 1}]`), "nodes[0]: there is no meshes[1]"},
		{gltf(`"nodes": [{}]`), "has no faces"},
		{gltf(primitives(`{"attributes": {"POSITION": 0}}`)), `nodes[0] "Floor": meshes[0]: primitives[0]: 4 corners`},
		{gltf(primitives(`{"attributes": {"POSITION": 5}, "indices": 1}`)), "index 5 is 3, but there are 3 vertices"},
		{gltf(primitives(`{"attributes": {"POSITION": 1}}`)), "needs VEC3"},
		{node(`"children": [0]`), "its own ancestor"},
		{node(`"scale": [1, 1]`), "scale has 2 numbers"},
		{node(`"rotation": [0, 0, 0, 0]`), "all zeros"},
		{node(`"rotation": [0.7071, 0, 0, 0.7071]`), "navfile.ZUp"},
		{node(`"matrix": [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]`), "column by column"},
		{node(`"translation": [null, 0, 0]`), "nodes.translation: glTF does not allow the value here (null)"},
		{node(`"skin": 0`), "skinned"},
		{node(`"weights": [0.5]`), "morph targets"},
		{node(`"extensions": {"EXT_mesh_gpu_instancing": {}}`), "EXT_mesh_gpu_instancing"},
	} {
		_, err := read(test[0], navfile.YUp)
		wantError(t, err, test[1])
	}
}

func TestNoDamagedFileCausesAPanic(t *testing.T) {
	refused := 0
	try := func(contents string) {
		if _, err := read(contents, navfile.YUp); err != nil {
			refused++
		}
	}
	every := primitives(`{"attributes": {"POSITION": 0}, "indices": 1}, {"attributes": {"POSITION": 6}}`)
	for _, file := range []string{glb(gltf(every + `, "buffers": [{}]`)), gltf(every), polyanya, squareVertices + "f 1 2 3 -1"} {
		for i := range file {
			try(file[:i])
			if !strings.Contains("0123456789", file[i:i+1]) {
				continue
			}
			for _, number := range []int64{0, 7, -1, 1<<32 - 1} {
				try(file[:i] + fmt.Sprint(number) + file[i+1:])
			}
		}
	}
	if refused < 1000 {
		t.Errorf("only %d damaged files were refused", refused)
	}
}
