package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gailab/gailab/internal/conform/adapter"
	"github.com/gailab/gailab/internal/wire"
)

// hostile is text that a terminal, a CI runner, XML or Markdown would act on.
const hostile = "\x1b[2J</failure><b>&\n::error::forged\n##[error]forged\n```\n\x00"

var (
	fraction = regexp.MustCompile(`\d+\.\d+(e[-+]?\d+)?`)
	dropped  = regexp.MustCompile(`"dropped":\["[^]]*]`)
)

// fakePort is the Go runtime as a process, with the habits named by its arguments.
// Those that are faults show in the order method.
func fakePort() {
	has := func(habit string) bool { return slices.Contains(os.Args[1:], habit) }
	if has("sleeper") {
		time.Sleep(time.Minute)
		return
	}
	out := bufio.NewWriterSize(os.Stdout, 1<<16)
	defer out.Flush()
	startUp(has, out)
	lines, handle := wire.Lines(os.Stdin), adapter.Go.Session()
	for lines.Scan() {
		var request struct {
			ID     int
			Method string
			Params json.RawMessage
		}
		_ = json.Unmarshal(lines.Bytes(), &request)
		if has("bits") && fraction.Match(request.Params) && request.Method != "profile" {
			os.Exit(9) // a decimal was sent
		}
		result, refusal := handle(request.Method, wire.FromBits(request.Params))
		if request.Method == "hello" {
			result, refusal = releasedHello(has, request.Params, fakeHello(has, result))
			for habit, contract := range map[string]int{"released": 1, "stuck": 2} { // these follow one contract, whatever they say
				if has(habit) {
					_, _ = handle("hello", wire.Hello(contract))
				}
			}
		}
		if has("keeps-all") {
			result = dropped.ReplaceAll(result, []byte(`"dropped":[]`))
		}
		reply := wire.Reply{JSONRPC: "2.0", ID: []byte(strconv.Itoa(request.ID)), Result: result, Error: refusal}
		if request.Method == "order" || has("throws") && refusal != nil {
			misbehave(has, out, &reply)
		}
		line, _ := json.Marshal(reply)
		fmt.Fprintln(out, restyle(has, request.Method, line))
		if !has("unflushed") {
			out.Flush()
		}
	}
}

func startUp(has func(string) bool, out *bufio.Writer) {
	if has("parent") {
		sleeper := exec.Command(os.Args[0], "sleeper")
		sleeper.Stdout = os.Stdout
		_ = sleeper.Start()
		pids, _ := os.OpenFile("pids", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
		fmt.Fprintln(pids, os.Getpid(), sleeper.Process.Pid)
	}
	if has("stillborn") {
		fmt.Fprintln(os.Stderr, "missing library")
		os.Exit(3)
	}
	if has("slow") {
		time.Sleep(3 * time.Second)
	}
	if has("untidy") {
		os.Stderr.Write(bytes.Repeat([]byte("noise\n"), 1<<20))
		fmt.Fprint(out, "\ufeffCompiling...\r\n{\"built\":\"jsonrpc\",\"deps\":{\"jsonrpc\":1}}\r\nRunning {port} ")
	}
}

// releasedHello answers as a port does that was written when there was only contract 1.
func releasedHello(has func(string) bool, params, result json.RawMessage) (json.RawMessage, *wire.Error) {
	if !has("released") {
		return result, nil
	}
	asked := wire.NamedContract(params)
	hello, _ := wire.Decode(result)
	switch {
	case has("dies") && asked != 1:
		os.Exit(3)
	case has("refuses") && asked != 1:
		return nil, &wire.Error{Code: wire.CodeRefused, Message: "unknown contract"}
	case has("repeats"):
		return wire.Encode(wire.With(hello, "contract", float64(asked))), nil
	}
	return wire.Encode(wire.With(hello, "contract", 1.0)), nil
}

func fakeHello(has func(string) bool, result json.RawMessage) json.RawMessage {
	hello, _ := wire.Decode(result)
	for habit, change := range map[string]wire.Object{
		"bits":    {"numbers": "bits"},
		"hostile": {"name": hostile},
		"future":  {"contract": 3.0},
		"small":   {"methods": wire.List{"order", "echo"}},
		"empty":   {"methods": wire.List{}},
	} {
		for key, value := range change {
			if has(habit) {
				hello[key] = value
			}
		}
	}
	return wire.Encode(hello)
}

func misbehave(has func(string) bool, out *bufio.Writer, reply *wire.Reply) {
	switch {
	case has("hang"):
		_ = os.WriteFile("hanging", nil, 0o666)
		time.Sleep(time.Minute)
	case has("crash"), has("throws") && reply.Error != nil:
		fmt.Fprint(os.Stderr, "boom")
		if has("hostile") {
			fmt.Fprint(os.Stderr, hostile)
		}
		os.Exit(3)
	case has("debug"):
		fmt.Fprintln(out, "debug: here")
	case has("endless"):
		chunk := bytes.Repeat([]byte("x"), 1<<16)
		for {
			if _, err := out.Write(chunk); err != nil {
				os.Exit(1)
			}
		}
	case has("wrong-id"):
		reply.ID = []byte("1")
	case has("huge"):
		reply.Result = []byte(`{"strength":[` + strings.Repeat("0,", 1<<20) + `0]}`)
	case has("wrong"):
		reply.Result = []byte(`{"strength":0.35000000000000003}`)
	}
}

// restyle writes a reply as another JSON library, or another locale, would.
func restyle(has func(string) bool, method string, line []byte) string {
	const head = `{"jsonrpc":"2.0",`
	body := line[len(head):]
	switch {
	case has("untidy"):
		return "\r\n\r\n{ " + string(body[:len(body)-1]) + ` , "jsonrpc": "2.0"}` + "\r"
	case has("bits") && method != "hello":
		return string(wire.ToBits(line))
	case has("indented"):
		return strings.ReplaceAll(string(line), `,"`, ",\n\"")
	case has("comma"):
		return head + strings.ReplaceAll(string(body), ".", ",")
	case has("14-digits"):
		return head + fraction.ReplaceAllStringFunc(string(body), func(text string) string {
			x, _ := strconv.ParseFloat(text, 64)
			return strconv.FormatFloat(x, 'g', 14, 64)
		})
	}
	return string(line)
}
