package labcmd

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/cli/ci"
	"github.com/gailab/gailab/internal/evidence/trials"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/compare"
	"github.com/gailab/gailab/internal/lab/game"
)

const compareTitle = "experiment compare"

func compareCommand(l *lab.Lab) *cobra.Command {
	var c compare.Comparison
	var choices []choice
	command := &cobra.Command{
		Use: "compare [WORLD] [-- GAME...]", Short: "Play profiles or controllers on the same seeds, and test requirements",
		Long: "Plays each candidate on the same seeds, and reports how each differs from the first, which is the baseline.\n" +
			"A rule is 'MEASURE >= NUMBER' or 'MEASURE <= NUMBER', and is about the last candidate. A measure is score or a stat,\n" +
			"and diff.MEASURE is its difference from the baseline. It exits with 1 unless each rule's whole 95% interval holds.\n" +
			takesGame + resumes,
		Example: "  " + l.Program + " compare --profile main.json --profile new.json --require 'diff.score >= -2' -- node game.js\n" +
			"  " + l.Program + " compare corridor --controller script --profile mine.json",
	}
	flags := command.Flags()
	flags.Var(choiceFlag{&choices, true}, "profile", "add the profile in `FILE` as a candidate")
	flags.Var(choiceFlag{&choices, false}, "controller", "add the controller `NAME` as a candidate; the world command lists them")
	flags.IntVar(&c.Runs, "runs", 200, "play `N` episodes with each candidate")
	rules := flags.StringArray("require", nil, "exit with 1 unless `RULE` is shown to hold; repeat for more")
	junit := flags.String("junit", "", "write each rule as a JUnit test into `FILE`")
	seedFlag(command, &c.Seed)
	games, files := newGameFlags(l, command), newSetupFlags(command, true)
	run, out := runnerFlags(command), outFlag(command, "out/compare", "write the results into `DIR`")
	var result *compare.Result
	play := func(g *game.Game) (err error) {
		c.Setup, c.Candidates, err = loadCandidates(g, *files, choices)
		if err != nil {
			return err
		}
		return run.do("episodes", func(options trials.Options) (err error) {
			result, err = compare.Run(command.Context(), *out, l.Program, g, c, options)
			return err
		})
	}
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		c.Rules, err = parseRules(*rules)
		if err == nil {
			err = games.with(args, *out, play)
		}
		if err != nil {
			return errors.Join(err, unfinishedReport(err).Write(*junit))
		}
		report := comparisonReport(result, *out)
		cli.Printf("%s", report.Text)
		if len(report.Errors) > 0 {
			err = cli.ErrFailed
		}
		return cmp.Or(report.Write(*junit), err)
	}
	return command
}

func parseRules(texts []string) (rules []compare.Rule, err error) {
	for _, text := range texts {
		rule, err := compare.ParseRule(text)
		if err != nil {
			return nil, fmt.Errorf("--require %s: %w", text, err)
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

// unfinishedReport keeps an earlier run's JUnit file from passing for this one's.
func unfinishedReport(err error) ci.Report {
	first, _, _ := strings.Cut(err.Error(), "\n")
	return ci.Report{
		Title: compareTitle, Subject: "unfinished", Verdict: "**The comparison did not finish.**", Text: err.Error() + "\n",
		Cases:  []ci.Case{{Name: "the comparison finishes", Class: "compare", Failure: &ci.Note{Message: first, Text: err.Error()}}},
		Errors: []ci.Annotation{{Message: err.Error()}},
	}
}

func comparisonReport(r *compare.Result, dir string) ci.Report {
	lines := append(r.Notes(), r.Sentence(), "Report: "+filepath.Join(dir, "index.html"))
	report := ci.Report{
		Title: compareTitle, Subject: r.Candidates[len(r.Candidates)-1].Name,
		Text: tablesText(r.Tables()...) + strings.Join(lines, "\n") + "\n",
	}
	for _, j := range r.Requirements {
		test := ci.Case{Name: j.Rule, Class: "compare"}
		if j.Verdict != compare.Holds {
			message := strings.TrimSpace(fmt.Sprintf("%s: %s, at %s. %s", j.Rule, j.Verdict, j.Estimate, j.Note))
			test.Failure = &ci.Note{Message: message, Text: report.Text}
			report.Errors = append(report.Errors, ci.Annotation{Message: message})
		}
		report.Cases = append(report.Cases, test)
	}
	report.Verdict = fmt.Sprintf("**Requirements that hold: %d of %d.**", len(report.Cases)-len(report.Errors), len(report.Cases))
	return report
}
