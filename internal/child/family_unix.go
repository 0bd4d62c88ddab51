//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// startFamily starts a command in its own process group, and returns a
// function that kills the group.
func startFamily(command *exec.Cmd) (kill func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) // fails if all have gone
		_ = command.Process.Kill()                              // in case it left the group
	}, nil
}
