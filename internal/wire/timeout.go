package wire

import (
	"encoding/json"
	"time"
)

// TimeToStart returns how long a port may take to start, given its timeout for a usual reply.
func TimeToStart(timeout time.Duration) time.Duration { return 4*timeout + 10*time.Second }

// TimeAllowed returns how long a port may take over a request, given its timeout for a usual reply.
// The one long reply, of up to a million random draws, may take as long as a start.
func TimeAllowed(timeout time.Duration, method string, params json.RawMessage) time.Duration {
	var p struct{ Count float64 }
	if method == "random" && json.Unmarshal(params, &p) == nil && p.Count > 10000 {
		return TimeToStart(timeout)
	}
	return timeout
}
