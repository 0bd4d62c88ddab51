package vector

import "unsafe"

const lineBytes = 64

// A Span is a stretch of memory to prefetch.
type Span struct {
	start unsafe.Pointer
	bytes int
}

// SpanOf returns the memory of a slice's elements.
func SpanOf[T any](s []T) Span {
	var element T
	return Span{unsafe.Pointer(unsafe.SliceData(s)), len(s) * int(unsafe.Sizeof(element))}
}

// SpanAt returns the memory of one value.
func SpanAt[T any](p *T) Span { return Span{unsafe.Pointer(p), int(unsafe.Sizeof(*p))} }

// Prefetch starts to bring a span into the cache, and does not wait for it. On
// the portable path it does nothing.
func (s Span) Prefetch() {
	if UseAVX2 && s.bytes > 0 {
		prefetchAVX2((*byte)(s.start), s.bytes)
	}
}

// A Trickle prefetches spans a little at a time. A processor stalls if it is
// asked for many lines at once, but fetches a few for free while it computes.
type Trickle struct {
	spans []Span // those that are left
	done  int    // the bytes of the first span that have been prefetched
}

// NewTrickle starts on the spans, which it does not change.
func NewTrickle(spans []Span) Trickle { return Trickle{spans: spans} }

// Drip prefetches the next few lines, if any are left.
func (t *Trickle) Drip() {
	const dripBytes = 20 * lineBytes
	if len(t.spans) == 0 {
		return
	}
	span := t.spans[0]
	Span{unsafe.Add(span.start, t.done), min(dripBytes, span.bytes-t.done)}.Prefetch()
	t.done += dripBytes
	if t.done >= span.bytes {
		t.spans = t.spans[1:]
		t.done = 0
	}
}
