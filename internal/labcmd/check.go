package labcmd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/internal/cli"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/lab"
	"github.com/gailab/gailab/internal/lab/check"
)

// checkFlags hold the paths of a check's files, each "" if it is not given, and its limit.
type checkFlags struct {
	profile, expect, json, junit string
	timeout                      time.Duration
}

func checkCommand(l *lab.Lab) *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use: "check PROFILE", Short: "Find a profile's mistakes, and prove what it will do",
		Long: "Finds mistakes in a profile, such as a gate that can never open, and prints each action's least and greatest chance.\n" +
			"It needs no game. With --expect it also proves or refutes statements about one decision, for all genomes and readings:\n\n" +
			`  {"format": 1, "sensors": {"coins": {"min": 0, "max": 50}, "seesEnemy": "flag"},` + "\n" +
			`   "expect": [{"name": "broke", "when": [{"sensor": "coins", "below": 1}], "action": "shop", "atMost": 0}]}` + "\n\n" +
			"It exits with 1 if a finding is an error, or an expectation is not proved.",
		Example: "  " + l.Program + " check guard.json\n  " + l.Program + " check guard.json --expect guard.expect.json --junit check.xml",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return fmt.Errorf("check needs the file of one profile; see %s --help", command.CommandPath())
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.Var((*folder)(&f.expect), "expect", "read expectations and the sensors' ranges from `FILE`")
	flags.Var((*folder)(&f.json), "json", "write the findings and verdicts as JSON into `FILE`")
	flags.Var((*folder)(&f.junit), "junit", "write the findings and verdicts as JUnit tests into `FILE`")
	flags.DurationVar(&f.timeout, "timeout", 10*time.Second, "call a bound undecided after this `TIME`, such as 30s or 5m")
	command.RunE = func(_ *cobra.Command, args []string) error {
		f.profile = args[0]
		if f.timeout <= 0 {
			return errors.New("--timeout must be more than 0")
		}
		if err := f.refuseOverwriting(); err != nil {
			return err
		}
		c, atFault, err := f.check(command.Context())
		if err != nil { // an earlier run's files must not pass for this one's
			return errors.Join(err, f.writeJSON(check.Unfinished(err)), check.UnfinishedReport(err, atFault).Write(f.junit))
		}
		report := c.Report(f.profile, f.expect)
		cli.Printf("%s", report.Text)
		if len(report.Errors) > 0 {
			err = cli.ErrFailed
		}
		return cmp.Or(errors.Join(f.writeJSON(c.Result), report.Write(f.junit)), err)
	}
	return command
}

// check reads the files and checks them. With an error, it also returns the path of the file at fault.
func (f *checkFlags) check(ctx context.Context) (c *check.Check, atFault string, err error) {
	var profile *check.Profile
	var expectations check.Expectations
	err = readFile(f.profile, engine.MaxProfileBytes, func(text []byte) (err error) {
		profile, err = check.ReadProfile(text)
		return err
	})
	if err != nil {
		return nil, f.profile, err
	}
	err = readFile(f.expect, engine.MaxProfileBytes, func(text []byte) (err error) {
		expectations, err = check.ReadExpectations(text, profile)
		return err
	})
	if err != nil {
		return nil, f.expect, err
	}
	c, err = check.Run(ctx, profile, expectations, f.timeout)
	return c, f.expect, inFile(cmp.Or(f.expect, f.profile), err)
}

func (f *checkFlags) refuseOverwriting() error {
	type file struct{ name, path string }
	taken := []file{{"the profile", f.profile}, {"the file of --expect", f.expect}}
	for _, output := range []file{{"--json", f.json}, {"--junit", f.junit}} {
		for _, other := range taken {
			if output.path != "" && other.path != "" && isSameFile(output.path, other.path) {
				return fmt.Errorf("%s %s would overwrite %s; name another file", output.name, output.path, other.name)
			}
		}
		taken = append(taken, file{"the file of " + output.name, output.path})
	}
	return nil
}

func isSameFile(one, other string) bool {
	oneInfo, oneErr := os.Stat(one)
	otherInfo, otherErr := os.Stat(other)
	if oneErr == nil && otherErr == nil {
		return os.SameFile(oneInfo, otherInfo)
	}
	one, oneErr = filepath.Abs(one)
	other, otherErr = filepath.Abs(other)
	return oneErr == nil && otherErr == nil && one == other
}

func (f *checkFlags) writeJSON(result check.Result) error {
	if f.json == "" {
		return nil
	}
	text, err := json.MarshalIndent(result, "", "  ")
	if err != nil {
		return err
	}
	return cmp.Or(os.MkdirAll(filepath.Dir(f.json), 0o777), os.WriteFile(f.json, append(text, '\n'), 0o666))
}
