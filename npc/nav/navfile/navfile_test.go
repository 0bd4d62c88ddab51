package navfile_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav/navfile"
)

// read reads a mesh file with these contents.
func read(contents string, up navfile.Axis) ([]r3.Triangle, error) {
	return navfile.ReadMeshFS(fstest.MapFS{"level": {Data: []byte(contents)}}, "level", up)
}

func write(t *testing.T, name, contents string) string {
	t.Helper()
	name = filepath.Join(t.TempDir(), name)
	must(0, os.WriteFile(name, []byte(contents), 0o600))
	return name
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func ExampleAxis() {
	inGame := r3.Vec{X: 1, Y: 2, Z: 3}
	inNav := navfile.YUp.ToNav(inGame)
	fmt.Println(inNav, navfile.YUp.FromNav(inNav), navfile.ZUp.ToNav(inGame))
	// Output: {1 -3 2} {1 2 3} {1 2 3}
}

const squareVertices = "v 0 1 0\nv 0 1 2.5\nv 2.5 1 2.5\nv 2.5 1 0\n"

func TestOBJAsExportersWriteIt(t *testing.T) {
	const plain = squareVertices + "f 1 2 3 4\n"
	a, b, c, d := r3.Vec{Z: 1}, r3.Vec{Y: -2.5, Z: 1}, r3.Vec{X: 2.5, Y: -2.5, Z: 1}, r3.Vec{X: 2.5, Z: 1}
	want := []r3.Triangle{{a, b, c}, {a, c, d}}
	for name, text := range map[string]string{
		"plain":            plain,
		"materials":        "# C:\\art\\\no Sol é\n" + squareVertices + "vt 0 0\nvn 0 1 0\ns off\nf 1/1/1 2//1 3/1 4 # a\nl 1 2",
		"negative indexes": "v 9 9 9\n" + squareVertices + "f -4 -3 -2 -1\nv 8 8 8\n",
		"faces first":      "f 1 2 3\nf 1 3 4\n" + squareVertices,
		"continued lines":  squareVertices + "f 1 2 \\\n 3 \\\n4\n",
		"a closed ring":    squareVertices + "f 1 2 2 3 4 1\n",
		"colours":          strings.ReplaceAll(squareVertices, "\n", " 0.1 0.2 0.3\n") + "f 1 2 3 4",
		"decimal commas":   strings.ReplaceAll(plain, ".", ","),
		"exponents":        strings.ReplaceAll(plain, "2.5", "25E-01"),
		"Windows":          "\ufeff" + strings.NewReplacer("\n", "\r\n", " ", "\t").Replace(plain),
		"UTF-16":           "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00",
	} {
		if got, err := read(text, navfile.YUp); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

// polygonOBJ writes one face, with Z up.
func polygonOBJ(corners []r3.Vec) string {
	var vertices, face string
	for i, p := range corners {
		vertices += fmt.Sprintln("v", p.X, p.Y, p.Z)
		face += fmt.Sprint(" ", i+1)
	}
	return vertices + "f" + face
}

// checkPolygon reads a polygon from each of its corners, in both directions. Triangles
// that all wind as it does, and that have its area, cover it exactly.
func checkPolygon(t *testing.T, corners []r3.Vec) {
	t.Helper()
	for i := range 2 * len(corners) {
		corners = append(corners[1:], corners[0])
		if i == len(corners) {
			slices.Reverse(corners)
		}
		var area float64
		for j, p := range corners {
			area += r3.Cross(p, corners[(j+1)%len(corners)]).Z / 2
		}
		triangles, err := read(polygonOBJ(corners), navfile.ZUp)
		flipped := slices.ContainsFunc(triangles, func(t r3.Triangle) bool { return t.Normal().Z*area <= 0 })
		lost := slices.ContainsFunc(corners, func(p r3.Vec) bool {
			return !slices.ContainsFunc(triangles, func(t r3.Triangle) bool { return slices.Contains(t[:], p) })
		})
		if err != nil || flipped || lost || math.Abs(footprint(triangles)-area) > 1e-9 {
			t.Fatalf("%v: got %v, %v", corners, triangles, err)
		}
	}
}

func TestPolygonsAreCoveredExactly(t *testing.T) {
	for _, xy := range [][]float64{
		{0, 0, 2, 1, 4, 0, 2, 4},                                     // a dart
		{0, 0, 1, 0, 2, 0, 3, 0, 3, 3, 0, 3, 0, 1},                   // corners on straight sides
		{0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2},                         // an L whose inner corner is on a diagonal
		{0, 0, 5, 0, 5, 3, 4, 3, 4, 1, 1, 1, 1, 3, 0, 3},             // a U
		{0, 0, 4, 0, 4, 4, 0, 4, 0, 0, 1, 1, 1, 3, 3, 3, 3, 1, 1, 1}, // a hole, joined to the rim by a slit
		{0, 0, 9000, 0, 9000, 0.5, 0, 0.5},                           // a ledge
	} {
		var corners []r3.Vec
		for p := range slices.Chunk(xy, 2) {
			corners = append(corners, r3.Vec{X: p[0], Y: p[1], Z: p[0] / 4})
		}
		checkPolygon(t, corners)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		star := make([]r3.Vec, 4+r.IntN(12))
		for i := range star {
			sine, cosine := math.Sincos(2 * math.Pi * float64(i) / float64(len(star)))
			star[i] = r3.Scale(0.2+r.Float64(), r3.Vec{X: cosine, Y: sine})
		}
		checkPolygon(t, star)
	}
}

func TestARoomWithTallWallsIsNotTakenForTheWrongAxis(t *testing.T) {
	room := squareVertices + "v 0 99 0\nv 0 99 2.5\nv 2.5 99 2.5\nv 2.5 99 0\nf 1 2 3 4\nf 1 4 8 5\nf 3 2 6 7\n"
	if got, err := read(room, navfile.YUp); len(got) != 6 {
		t.Errorf("got %v, %v", got, err)
	}
}

const polyanya = "mesh\n2\n4 1\n0 0 2 0 -1\n3 0 2 0 -1\n3 2 2 0 -1\n0 2 2 0 -1\n4 0 1 2 3 -1 -1 -1 -1\n"

func TestAPolyanyaMeshLiesFlatWithEitherAxis(t *testing.T) {
	want := []r3.Triangle{{{}, {X: 3}, {X: 3, Y: 2}}, {{}, {X: 3, Y: 2}, {Y: 2}}}
	for _, up := range []navfile.Axis{navfile.YUp, navfile.ZUp} {
		if got, err := read(polyanya, up); !slices.Equal(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestABadMeshIsExplained(t *testing.T) {
	for _, c := range [][2]string{
		{" \n", "navfile: level: the file is empty"},
		{"Kaydara FBX Binary\x00", "export the mesh as OBJ or glTF"},
		{"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
		{squareVertices, "has no faces"},
		{"v 0 0\n", "line 1: a vertex needs 3 coordinates"},
		{"\nv 0 nan 0\n", `line 2: "nan" is not a finite number`},
		{squareVertices + "v1 2 3", `line 5: "v1 2 3" is not an OBJ statement`},
		{squareVertices + "f 1 2", "line 5: a face needs 3"},
		{squareVertices + "f 0 1 2", "counts vertices from 1"},
		{squareVertices + "f 1 2 5", "vertex 5, but the file has 4"},
		{squareVertices + "f 1 2 -5", "only 4 come before it"},
		{squareVertices + "f 1 2 x", `"x" is not a vertex index`},
		{squareVertices + "f 1 3 2 4", "line 5: the face's edges cross"},
		{squareVertices + "surf 0 1 0 1 1 2 3 4", "free-form"},
		{"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "read the file with navfile.ZUp"},
		{strings.Replace(polyanya, "2", "3", 1), "line 2: this is version 3"},
		{strings.Replace(polyanya, "4 1", "4 999999999", 1), "line 8: the file ends before"},
		{strings.Replace(polyanya, "2 3 -1", "2 4 -1", 1), "line 8: the polygon uses vertex 4"},
		{polyanya + "3 0 1 2", "line 9: the file goes on"},
	} {
		_, err := read(c[0], navfile.YUp)
		wantError(t, err, c[1])
	}
	_, err := read(polyanya, 7)
	wantError(t, err, "the up axis is 7")
	if _, err := navfile.ReadMesh(filepath.Join(t.TempDir(), "absent.obj"), navfile.YUp); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want fs.ErrNotExist", err)
	}
}

func TestMovingAIMaps(t *testing.T) {
	const header = "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n"
	if got, err := navfile.ReadMap(write(t, "a.map", header+".@T\r\nG..\r\n\r\n")); !slices.Equal(got, []string{".@T", "G.."}) {
		t.Errorf("got %q, %v", got, err)
	}
	for text, want := range map[string]string{
		header + "...\n":        "a.map: line 5: the map ends after 1 rows",
		header + "...\n..\n":    "line 6: the row has 2 cells",
		header + "...\n.é.\n":   `line 6: cell 2 is "é"`,
		"height two\n":          "line 1: in \"height two\"",
		"height 2\nmap\n..\n":   "line 2: the header must give",
		"height 2\nwidth 3\n":   `ends before the line "map"`,
		"{\n\"classname\"\n}\n": "a Moving AI map begins with",
	} {
		_, err := navfile.ReadMap(write(t, "a.map", text))
		wantError(t, err, want)
	}
}

func TestScenarios(t *testing.T) {
	want := []navfile.Query{{Map: "old town.map", Start: r3.Vec{X: 1, Y: 2}, Goal: r3.Vec{X: 3, Y: 4}, Length: 2.5}}
	for _, text := range []string{"version 1\n0\tmaps/old town.map\t9\t8\t1\t2\t3\t4\t2.5\n", `0 maps\old town.map 9 8 1.0 2.0 3 4 2.5`} {
		if got, err := navfile.ReadScenario(write(t, "a.scen", text)); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"version 1\n":                "no queries",
		"version 1\n0 a.map 9 8 1 2": "line 2: the row has 6 columns",
		"0 a.map 9 8 1 2 3 4 5 6":    "line 1: the row has 10 columns",
		"0 a.map 9 8 1 x 3 4 5":      `"x" is not a finite number`,
	} {
		_, err := navfile.ReadScenario(write(t, "a.scen", text))
		wantError(t, err, want)
	}
}
