// Tuning measures the search of `experiment optimise` against Optuna's TPE and pycma, at equal episodes.
// It runs the optimisers that are named, stores their answers, and writes the page from all the stored answers.
//
//	go run ./internal/bench/tuning [-python PROGRAM] [-out DIR] [OPTIMISER...]
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"slices"

	"github.com/gailab/gailab/internal/evidence/page"
)

func main() {
	python := flag.String("python", "python3", "a Python that has optuna and cma")
	out := flag.String("out", "reports", "the folder of the page")
	flag.Parse()
	if err := measure(*python, *out, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func measure(python, dir string, names []string) error {
	for _, name := range names {
		i := slices.IndexFunc(optimisers, func(o optimiser) bool { return o.name == name })
		if i < 0 {
			return fmt.Errorf("there is no optimiser %q", name)
		}
		found, err := optimisers[i].runAll(context.Background(), python)
		if err != nil {
			return err
		}
		store := func(out io.Writer) error { return json.NewEncoder(out).Encode(found) }
		if err := page.WriteFiles(dir, page.Files{optimisers[i].file(): store}); err != nil {
			return err
		}
	}
	return page.WriteFiles(dir, page.Files{pageFile: func(out io.Writer) error { return writePage(out, dir) }})
}
