package nav

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/spatial/r3"
)

// A Cache is a [Navigator] that remembers the most recently used paths of
// another, and its findings of [ErrNoPath], until that one's Version changes.
// Its answers are always those that the other would give. Make one with
// [NewCache].
//
// Over a [Grid], queries between the same two cells share an entry; otherwise
// the positions must be equal. A Cache is safe for concurrent use if the
// navigator under it is.
type Cache struct {
	source   Navigator
	grid     *Grid // the source, if it is one
	capacity int

	mu      sync.Mutex
	version uint64        // the source's, when the entries were stored
	slots   map[route]int // the index in entries of each remembered route
	entries []cacheEntry  // a ring in order of use; entry 0 is its head and holds no path
}

type route struct{ start, goal r3.Vec }

type cacheEntry struct {
	route        route
	path         []r3.Vec
	err          error
	older, newer int // indexes of its neighbours in the ring
}

// NewCache returns a cache of at most capacity paths over source.
func NewCache(source Navigator, capacity int) (*Cache, error) {
	if source == nil || source == (*Grid)(nil) || source == (*Mesh)(nil) {
		return nil, errors.New("nav: the navigator to cache is nil")
	}
	if capacity < 1 {
		return nil, fmt.Errorf("nav: cache capacity %d is not positive", capacity)
	}
	grid, _ := source.(*Grid)
	return &Cache{
		source:   source,
		grid:     grid,
		capacity: capacity,
		slots:    map[route]int{},
		entries:  make([]cacheEntry, 1),
	}, nil
}

// AppendPath implements [Navigator]. The path is a copy, the caller's to change.
func (c *Cache) AppendPath(dst []r3.Vec, start, goal r3.Vec) ([]r3.Vec, error) {
	key, ok := c.key(start, goal)
	if !ok {
		return c.source.AppendPath(dst, start, goal)
	}
	version := c.source.Version()
	path, hit, err := c.load(dst, key, version)
	if !hit {
		// The search runs unlocked, so that it holds up no other query.
		path, err = c.source.AppendPath(dst, start, goal)
		if err == nil || errors.Is(err, ErrNoPath) {
			c.store(key, version, path[len(dst):], err)
		}
	} else if err == nil && c.grid != nil {
		for i := len(dst); i < len(path); i++ {
			path[i].Z = start.Z
		}
		path[len(dst)], path[len(path)-1] = start, goal
	}
	return path, err
}

// RandomPoint asks the navigator under the cache.
func (c *Cache) RandomPoint(rng *rand.Rand, center r3.Vec, radius float64) (r3.Vec, error) {
	return c.source.RandomPoint(rng, center, radius)
}

// Valid asks the navigator under the cache.
func (c *Cache) Valid(p r3.Vec) bool { return c.source.Valid(p) }

// Version is that of the navigator under the cache.
func (c *Cache) Version() uint64 { return c.source.Version() }

// key reports false for a query that cannot be cached.
func (c *Cache) key(start, goal r3.Vec) (route, bool) {
	if c.grid == nil {
		return route{start, goal}, finite(start) && finite(goal)
	}
	from, okFrom := c.grid.cellAt(start)
	to, okTo := c.grid.cellAt(goal)
	return route{c.grid.center(from).at(0), c.grid.center(to).at(0)}, okFrom && okTo
}

func (c *Cache) load(dst []r3.Vec, key route, version uint64) (path []r3.Vec, hit bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if version != c.version {
		// The entries stay, as the oldest, so that their buffers are reused.
		clear(c.slots)
		c.version = version
	}
	slot, hit := c.slots[key]
	if !hit {
		return dst, false, nil
	}
	c.touch(slot)
	return append(dst, c.entries[slot].path...), true, c.entries[slot].err
}

func (c *Cache) store(key route, version uint64, path []r3.Vec, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, stored := c.slots[key]; stored || version != c.version {
		return
	}
	slot := c.entries[0].newer // the oldest
	switch {
	case len(c.slots) == c.capacity:
		delete(c.slots, c.entries[slot].route)
	case len(c.slots) == len(c.entries)-1: // no stale entry to reuse
		slot = len(c.entries)
		c.entries = append(c.entries, cacheEntry{older: slot, newer: slot})
	}
	entry := &c.entries[slot]
	entry.route = key
	entry.path = append(entry.path[:0], path...)
	entry.err = err
	c.slots[key] = slot
	c.touch(slot)
}

// touch makes an entry the newest.
func (c *Cache) touch(slot int) {
	entry, head := &c.entries[slot], &c.entries[0]
	// Unlink it.
	c.entries[entry.older].newer = entry.newer
	c.entries[entry.newer].older = entry.older
	// Link it between the head and the entry that was newest.
	entry.older, entry.newer = head.older, 0
	c.entries[head.older].newer = slot
	head.older = slot
}
