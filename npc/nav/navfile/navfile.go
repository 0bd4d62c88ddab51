// Package navfile reads navigation meshes and grid maps from files, for package nav.
//
//   - [ReadMesh] reads OBJ, glTF and Polyanya meshes into the triangles that nav.NewMesh takes.
//   - [ReadMap] reads a Moving AI map into the rows that nav.NewGrid takes.
//   - [ReadScenario] reads the benchmark queries that come with Moving AI and Polyanya maps.
//
// Package nav has Z up, and most files have Y up. An [Axis] converts positions both ways.
//
// An error names the file, the line or the glTF element, and the cause.
package navfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"gonum.org/v1/gonum/spatial/r3"
)

// ReadMesh returns the triangles of a mesh file, with Z up. The axis up is the one that points up in the file.
// It is an error if the file's floors would stand on edge, as they do with the wrong axis.
//
// The file's contents tell its format:
//
//   - Wavefront OBJ. The faces of every object and group are read.
//   - glTF 2, as .glb or .gltf, with buffers in the file or beside it. Every mesh of the default scene is read,
//     and placed by its nodes' transforms. Compressed, skinned, morphed and GPU-instanced meshes are refused.
//   - Polyanya, version 2. Its x and y become X and Y at height 0, whichever axis is given.
//
// Polygons, convex or concave, are cut into triangles that wind the same way. Points and lines are left out.
func ReadMesh(name string, up Axis) ([]r3.Triangle, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("navfile: %w", err)
	}
	triangles, err := decodeMesh(data, up, func(relative string) ([]byte, error) {
		return os.ReadFile(filepath.Join(filepath.Dir(name), filepath.FromSlash(relative)))
	})
	return triangles, inFile(name, err)
}

// ReadMeshFS is [ReadMesh] for a file in fsys, such as an embed.FS or a zip archive.
func ReadMeshFS(fsys fs.FS, name string, up Axis) ([]r3.Triangle, error) {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, fmt.Errorf("navfile: %w", err)
	}
	triangles, err := decodeMesh(data, up, func(relative string) ([]byte, error) {
		return fs.ReadFile(fsys, path.Join(path.Dir(name), relative))
	})
	return triangles, inFile(name, err)
}

// A sideReader reads a file by its slash-separated path from the mesh file's folder.
type sideReader func(relative string) ([]byte, error)

// inFile adds the file's name to an error, if there is one.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("navfile: %s: %w", name, err)
}

// How each text format is recognised.
var (
	gltfStart     = regexp.MustCompile(`^\s*\{`)
	polyanyaStart = regexp.MustCompile(`(?im)^[ \t]*mesh\s+\d`)
	objStatement  = regexp.MustCompile(`(?im)^[ \t]*[vf][ \t]`)
)

func decodeMesh(data []byte, up Axis, beside sideReader) ([]r3.Triangle, error) {
	if up != YUp && up != ZUp {
		return nil, fmt.Errorf("the up axis is %d: want navfile.YUp or navfile.ZUp", up)
	}
	triangles, up, err := decodeAnyFormat(data, up, beside)
	if err != nil {
		return nil, err
	}
	if len(triangles) == 0 {
		return nil, errors.New("the file has no faces: check that the mesh was baked, and selected for export")
	}
	if err := up.checkFloors(triangles); err != nil {
		return nil, err
	}
	for i, t := range triangles {
		triangles[i] = r3.Triangle{up.ToNav(t[0]), up.ToNav(t[1]), up.ToNav(t[2])}
	}
	return triangles, nil
}

// decodeAnyFormat returns a file's triangles in its own axes, and which of those is up.
func decodeAnyFormat(data []byte, up Axis, beside sideReader) (triangles []r3.Triangle, _ Axis, err error) {
	if bytes.HasPrefix(data, []byte(glbMagic)) {
		triangles, err = decodeGLB(data, beside)
		return triangles, up, err
	}
	text, err := decodeText(data)
	switch {
	case err != nil:
	case gltfStart.MatchString(text):
		triangles, err = decodeGLTF([]byte(text), nil, beside)
	case objStatement.MatchString(text):
		triangles, err = decodeOBJ(text)
	case polyanyaStart.MatchString(text):
		triangles, err = decodePolyanya(text)
		up = ZUp
	default:
		err = fmt.Errorf("found no OBJ, glTF or Polyanya mesh in a file that begins %.40q: export the mesh as OBJ or glTF", text)
	}
	return triangles, up, err
}
