package kernel

// A Stream is a Mulberry32 generator. Its value is its whole state, and is at
// first its seed.
type Stream uint32

const streamStep = 0x6D2B79F5

// Float64 returns the next draw, in [0, 1).
func (s *Stream) Float64() float64 {
	*s += streamStep
	t := uint32(*s)
	t = (t ^ t>>15) * (t | 1)
	t ^= t + (t^t>>7)*(t|61)
	return float64(float64(t^t>>14) / (1 << 32))
}

// LastDraw returns the draw that brought the stream to its present state.
func (s Stream) LastDraw() float64 {
	s -= streamStep
	return s.Float64()
}

// FNV1a returns the 32-bit FNV-1a hash of text.
func FNV1a(text []byte) uint32 {
	h := uint32(2166136261)
	for _, b := range text {
		h = (h ^ uint32(b)) * 16777619
	}
	return h
}
