package gai

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestARosterKeepsOrderAndFewVacantPlaces(t *testing.T) {
	var r roster[int64]
	var want []int64
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		id := random.Int64N(40)
		i := slices.Index(want, id)
		if found := r.find(id); (found != nil) != (i >= 0) {
			t.Fatalf("find(%d) gave %v among %v", id, found, want)
		}
		if i < 0 {
			r.add(id, id)
			want = append(want, id)
		} else {
			r.remove(id)
			want = slices.Delete(want, i, i+1)
		}
		var got []int64
		for member := range r.all() {
			got = append(got, *member)
		}
		if !slices.Equal(got, want) || len(r.places) > 2*len(want) || len(want) > 0 && *r.first() != want[0] {
			t.Fatalf("got %v in %d places, want %v", got, len(r.places), want)
		}
	}
}
