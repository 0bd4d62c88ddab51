package navfile_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r3"

	"github.com/gailab/gailab/npc/nav"
	"github.com/gailab/gailab/npc/nav/navfile"
)

// publicFiles returns the files under GAILAB_DATA that match a pattern.
func publicFiles(t *testing.T, pattern string) []string {
	t.Helper()
	root := os.Getenv("GAILAB_DATA")
	if root == "" {
		t.Skip("GAILAB_DATA is unset: point it at a folder that holds meshes/ and movingai/")
	}
	names := must(filepath.Glob(filepath.Join(root, pattern)))
	if len(names) == 0 {
		t.Fatalf("%s has no %s", root, pattern)
	}
	return names
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// footprint is the area seen from above, in which a triangle that faces down counts as negative.
func footprint(triangles []r3.Triangle) (area float64) {
	for _, t := range triangles {
		area += t.Normal().Z / 2
	}
	return area
}

func TestExportedMeshesFaceUpAndRefuseTheWrongAxis(t *testing.T) {
	for _, name := range append(publicFiles(t, "meshes/*.obj"), publicFiles(t, "meshes/*.gl*")...) {
		triangles := must(navfile.ReadMesh(name, navfile.YUp))
		var area float64
		for _, triangle := range triangles {
			area += triangle.Area()
		}
		if seen := math.Abs(footprint(triangles)); seen < 0.8*area {
			t.Errorf("%s: %g of its area of %g is seen from above", name, seen, area)
		}
		if _, err := navfile.ReadMesh(name, navfile.ZUp); err == nil || !strings.Contains(err.Error(), "navfile.YUp") {
			t.Errorf("%s with Z up: got %v, want advice to use YUp", name, err)
		}
	}
}

func TestOneMeshAsOBJAndAsGLB(t *testing.T) {
	name := publicFiles(t, "meshes/three-level.nav.obj")[0]
	obj := must(navfile.ReadMesh(name, navfile.YUp))
	glb := must(navfile.ReadMesh(strings.TrimSuffix(name, "obj")+"glb", navfile.YUp))
	if len(obj) != len(glb) {
		t.Fatalf("%d triangles in the OBJ, and %d in the glTF", len(obj), len(glb))
	}
	for i := range obj {
		if r3.Norm(r3.Sub(obj[i].Centroid(), glb[i].Centroid())) > 1e-5 {
			t.Fatalf("triangle %d is %v in the OBJ, and %v in the glTF", i, obj[i], glb[i])
		}
	}
}

func TestPolyanyaMeshesOfOneMapCoverOneArea(t *testing.T) {
	var areas []float64
	for _, name := range publicFiles(t, "meshes/aurora*.mesh") {
		triangles := must(navfile.ReadMesh(name, navfile.ZUp))
		for i, triangle := range triangles {
			if triangle.Normal().Z <= 0 {
				t.Fatalf("%s: triangle %d %v faces down, or has no area", name, i, triangle)
			}
		}
		areas = append(areas, footprint(triangles))
	}
	if len(areas) != 2 || areas[0] != areas[1] {
		t.Errorf("the areas are %v, want two equal ones", areas)
	}
}

func TestEveryQueryIsOnItsMap(t *testing.T) {
	for _, name := range publicFiles(t, "movingai/*.scen") {
		queries := must(navfile.ReadScenario(name))
		grid := must(nav.NewGrid(must(navfile.ReadMap(filepath.Join(filepath.Dir(name), queries[0].Map))), 1))
		for _, q := range queries {
			if !grid.Valid(q.Start) || !grid.Valid(q.Goal) || q.Length < r3.Norm(r3.Sub(q.Goal, q.Start))-1e-2 {
				t.Fatalf("%s: %+v is in a wall, or shorter than a straight line", name, q)
			}
		}
	}
}
