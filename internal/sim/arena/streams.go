package arena

import (
	"math"
	"math/rand/v2"
)

// Stream returns one of a seed's independent generators. Runs that differ in one
// thing share all the rest if each use of chance has a stream of its own.
func Stream(seed, which uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, seed^(which+1)*0x9E3779B97F4A7C15))
}

// Normal returns a standard normal draw. Unlike rand's own, it never calls
// math.Exp, whose bits depend on the CPU.
func Normal(r *rand.Rand) float64 {
	for {
		x, y := float64(2*r.Float64())-1, float64(2*r.Float64())-1
		if s := float64(x*x) + float64(y*y); s > 0 && s < 1 {
			return x * math.Sqrt(-2*math.Log(s)/s)
		}
	}
}
