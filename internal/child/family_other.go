//go:build !unix && !windows

package child

import "os/exec"

// startFamily starts a command on a system with no process groups.
func startFamily(command *exec.Cmd) (kill func(), err error) {
	return func() { _ = command.Process.Kill() }, command.Start()
}
