package navfile

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"
)

// objKeyword matches what may begin a statement. It keeps a mistyped "v1.5 0 2" from being skipped as an unknown one.
var objKeyword = regexp.MustCompile(`^[a-z][a-z_]\w*$|^[a-z]$`)

// An objFace is an f statement.
type objFace struct {
	line
	verticesBefore int // negative indexes count back from here
}

func decodeOBJ(text string) (triangles []r3.Triangle, err error) {
	var vertices []r3.Vec
	var faces []objFace
	for _, l := range objStatements(text) {
		switch keyword := strings.ToLower(l.words[0]); keyword {
		case "v":
			if len(l.words) < 4 {
				return nil, l.errorf("a vertex needs 3 coordinates, and this has %d", len(l.words)-1)
			}
			xyz, err := parseNumbers(l.words[1:4]) // a weight or a colour may follow
			if err != nil {
				return nil, l.errorf("%w", err)
			}
			vertices = append(vertices, r3.Vec{X: xyz[0], Y: xyz[1], Z: xyz[2]})
		case "f", "fo":
			faces = append(faces, objFace{l, len(vertices)})
		case "surf":
			return nil, l.errorf("free-form surfaces are not supported: convert this one to polygons")
		default:
			if !objKeyword.MatchString(keyword) {
				return nil, l.errorf("%.40q is not an OBJ statement", l)
			}
		}
	}
	for _, face := range faces {
		corners, err := face.corners(vertices)
		if err == nil {
			triangles, err = appendPolygon(triangles, corners)
		}
		if err != nil {
			return nil, face.errorf("%w", err)
		}
	}
	return triangles, nil
}

// objStatements drops comments, and joins a line that ends in a backslash to the next.
func objStatements(text string) (statements []line) {
	continued := false
	for i, content := range strings.Split(text, "\n") {
		content, _, _ = strings.Cut(content, "#")
		content, continues := strings.CutSuffix(strings.TrimSpace(content), `\`)
		words := strings.Fields(content)
		if continued {
			last := &statements[len(statements)-1]
			last.words = append(last.words, words...)
		} else if len(words) > 0 {
			statements = append(statements, line{i + 1, words})
		}
		continued = continues && (continued || len(words) > 0)
	}
	return statements
}

func (f objFace) corners(vertices []r3.Vec) (corners []r3.Vec, err error) {
	for _, word := range f.words[1:] {
		vertex, _, _ := strings.Cut(word, "/") // a texture coordinate and a normal may follow
		index, err := strconv.Atoi(vertex)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%.40q is not a vertex index", word)
		case index == 0:
			return nil, errors.New("the face uses vertex 0, but OBJ counts vertices from 1")
		case index > len(vertices):
			return nil, fmt.Errorf("the face uses vertex %d, but the file has %d", index, len(vertices))
		case index < -f.verticesBefore:
			return nil, fmt.Errorf("the face uses vertex %d, but only %d come before it", index, f.verticesBefore)
		case index < 0:
			index += f.verticesBefore + 1
		}
		corners = append(corners, vertices[index-1])
	}
	return corners, nil
}
