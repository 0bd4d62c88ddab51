package navfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"gonum.org/v1/gonum/spatial/r3"
)

// A transform is an affine map, given by where it takes the three unit vectors and the origin.
// Its products are rounded one by one, so that a mesh has the same bits on every CPU.
type transform struct{ x, y, z, origin r3.Vec }

var identity = transform{x: r3.Vec{X: 1}, y: r3.Vec{Y: 1}, z: r3.Vec{Z: 1}}

func scaled(factor float64, v r3.Vec) r3.Vec {
	return r3.Vec{X: float64(factor * v.X), Y: float64(factor * v.Y), Z: float64(factor * v.Z)}
}

func (t transform) direction(v r3.Vec) r3.Vec {
	return r3.Add(r3.Add(scaled(v.X, t.x), scaled(v.Y, t.y)), scaled(v.Z, t.z))
}

func (t transform) point(p r3.Vec) r3.Vec { return r3.Add(t.direction(p), t.origin) }

// after returns the transform that applies first, and then t.
func (t transform) after(first transform) transform {
	return transform{t.direction(first.x), t.direction(first.y), t.direction(first.z), t.point(first.origin)}
}

func (t transform) mirrors() bool { return r3.Dot(cross(t.x, t.y), t.z) < 0 }

// A numberList refuses null, which JavaScript exporters write for NaN, and which would otherwise be read as 0.
type numberList []float64

func (l *numberList) UnmarshalJSON(text []byte) error {
	if text[0] == '[' && bytes.Contains(text, []byte("null")) {
		return &json.UnmarshalTypeError{Value: "null", Type: reflect.TypeFor[float64]()}
	}
	return json.Unmarshal(text, (*[]float64)(l))
}

// transform returns the map from the node's axes to its parent's: the matrix, or else scale, rotation and translation.
func (n *node) transform() (transform, error) {
	for _, field := range []struct {
		name    string
		numbers []float64
		want    int
	}{{"matrix", n.Matrix, 16}, {"translation", n.Translation, 3}, {"rotation", n.Rotation, 4}, {"scale", n.Scale, 3}} {
		if field.numbers != nil && len(field.numbers) != field.want {
			return transform{}, fmt.Errorf("%s has %d numbers, and needs %d", field.name, len(field.numbers), field.want)
		}
	}
	vec := func(numbers []float64) r3.Vec { return r3.Vec{X: numbers[0], Y: numbers[1], Z: numbers[2]} }
	if m := n.Matrix; m != nil {
		if m[3] != 0 || m[7] != 0 || m[11] != 0 {
			return transform{}, errors.New("the matrix's last row is not 0, 0, 0, 1: glTF lists a matrix column by column")
		}
		// Some exporters write an identity matrix beside the other three.
		if t := (transform{vec(m), vec(m[4:]), vec(m[8:]), vec(m[12:])}); t != identity {
			return t, nil
		}
	}
	t := identity
	if q := n.Rotation; q != nil {
		axis, w := vec(q), q[3]
		size := squared(axis) + float64(w*w)
		if size == 0 {
			return transform{}, errors.New("rotation is all zeros, which is no rotation's quaternion")
		}
		rotate := func(v r3.Vec) r3.Vec {
			return r3.Add(v, scaled(2/size, cross(axis, r3.Add(cross(axis, v), scaled(w, v)))))
		}
		t = transform{x: rotate(t.x), y: rotate(t.y), z: rotate(t.z)}
	}
	if s := n.Scale; s != nil {
		t = transform{x: scaled(s[0], t.x), y: scaled(s[1], t.y), z: scaled(s[2], t.z)}
	}
	if n.Translation != nil {
		t.origin = vec(n.Translation)
	}
	return t, nil
}
