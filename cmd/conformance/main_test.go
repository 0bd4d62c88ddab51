package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/gailab/gailab/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"conformance": func() {
			status := cli.Execute(rootCommand())
			// The status goes in a file, as testscript tells only 0 from the rest.
			_ = os.WriteFile("status", []byte(strconv.Itoa(status)+"\n"), 0o666)
			os.Exit(status)
		},
		"fakeport": fakePort,
	})
}

func TestScripts(t *testing.T) {
	reference, err := filepath.Abs("../../reference")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REFERENCE", reference)
			env.Setenv("RECORDING", filepath.Join(reference, "../gai/testdata/recording/story.gairec"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// await FILE waits until the file exists.
			"await": func(ts *testscript.TestScript, _ bool, args []string) {
				eventually(ts, args[0]+" never appeared", func() bool {
					_, err := os.Stat(ts.MkAbs(args[0]))
					return err == nil
				})
			},
			// gone FILE checks that no process whose id is in the file is running.
			"gone": func(ts *testscript.TestScript, _ bool, args []string) {
				for pid := range strings.FieldsSeq(ts.ReadFile(args[0])) {
					eventually(ts, "process "+pid+" is still running", func() bool { return !isRunning(pid) })
				}
			},
			// xml FILE checks that the file parses.
			"xml": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(xml.Unmarshal([]byte(ts.ReadFile(args[0])), new(struct{})))
			},
			// replace FILE OLD NEW changes the first place in the file that has OLD.
			"replace": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(ts.ReadFile(args[0]), args[1], args[2], 1)), 0o666))
			},
			// cut FILE drops the file's last three bytes.
			"cut": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))-3)))
			},
			// windows FILE saves the file again as PowerShell would: UTF-16, with CRLF.
			"windows": func(ts *testscript.TestScript, _ bool, args []string) {
				withCRLF := strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")
				text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(withCRLF)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
			},
		},
	})
}

func eventually(ts *testscript.TestScript, failure string, done func() bool) {
	deadline := time.Now().Add(45 * time.Second)
	for !done() {
		if time.Now().After(deadline) {
			ts.Fatalf("%s", failure)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func isRunning(pid string) bool {
	if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil {
		return !strings.Contains(string(stat), ") Z ") // a container may never reap its orphans
	}
	id, _ := strconv.Atoi(pid)
	process, err := os.FindProcess(id)
	return err == nil && process.Signal(syscall.Signal(0)) == nil
}
