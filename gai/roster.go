package gai

import (
	"iter"
	"slices"
)

// A roster keeps members by id, in the order in which they were added. Finding, adding and removing one
// take constant time on average. The zero value is empty.
type roster[M any] struct {
	// places may hold vacant ones, but never first, and never more of them than there are members.
	places []*place[M]
	byID   map[int64]*place[M]
}

type place[M any] struct {
	member M
	vacant bool
}

func (r *roster[M]) len() int { return len(r.byID) }

// add puts a member last. Its id must not be in use.
func (r *roster[M]) add(id int64, member M) {
	if r.byID == nil {
		r.byID = map[int64]*place[M]{}
	}
	p := &place[M]{member: member}
	r.byID[id] = p
	r.places = append(r.places, p)
}

// find returns the member with an id, or nil.
func (r *roster[M]) find(id int64) *M {
	if p := r.byID[id]; p != nil {
		return &p.member
	}
	return nil
}

// first returns the earliest member of a roster that is not empty.
func (r *roster[M]) first() *M { return &r.places[0].member }

// remove takes out the member with an id, which must be in use.
func (r *roster[M]) remove(id int64) {
	r.byID[id].vacant = true
	delete(r.byID, id)
	for len(r.places) > 0 && r.places[0].vacant {
		r.places = r.places[1:]
	}
	if len(r.places) > 2*r.len() {
		// It works on a copy, because a walk from all may be under way.
		r.places = slices.DeleteFunc(slices.Clone(r.places), func(p *place[M]) bool { return p.vacant })
	}
}

// all walks the members that there are at this call. It skips any that is removed before its turn.
func (r *roster[M]) all() iter.Seq[*M] {
	places := r.places
	return func(yield func(*M) bool) {
		for _, p := range places {
			if !p.vacant && !yield(&p.member) {
				return
			}
		}
	}
}
