package navfile

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r3"
)

// An Axis says which way is up in a file or a game, and converts positions and velocities to and from
// package nav's axes. The conversion is an exact rotation. It never mirrors, so right-handed axes stay
// right-handed, and left-handed ones stay left-handed. Paths are correct in both.
type Axis uint8

const (
	// YUp is the axis of glTF, Godot, Unity, Recast and most OBJ files. Their (x, y, z) is nav's (x, -z, y).
	YUp Axis = iota
	// ZUp is the axis of package nav, and of Blender's and Unreal's scenes. Positions stay as they are.
	ZUp
)

// ToNav converts from axes in which a is up to package nav's.
func (a Axis) ToNav(p r3.Vec) r3.Vec {
	if a == YUp {
		return r3.Vec{X: p.X, Y: 0 - p.Z, Z: p.Y} // 0 - z is never a negative zero
	}
	return p
}

// FromNav converts from package nav's axes to those in which a is up. It undoes [Axis.ToNav].
func (a Axis) FromNav(p r3.Vec) r3.Vec {
	if a == YUp {
		return r3.Vec{X: p.X, Y: p.Z, Z: 0 - p.Y}
	}
	return p
}

// checkFloors returns an error if next to nothing is walkable with a up, and much is level with the other axis up.
// A bake has a few steep slivers, which the wrong axis makes walkable, so areas are compared.
// Level area has a sign, so that the facing walls of a tall room cancel.
func (a Axis) checkFloors(triangles []r3.Triangle) error {
	const (
		walkableCosine = 0.7  // of about 45 degrees
		levelCosine    = 0.98 // of about 11 degrees
		nextToNothing  = 0.05 // as a share of the level area
	)
	other, given, wanted := ZUp, "Y", "Z"
	if a == ZUp {
		other, given, wanted = YUp, "Z", "Y"
	}
	var walkable, level float64
	for _, t := range triangles {
		normal := t.Normal()
		area := r3.Norm(normal)
		if math.Abs(a.ToNav(normal).Z) >= walkableCosine*area {
			walkable += area
		}
		if math.Abs(other.ToNav(normal).Z) >= levelCosine*area {
			level += other.ToNav(normal).Z
		}
	}
	if walkable < nextToNothing*math.Abs(level) {
		return fmt.Errorf("with %s as the up axis the floors stand on edge, and cannot be walked: read the file with navfile.%sUp",
			given, wanted)
	}
	return nil
}
