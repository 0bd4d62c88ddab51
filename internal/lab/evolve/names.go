package evolve

import (
	"fmt"
	"regexp"
	"slices"
)

var (
	poolName  = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]{0,63}$`)
	notInName = regexp.MustCompile(`[^A-Za-z0-9]+`)
)

// PoolNames returns what a pool calls each of a game's stats. An outside game may call one anything,
// but a pool's save holds only names, as the spec defines them.
func PoolNames(stats []string) []string {
	names := slices.Clone(stats)
	for i, stat := range stats {
		for number := i + 1; !poolName.MatchString(names[i]); number++ {
			name := fmt.Sprintf("stat%d_%.50s", number, notInName.ReplaceAllString(stat, "_"))
			if !slices.Contains(names, name) {
				names[i] = name
			}
		}
	}
	return names
}
