package child

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// startFamily starts a command in a job object, which its descendants join, and
// returns a function that kills the job.
func startFamily(command *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	// This fails only if the program has already ended.
	_ = command.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return func() {
		_ = windows.TerminateJobObject(job, 1)
		_ = windows.CloseHandle(job)
		_ = command.Process.Kill()
	}, nil
}
