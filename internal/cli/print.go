package cli

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

// CI runners obey "::" at the start of a line, and "##[" or "##vso[" anywhere.
var (
	commandAtStart  = regexp.MustCompile(`(?m)^(\pZ*:):`)
	commandAnywhere = regexp.MustCompile(`##((?:vso)?\[)`)
)

// Inert escapes what a terminal or a CI runner would obey: control characters other than line ends, and runners' commands.
func Inert(text string) string {
	var out strings.Builder
	for _, r := range text {
		isJoiner := r == '\u200c' || r == '\u200d' // Persian and emoji need these
		if r == '\n' || unicode.IsGraphic(r) || isJoiner {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return commandAnywhere.ReplaceAllString(commandAtStart.ReplaceAllString(out.String(), "$1 :"), "## $1")
}

// Printf prints text for people on stdout, inert.
func Printf(format string, args ...any) { fmt.Print(Inert(fmt.Sprintf(format, args...))) }

// Counted words a count of a noun whose plural ends in s, as in "1 tick" and "2 ticks".
func Counted[N int | uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// A Table lines up columns of text for people. The zero value is empty.
type Table struct{ rows strings.Builder }

var onOneLine = strings.NewReplacer("\n", `\n`)

// Row adds a row. A row of one cell ends the columns above it.
func (t *Table) Row(cells ...string) {
	for i, cell := range cells {
		if i > 0 {
			t.rows.WriteByte('\t')
		}
		t.rows.WriteString(Inert(onOneLine.Replace(cell)))
	}
	t.rows.WriteByte('\n')
}

// String returns the table with its columns lined up.
func (t *Table) String() string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(columns, t.rows.String())
	_ = columns.Flush() // a Builder cannot fail
	return text.String()
}

// Print writes the table on stdout.
func (t *Table) Print() error {
	_, err := fmt.Print(t.String())
	return err
}
