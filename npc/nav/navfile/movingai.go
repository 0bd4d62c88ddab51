package navfile

import (
	"errors"
	"path"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"
)

// mapSymbols are the cells that nav.NewGrid knows.
const mapSymbols = ".GS#@OTW"

// ReadMap returns the rows of a Moving AI .map file, for nav.NewGrid. The cell in column x of row y is rows[y][x].
func ReadMap(name string) ([]string, error) { return readLines(name, decodeMap) }

func decodeMap(lines []line) (rows []string, err error) {
	width, height, body, err := decodeMapHeader(lines)
	if err != nil {
		return nil, err
	}
	for _, l := range body {
		row := l.String()
		if rest := strings.TrimLeft(row, mapSymbols); rest != "" {
			return nil, l.errorf("cell %d is %.1q, which is none of %s", len(row)-len(rest)+1, rest, mapSymbols)
		}
		if len(row) != width {
			return nil, l.errorf("the row has %d cells, but the header's width is %d", len(row), width)
		}
		rows = append(rows, row)
	}
	if len(rows) != height {
		return nil, lines[len(lines)-1].errorf("the map ends after %d rows, but the header's height is %d", len(rows), height)
	}
	return rows, nil
}

// decodeMapHeader reads up to the line "map", and returns the lines after it.
func decodeMapHeader(lines []line) (width, height int, body []line, err error) {
	sizes := map[string]int{}
	for i, l := range lines {
		switch key := strings.ToLower(l.words[0]); key {
		case "type":
		case "width", "height":
			size, err := strconv.Atoi(strings.Join(l.words[1:], " "))
			if err != nil || size < 1 {
				return 0, 0, nil, l.errorf("in %.40q, the %s is not a whole number of 1 or more", l, key)
			}
			sizes[key] = size
		case "map":
			if len(sizes) < 2 {
				return 0, 0, nil, l.errorf("the header must give the height and the width before the map")
			}
			return sizes["width"], sizes["height"], lines[i+1:], nil
		default:
			return 0, 0, nil, l.errorf("found %.40q, but a Moving AI map begins with the lines type, height, width and map", l)
		}
	}
	return 0, 0, nil, errors.New(`the file ends before the line "map"`)
}

// A Query is one row of a scenario: a benchmark's request for a path, with the answer's length.
type Query struct {
	// Map is the name of the map's file, without its folder.
	Map string
	// Start and Goal are as the file gives them. On a grid with cells of size 1, each is the corner of its cell:
	// add 0.5 to X and Y for the centre, from which Length is measured.
	Start, Goal r3.Vec
	// Length is that of a shortest path.
	Length float64
}

// ReadScenario returns the queries of a Moving AI or Polyanya .scen file, in order.
func ReadScenario(name string) ([]Query, error) { return readLines(name, decodeScenario) }

func decodeScenario(lines []line) (queries []Query, err error) {
	const columns = "bucket, map, width, height, start x, start y, goal x, goal y and length"
	for _, l := range lines {
		if strings.EqualFold(l.words[0], "version") {
			continue
		}
		if len(l.words) < 9 {
			return nil, l.errorf("the row has %d columns, and needs 9: %s", len(l.words), columns)
		}
		afterMap := len(l.words) - 7 // a map's name may have spaces
		numbers, err := parseNumbers(l.words[afterMap:])
		if err != nil {
			return nil, l.errorf("%w: the columns are %s", err, columns)
		}
		if _, err := parseNumbers(l.words[afterMap-1 : afterMap]); err == nil && afterMap > 2 {
			return nil, l.errorf("the row has %d columns, and needs 9: %s", len(l.words), columns)
		}
		mapPath := strings.ReplaceAll(strings.Join(l.words[1:afterMap], " "), `\`, "/")
		queries = append(queries, Query{
			Map:    path.Base(mapPath),
			Start:  r3.Vec{X: numbers[2], Y: numbers[3]},
			Goal:   r3.Vec{X: numbers[4], Y: numbers[5]},
			Length: numbers[6],
		})
	}
	if len(queries) == 0 {
		return nil, errors.New("the file has no queries")
	}
	return queries, nil
}
