package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"experiment": main, "game": gameMain})
}

func TestScripts(t *testing.T) {
	stored, _ := filepath.Abs("testdata/stored")
	story, _ := filepath.Abs("../../gai/testdata/recording/story.gairec")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("STORED", stored)
			env.Setenv("STORY", story)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"samefiles": sameFiles, "awaitrows": awaitRows, "windows": windows, "replace": replace, "status": status,
		},
	})
}

// sameFiles DIR DIR fails unless the two hold the same files.
func sameFiles(ts *testscript.TestScript, _ bool, dirs []string) {
	for i, dir := range dirs {
		ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && ts.ReadFile(filepath.Join(dir, name)) != ts.ReadFile(filepath.Join(dirs[1-i], name)) {
				ts.Fatalf("%s differs", name)
			}
			return err
		}))
	}
}

// awaitRows DIR returns once a run in the background has journalled a few rows there.
func awaitRows(ts *testscript.TestScript, _ bool, args []string) {
	for range 6000 {
		journals, _ := filepath.Glob(filepath.Join(ts.MkAbs(args[0]), "unfinished", "*.jsonl"))
		if len(journals) > 0 && strings.Count(ts.ReadFile(journals[0]), "\n") > 3 {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	ts.Fatalf("no rows came")
}

// windows FILE saves it again as UTF-16 with a byte-order mark and CRLF.
func windows(ts *testscript.TestScript, _ bool, args []string) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	text, err := utf16.String(strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n"))
	ts.Check(errors.Join(err, os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666)))
}

// replace FILE OLD NEW changes the first OLD, which must be there.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s lacks %s", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o666))
}

// status N COMMAND... runs a command that must fail with that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); !errors.As(err, &exit) || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("%v, want exit status %s", err, args[0])
	}
}
