package cli

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	barSteps     = 1000
	lineInterval = 10 * time.Second
)

// Progress reports a task on stderr, with the time left: as a bar on a terminal,
// and elsewhere as a line now and then. Call update with the share that is
// done, and finish before printing anything else.
func Progress(task string) (update func(share float64), finish func()) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		return progressBar(task)
	}
	return progressLines(task), func() {}
}

func progressBar(task string) (update func(share float64), finish func()) {
	bar := progressbar.NewOptions(barSteps,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription(task),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
	// A bar that cannot be drawn is no reason to stop the task.
	update = func(share float64) { _ = bar.Set(int(share * barSteps)) }
	finish = func() { _ = bar.Clear() }
	return update, finish
}

func progressLines(task string) (update func(share float64)) {
	began, last := time.Now(), time.Now()
	return func(share float64) {
		if share > 0 && time.Since(last) >= lineInterval {
			last = time.Now()
			left := time.Duration(float64(time.Since(began)) * (1 - share) / share)
			fmt.Fprintf(os.Stderr, "%s: %.0f%%, about %v left\n", task, 100*share, left.Round(time.Second))
		}
	}
}
