package portreport

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/gailab/gailab/conformance"
	"github.com/gailab/gailab/internal/cli"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Failure *junitNote `xml:"failure"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit returns the report as JUnit XML. What fails a run without failing a test
// is one more test case, so that the file never looks green when the run is not.
func (v View) JUnit() ([]byte, error) {
	suite := junitSuite{Name: "GAI conformance: " + cli.Inert(v.Port)}
	for _, t := range v.Tests {
		c := junitCase{Name: t.Name, Class: t.Method}
		switch t.Outcome {
		case conformance.Passed:
		case conformance.Failed:
			c.Failure = v.junitFailure(t.Name)
		case conformance.UnexpectedPass:
			c.Failure = &junitNote{Message: "passed, but is listed as a known failure"}
		default:
			c.Skipped = &junitNote{Message: string(t.Outcome)}
		}
		suite.add(c)
	}
	if problems := v.problems(); len(problems) > 0 {
		failure := &junitNote{Message: cli.Inert(problems[0]), Text: cli.Inert(strings.Join(problems, "\n"))}
		suite.add(junitCase{Name: "run", Class: "conformance", Failure: failure})
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		Suite   junitSuite
	}{Suite: suite}, "", "  ")
	return append([]byte(xml.Header), append(text, '\n')...), err
}

func (s *junitSuite) add(c junitCase) {
	s.Cases = append(s.Cases, c)
	s.Tests++
	if c.Failure != nil {
		s.Failures++
	} else if c.Skipped != nil {
		s.Skipped++
	}
}

func (v View) junitFailure(test string) *junitNote {
	i := slices.IndexFunc(v.Failures, func(f conformance.Failure) bool {
		return slices.Contains(f.Tests, test) || slices.Contains(f.Downstream, test)
	})
	return &junitNote{Message: cli.Inert(v.Failures[i].Summary), Text: cli.Inert(v.failureText(i))}
}

// maxAnnotations is how many error annotations GitHub keeps from one step.
const maxAnnotations = 10

// Annotations returns GitHub Actions error commands: one for the problems of the whole run, and then one for
// each failure. If there are more than GitHub keeps, the last counts the rest.
func (v View) Annotations() string {
	var messages []string
	if problems := v.problems(); len(problems) > 0 {
		messages = append(messages, strings.Join(problems, "\n"))
	}
	for i := range v.Failures {
		messages = append(messages, v.failureText(i))
	}
	if len(messages) > maxAnnotations {
		const shown = maxAnnotations - 1
		rest := fmt.Sprintf("%d more failures are in the log and the step summary.", len(messages)-shown)
		messages = append(messages[:shown], rest)
	}
	var out strings.Builder
	escape := strings.NewReplacer("%", "%25", "\n", "%0A")
	for _, message := range messages {
		fmt.Fprintf(&out, "::error title=GAI conformance::%s\n", escape.Replace(cli.Inert(strings.TrimSpace(message))))
	}
	return out.String()
}

// Markdown returns the report for a GitHub step summary, fenced so that nothing in it renders.
func (v View) Markdown() string {
	text := v.Text()
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fmt.Sprintf("### GAI conformance\n\n%s\n\n%stext\n%s%s\n", v.verdict(), fence, text, fence)
}
