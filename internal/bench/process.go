package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/gailab/gailab/internal/child"
)

// startPeer starts a program that speaks as peers/serve.js does. It waits for the set-up, which must not overlap another side's round.
func startPeer(ctx context.Context, command []string) (*runner, error) {
	process, err := child.Start(command)
	if err != nil {
		return nil, err
	}
	replies, release := json.NewDecoder(process.Stdout), context.AfterFunc(ctx, func() { process.Stop(0) })
	ask := func(request, reply any) error {
		_, err := fmt.Fprintln(process.Stdin, request)
		if err == nil {
			err = replies.Decode(reply)
		}
		if err != nil {
			process.Stop(time.Second)
			return fmt.Errorf("%s gave no reply (%s): %s", command[0], process.Status(), process.Stderr())
		}
		return nil
	}
	r := &runner{
		run:      func(steps int) (seconds []float64, err error) { err = ask(steps, &seconds); return seconds, err },
		checksum: func() (sum uint32, err error) { err = ask("checksum", &sum); return sum, err },
		close:    func() { release(); process.Stop(time.Second) },
	}
	if _, err := r.run(0); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}
