// Package child runs a program on pipes, and ends it with all that it started.
// The harness runs ports with it, and the benchmarks their peers.
package child

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const (
	// stderrKept is how many of the last bytes on stderr are kept.
	stderrKept = 2048
	// drainTime is how long output may still arrive after the program's end.
	drainTime = 200 * time.Millisecond
)

// A Process is a running program.
type Process struct {
	// Stdin and Stdout are our ends of the program's input and output.
	Stdin, Stdout *os.File

	command *exec.Cmd
	stderr  tail
	kill    func() // kills the program and its descendants, once
	exited  chan struct{}
}

// Start runs a program and its arguments, with no shell.
func Start(argv []string) (*Process, error) {
	p := &Process{command: exec.Command(argv[0], argv[1:]...), exited: make(chan struct{})}
	// Our own pipes, unlike exec's, stay readable after Wait.
	childIn, stdin, inErr := os.Pipe()
	stdout, childOut, outErr := os.Pipe()
	defer childIn.Close()
	defer childOut.Close()
	p.Stdin, p.Stdout = stdin, stdout
	p.command.Stdin = childIn
	p.command.Stdout = childOut
	p.command.Stderr = &p.stderr
	p.command.WaitDelay = drainTime
	if err := errors.Join(inErr, outErr); err != nil {
		p.closePipes()
		return nil, err
	}
	kill, err := startFamily(p.command)
	if err != nil {
		p.closePipes()
		return nil, err
	}
	p.kill = sync.OnceFunc(kill)
	go func() {
		_ = p.command.Wait() // Status reports how it ended
		p.kill()
		close(p.exited)
	}()
	return p, nil
}

// Exited is closed once the program has ended, and its descendants are killed.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Stop closes the program's input, gives it the grace to exit, and kills it. It
// unblocks any read or write, and may be called more than once, from any goroutine.
func (p *Process) Stop(grace time.Duration) {
	p.Stdin.Close()
	select {
	case <-p.exited:
	case <-time.After(grace):
		p.kill()
		<-p.exited
	}
	p.closePipes()
}

func (p *Process) closePipes() {
	p.Stdin.Close()
	p.Stdout.Close()
}

// Status says how the program ended. Call it after Stop.
func (p *Process) Status() string { return p.command.ProcessState.String() }

// Stderr returns the end of what the program wrote there. Call it after Stop.
func (p *Process) Stderr() string { return strings.TrimSpace(string(p.stderr)) }

// A tail keeps the last bytes written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	*t = append(*t, data[max(0, len(data)-stderrKept):]...)
	if extra := len(*t) - stderrKept; extra > 0 {
		*t = append((*t)[:0], (*t)[extra:]...)
	}
	return len(data), nil
}
