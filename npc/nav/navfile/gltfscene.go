package navfile

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"
)

type node struct {
	Name                                 string
	Children                             []whole
	Mesh, Skin                           *whole
	Matrix, Translation, Rotation, Scale numberList
	Weights                              []float64 // of the mesh's morph targets
	Extensions                           map[string]any
}

type mesh struct {
	Name       string
	Primitives []primitive
	Weights    []float64 // of its morph targets, unless the node has its own
}

type primitive struct {
	Attributes    struct{ Position *whole }
	Indices, Mode *whole
	Extensions    map[string]any
}

// The modes of a primitive. Those below triangleList are points and lines.
const (
	triangleList whole = 4 + iota
	triangleStrip
	triangleFan
)

// label names an element of a list for an error.
func label(list string, index whole, name string) string {
	if name == "" {
		return fmt.Sprintf("%s[%d]", list, index)
	}
	return fmt.Sprintf("%s[%d] %.60q", list, index, name)
}

// sceneTriangles returns the triangles of the default scene, in the scene's axes.
func (d *document) sceneTriangles() (triangles []r3.Triangle, err error) {
	roots, err := d.roots()
	if err != nil {
		return nil, err
	}
	w := sceneWalk{document: d, seen: map[whole]bool{}}
	for _, root := range roots {
		if err := w.visit(root, identity); err != nil {
			return nil, err
		}
	}
	return w.triangles, nil
}

// roots returns the default scene's nodes. A file with no scene shows every node, and one with no node every mesh.
func (d *document) roots() (roots []whole, err error) {
	if len(d.Scenes) > 0 {
		scene, err := element(d.Scenes, "scenes", d.Scene)
		if err != nil {
			return nil, err
		}
		return scene.Nodes, nil
	}
	if len(d.Nodes) == 0 {
		for i := range whole(len(d.Meshes)) {
			d.Nodes = append(d.Nodes, node{Mesh: &i})
		}
	}
	isChild := map[whole]bool{}
	for _, n := range d.Nodes {
		for _, child := range n.Children {
			isChild[child] = true
		}
	}
	for i := range whole(len(d.Nodes)) {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots, nil
}

// A sceneWalk gathers the triangles of the nodes that it visits.
type sceneWalk struct {
	*document
	seen      map[whole]bool
	triangles []r3.Triangle
}

func (w *sceneWalk) visit(index whole, parent transform) error {
	n, err := element(w.Nodes, "nodes", index)
	if err != nil {
		return err
	}
	name := label("nodes", index, n.Name)
	if w.seen[index] {
		return fmt.Errorf("%s is in the scene twice, or is its own ancestor", name)
	}
	w.seen[index] = true
	local, err := n.transform()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	world := parent.after(local)
	if n.Mesh != nil {
		if err := w.addMesh(n, world); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	for _, child := range n.Children {
		if err := w.visit(child, world); err != nil {
			return err
		}
	}
	return nil
}

func (w *sceneWalk) addMesh(n *node, world transform) error {
	m, err := element(w.Meshes, "meshes", *n.Mesh)
	if err != nil {
		return err
	}
	if err := n.checkRigid(m); err != nil {
		return err
	}
	for i, p := range m.Primitives {
		if err := w.addPrimitive(p, world); err != nil {
			return fmt.Errorf("%s: primitives[%d]: %w", label("meshes", *n.Mesh, m.Name), i, err)
		}
	}
	return nil
}

// checkRigid returns an error if more than the node's transform decides where its mesh is.
func (n *node) checkRigid(m *mesh) error {
	weights := n.Weights
	if weights == nil {
		weights = m.Weights
	}
	switch {
	case n.Skin != nil:
		return errors.New("skinned meshes are not supported: export the navigation mesh alone")
	case slices.ContainsFunc(weights, func(weight float64) bool { return weight != 0 }):
		return errors.New("morph targets are not supported: apply the shape keys before export")
	case n.Extensions["EXT_mesh_gpu_instancing"] != nil:
		return checkExtension("EXT_mesh_gpu_instancing")
	}
	return nil
}

func (w *sceneWalk) addPrimitive(p primitive, world transform) error {
	mode := triangleList
	if p.Mode != nil {
		mode = *p.Mode
	}
	if mode < triangleList || p.Attributes.Position == nil {
		return nil
	}
	corners, err := w.corners(p, world)
	if errors.Is(err, errNoData) && p.Extensions[draco] != nil {
		return checkExtension(draco)
	}
	if err != nil {
		return err
	}
	triangles, err := assemble(mode, corners)
	mirrored := world.mirrors()
	for _, t := range triangles {
		if mirrored {
			t[1], t[2] = t[2], t[1]
		}
		w.triangles = append(w.triangles, t)
	}
	return err
}

// corners returns a primitive's vertices in the order in which they are drawn.
func (d *document) corners(p primitive, world transform) ([]r3.Vec, error) {
	xyz, err := d.numbers(*p.Attributes.Position, "VEC3")
	if err != nil {
		return nil, fmt.Errorf("POSITION: %w", err)
	}
	vertices := make([]r3.Vec, len(xyz)/3)
	for i := range vertices {
		vertices[i] = world.point(r3.Vec{X: xyz[3*i], Y: xyz[3*i+1], Z: xyz[3*i+2]})
		if !finite(vertices[i]) {
			return nil, fmt.Errorf("POSITION: vertex %d is not finite", i)
		}
	}
	if p.Indices == nil {
		return vertices, nil
	}
	indexes, err := d.numbers(*p.Indices, "SCALAR")
	if err != nil {
		return nil, fmt.Errorf("indices: %w", err)
	}
	corners := make([]r3.Vec, len(indexes))
	for i, index := range indexes {
		if !isIndex(index, len(vertices)) {
			return nil, fmt.Errorf("indices: index %d is %.10g, but there are %d vertices", i, index, len(vertices))
		}
		corners[i] = vertices[int(index)]
	}
	return corners, nil
}

func assemble(mode whole, corners []r3.Vec) (triangles []r3.Triangle, err error) {
	switch mode {
	case triangleList:
		if len(corners)%3 != 0 {
			return nil, fmt.Errorf("%d corners do not make whole triangles", len(corners))
		}
		for t := range slices.Chunk(corners, 3) {
			triangles = append(triangles, r3.Triangle(t))
		}
	case triangleStrip:
		for i := 0; i+2 < len(corners); i++ {
			t := r3.Triangle{corners[i], corners[i+1+i%2], corners[i+2-i%2]}
			if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] { // a repeated corner only links one strip to the next
				triangles = append(triangles, t)
			}
		}
	case triangleFan:
		for i := 2; i < len(corners); i++ {
			triangles = append(triangles, r3.Triangle{corners[0], corners[i-1], corners[i]})
		}
	default:
		return nil, fmt.Errorf("mode %d is not one of glTF's", mode)
	}
	return triangles, nil
}
