package nav

import "gonum.org/v1/gonum/spatial/r3"

// UsedSightLines reports whether the latest query of a mesh, which one goroutine uses, was answered over sight lines.
func UsedSightLines(m *Mesh) bool {
	return len(m.searches.idle) > 0 && m.searches.idle[0].task == retrace
}

// PathByCones is AppendPath without sight lines.
func PathByCones(m *Mesh, start, goal r3.Vec) ([]r3.Vec, error) {
	cover := m.lines.cover
	defer func() { m.lines.cover = cover }()
	m.lines.cover = make([]bool, len(cover))
	return m.AppendPath(nil, start, goal)
}
