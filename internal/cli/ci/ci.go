// Package ci writes a run's outcome in the forms that CI servers read: JUnit XML, and GitHub's annotations and
// step summary. All text passes through cli.Inert.
package ci

import (
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gailab/gailab/internal/cli"
)

// A Report is the outcome of a run.
type Report struct {
	// Title names the kind of run, and is our own text. Subject is what was tested.
	Title, Subject string
	Cases          []Case
	// Errors and Warnings become annotations, in this order.
	Errors, Warnings []Annotation
	// Verdict is a line of Markdown, and is our own text. Text is all that the command prints.
	Verdict, Text string
}

// A Case is one test. It passed unless it has a Failure or is Skipped.
type Case struct {
	Name    string `xml:"name,attr"`
	Class   string `xml:"classname,attr"`
	Failure *Note  `xml:"failure"`
	Skipped *Note  `xml:"skipped"`
}

// A Note says why a case did not pass: in a line, and in full.
type Note struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// An Annotation is a message for GitHub to show, on a File if one is named, and there at a Line unless that is 0.
type Annotation struct {
	Message, File string
	Line          int
}

type suite struct {
	XMLName  xml.Name `xml:"testsuite"`
	Name     string   `xml:"name,attr"`
	Tests    int      `xml:"tests,attr"`
	Failures int      `xml:"failures,attr"`
	Errors   int      `xml:"errors,attr"`
	Skipped  int      `xml:"skipped,attr"`
	Cases    []Case   `xml:"testcase"`
}

// Write writes the JUnit file, unless its path is empty. Under GitHub Actions it also prints the annotations,
// and adds to the step summary.
func (r Report) Write(junitPath string) error {
	var errs []error
	if junitPath != "" {
		text, err := r.junit()
		errs = append(errs, err, os.MkdirAll(filepath.Dir(junitPath), 0o777), os.WriteFile(junitPath, text, 0o666))
	}
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		fmt.Print(r.Annotations())
		if path := os.Getenv("GITHUB_STEP_SUMMARY"); path != "" {
			errs = append(errs, appendFile(path, r.markdown()))
		}
	}
	return errors.Join(errs...)
}

func (r Report) junit() ([]byte, error) {
	s := suite{Name: r.Title + ": " + cli.Inert(r.Subject), Tests: len(r.Cases)}
	for _, c := range r.Cases {
		s.Cases = append(s.Cases, Case{cli.Inert(c.Name), cli.Inert(c.Class), c.Failure.inert(), c.Skipped.inert()})
		if c.Failure != nil {
			s.Failures++
		} else if c.Skipped != nil {
			s.Skipped++
		}
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   suite
	}{Suite: s}, "", "  ")
	return append([]byte(xml.Header), append(text, '\n')...), err
}

func (n *Note) inert() *Note {
	if n == nil {
		return nil
	}
	return &Note{cli.Inert(n.Message), cli.Inert(n.Text)}
}

// maxAnnotations is how many annotations of one level GitHub keeps from a step.
const maxAnnotations = 10

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// Annotations returns GitHub Actions commands. If a level has more than GitHub keeps, its last counts the rest.
func (r Report) Annotations() string {
	return r.annotate("error", "failures", r.Errors) + r.annotate("warning", "warnings", r.Warnings)
}

func (r Report) annotate(level, plural string, annotations []Annotation) string {
	if len(annotations) > maxAnnotations {
		const shown = maxAnnotations - 1
		rest := fmt.Sprintf("%d more %s are in the log and the step summary.", len(annotations)-shown, plural)
		annotations = append(annotations[:shown:shown], Annotation{Message: rest})
	}
	var out strings.Builder
	for _, a := range annotations {
		properties := "title=" + r.Title
		if a.File != "" {
			properties += ",file=" + escapeProperty.Replace(cli.Inert(filepath.ToSlash(a.File)))
		}
		if a.Line > 0 {
			properties += fmt.Sprint(",line=", a.Line)
		}
		fmt.Fprintf(&out, "::%s %s::%s\n", level, properties, escapeMessage.Replace(cli.Inert(strings.TrimSpace(a.Message))))
	}
	return out.String()
}

// markdown fences the text, so that nothing in it renders.
func (r Report) markdown() string {
	text, fence := cli.Inert(r.Text), "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fmt.Sprintf("### %s\n\n%s\n\n%stext\n%s%s\n", r.Title, r.Verdict, fence, text, fence)
}

func appendFile(path, text string) error {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
