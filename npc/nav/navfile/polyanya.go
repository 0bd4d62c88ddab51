package navfile

import (
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"
)

// decodePolyanya reads "mesh", the version, the numbers of vertices and polygons, and then each of those.
// A vertex is x, y, a count and that many polygons. A polygon is a count, that many vertices and as many neighbours.
// Package nav finds neighbours by itself, so the file's are skipped.
func decodePolyanya(text string) (triangles []r3.Triangle, err error) {
	s := wordScanner{lines: splitLines(text)}
	if header := s.word(); !strings.EqualFold(header, "mesh") {
		s.failf(`found %.40q where "mesh" should be`, header)
	}
	if version := s.count(); version != 2 {
		s.failf("this is version %d of the Polyanya format, and only version 2 is supported", version)
	}
	vertexCount, polygonCount := s.count(), s.count()
	var vertices []r3.Vec
	for s.err == nil && len(vertices) < vertexCount {
		vertices = append(vertices, r3.Vec{X: s.number(), Y: s.number()})
		s.skipPolygons(s.count())
	}
	for i := 0; s.err == nil && i < polygonCount; i++ {
		corners := s.corners(vertices)
		s.skipPolygons(len(corners))
		triangles, err = appendPolygon(triangles, corners)
		if err != nil {
			s.failf("%w", err)
		}
	}
	if len(s.lines) > 0 {
		s.word()
		s.failf("the file goes on after the %d vertices and %d polygons that its header counts", vertexCount, polygonCount)
	}
	return triangles, s.err
}

// A wordScanner reads words, however they are split into lines. It keeps its first error.
type wordScanner struct {
	lines []line // the words that are left
	last  line   // where the last word was
	err   error
}

func (s *wordScanner) failf(format string, args ...any) {
	if s.err == nil {
		s.err = s.last.errorf("%w", fmt.Errorf(format, args...))
	}
}

func (s *wordScanner) word() string {
	if len(s.lines) == 0 {
		s.failf("the file ends before the last of the vertices and polygons that its header counts")
		return ""
	}
	s.last = s.lines[0]
	s.lines[0].words = s.last.words[1:]
	if len(s.lines[0].words) == 0 {
		s.lines = s.lines[1:]
	}
	return s.last.words[0]
}

func (s *wordScanner) number() float64 {
	numbers, err := parseNumbers([]string{s.word()})
	if err != nil {
		s.failf("%w", err)
		return 0
	}
	return numbers[0]
}

func (s *wordScanner) integer(least int) int {
	word := s.word()
	n, err := strconv.Atoi(word)
	if err != nil || n < least {
		s.failf("%.40q is not a whole number of %d or more", word, least)
		return 0
	}
	return n
}

func (s *wordScanner) count() int { return s.integer(0) }

// skipPolygons skips n indexes of polygons, in which -1 stands for a wall.
func (s *wordScanner) skipPolygons(n int) {
	for ; n > 0 && s.err == nil; n-- {
		s.integer(-1)
	}
}

func (s *wordScanner) corners(vertices []r3.Vec) (corners []r3.Vec) {
	for n := s.count(); n > 0 && s.err == nil; n-- {
		index := s.count()
		if index >= len(vertices) {
			s.failf("the polygon uses vertex %d, but the file has %d, counted from 0", index, len(vertices))
			return nil
		}
		corners = append(corners, vertices[index])
	}
	return corners
}
