package labcmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gailab/gailab/gai"
	"github.com/gailab/gailab/internal/conform/recording"
	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/lab/game"
	"github.com/gailab/gailab/internal/sim/arena"
	"github.com/gailab/gailab/internal/sim/population"
	"github.com/gailab/gailab/internal/sim/profileedit"
	"github.com/gailab/gailab/internal/textfile"
)

// setupFlags hold what a user brings to a world.
type setupFlags struct {
	profile, weights, pool string
	genomes, numbers       []string
	// profileText and poolSave are the files as they were written, once they have been loaded.
	profileText, poolSave []byte
}

func (s *setupFlags) withProfile(command *cobra.Command) *setupFlags {
	command.Flags().StringVar(&s.profile, "profile", "", "play the profile in `FILE` (default: the world's own)")
	return s
}

func newSetupFlags(command *cobra.Command, weighted bool) *setupFlags {
	s, flags := new(setupFlags), command.Flags()
	flags.StringArrayVar(&s.genomes, "genome", nil, "give the agents the genome in `FILE`; repeat for more (default: random genes)")
	flags.StringVar(&s.pool, "pool", "", "give the agents the genomes of the pool saved in `FILE`, as evolve writes")
	flags.StringArrayVar(&s.numbers, "set", nil, "set one of the world's numbers, as `NAME=VALUE`; repeat for more")
	if weighted {
		flags.StringVar(&s.weights, "weights", "", "score with the weights in `FILE`, such as {\"stat\": 2} (default: the world's own)")
	}
	command.PreRunE = func(*cobra.Command, []string) error {
		for _, name := range []string{"profile", "pool", "weights"} {
			if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
				return fmt.Errorf("--%s needs a file", name)
			}
		}
		return nil
	}
	return s
}

// readFile gives a user's file to read, and names it in any error. No path means no file.
func readFile(path string, limit int, read func(text []byte) error) error {
	if path == "" {
		return nil
	}
	text, err := textfile.Read(path, limit)
	if err == nil {
		err = inFile(path, read(text))
	}
	if err != nil && isRecording(path) {
		return fmt.Errorf("%s: is a recording, and a JSON file is needed here", path)
	}
	return err
}

// isRecording reports whether a path is an ordinary file that starts as a recording does.
func isRecording(path string) bool {
	const startBytes = 64
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, startBytes))
	return recording.Is(start)
}

// inFile puts a path before each line of an error, if there is one.
func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return errors.New(path + ": " + strings.ReplaceAll(err.Error(), "\n", "\n"+path+": "))
}

// load reads and checks the files for a game.
func (s *setupFlags) load(g *game.Game) (arena.Setup, error) {
	setup := arena.Setup{World: g.Name, Weights: g.Weights}
	program, err := s.readProfile(g)
	if err != nil {
		return setup, err
	}
	setup.Profile, err = profileedit.Apply(s.profileText, func(profile profileedit.Object) error {
		delete(profile, "$schema")
		return nil
	})
	errs := []error{err, readFile(s.weights, engine.MaxProfileBytes, func(text []byte) (err error) {
		setup.Weights, err = readWeights(text, g.Stats())
		return err
	})}
	setup.Genomes, err = s.readGenomes(program.Genes)
	errs = append(errs, err)
	setup.Numbers, err = s.readNumbers(g)
	return setup, errors.Join(append(errs, err)...)
}

func (s *setupFlags) readProfile(g *game.Game) (program *engine.Program, err error) {
	compile := func(text []byte) (err error) {
		s.profileText = text
		program, err = g.Compile(text)
		return err
	}
	if s.profile != "" {
		err = readFile(s.profile, engine.MaxProfileBytes, compile)
		return program, err
	}
	text, err := g.OwnProfile()
	if err != nil {
		return nil, err
	}
	err = inFile("the game's own profile", compile(text))
	return program, err
}

func (s *setupFlags) readGenomes(genes []string) (genomes []gai.Genome, err error) {
	keep := func(root jsondoc.Node) error {
		genomes = append(genomes, root.GenomeOf(genes))
		return root.Err()
	}
	errs := []error{readFile(s.pool, engine.MaxSaveBytes, func(text []byte) error {
		s.poolSave = text
		pool, err := gai.ResumePool(text)
		if err != nil {
			return err
		}
		for _, genome := range population.Members(pool) {
			if err := keep(jsondoc.Read("genome", jsondoc.Numbers(genome))); err != nil {
				return err
			}
		}
		if len(genomes) == 0 {
			return errors.New("the pool has no members")
		}
		return nil
	})}
	if slices.Contains(s.genomes, "") {
		return nil, errors.New("--genome needs a file")
	}
	for _, path := range s.genomes {
		errs = append(errs, readFile(path, engine.MaxProfileBytes, func(text []byte) error {
			root, err := jsondoc.Parse("genome", text, engine.MaxProfileBytes)
			if err != nil {
				return err
			}
			return keep(root)
		}))
	}
	return genomes, errors.Join(errs...)
}

// readWeights reads an object with a number for some of the stats. It may say that its format is 1.
func readWeights(text []byte, stats []string) (map[string]float64, error) {
	root, err := jsondoc.Parse("weights", text, engine.MaxProfileBytes)
	if err != nil {
		return nil, err
	}
	weights := map[string]float64{}
	if root.Object(append([]string{"format"}, stats...)...) {
		if !slices.Contains(stats, "format") { // as an outside game may name a stat
			root.Key("format").Or(1.0).Whole(1, 1)
		}
		for _, name := range stats {
			if weight := root.Key(name).Or(0.0).Number(-engine.MaxNumber, engine.MaxNumber); weight != 0 {
				weights[name] = weight
			}
		}
	}
	if root.Sound() && len(weights) == 0 {
		root.Problem("gives no stat a weight; the stats are %s", strings.Join(stats, ", "))
	}
	return weights, root.Err()
}

func (s *setupFlags) readNumbers(g *game.Game) (arena.Values, error) {
	numbers := arena.Values{}
	for _, setting := range s.numbers {
		name, text, _ := strings.Cut(setting, "=")
		name = strings.TrimPrefix(strings.TrimSpace(name), "world.")
		x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return nil, fmt.Errorf("--set %s: write NAME=VALUE, with a number such as 0.5", setting)
		}
		if _, twice := numbers[name]; twice {
			return nil, fmt.Errorf("--set %s: is given twice", name)
		}
		numbers[name] = x
	}
	if _, err := arena.Fill(g.Numbers, numbers); err != nil {
		return nil, fmt.Errorf("--set: in the %s: %w", g.Title(), err)
	}
	return numbers, nil
}
