// Package trials runs independent trials on several cores or machines. Each row goes
// to disk as it is finished, so a run that is cut short resumes where it stopped. Rows
// stay on disk: a run holds one bit of memory for each trial.
//
// The lab gives it a Job for each claim, and hands the Table of rows to package study.
package trials

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
)

// A Job is a grid of trials, all known before any runs: some runs of each of some arms.
type Job struct {
	// Name is fit for a file's name.
	Name string
	// Identity holds all that decides the rows, apart from the program's own code.
	Identity          string
	Arms, Runs, Width int
	// Run gives a trial's Width values. NaN stands for one that was not measured.
	Run func(arm, run int) ([]float64, error)
}

func (j Job) size() int { return j.Arms * j.Runs }

// Seed derives a seed from an identity, so that it does not depend on a trial's turn.
func Seed(format string, identity ...any) uint64 {
	digest := sha256.Sum256(fmt.Appendf(nil, format, identity...))
	return binary.BigEndian.Uint64(digest[:])
}

// A Shard is one of Count equal parts of every job. Index counts from 1. The zero Shard is the whole.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// MaxShards bounds Shard.Count.
const MaxShards = 100_000

// ParseShard reads "I/N".
func ParseShard(text string) (Shard, error) {
	var s Shard
	if _, err := fmt.Sscanf(text, "%d/%d", &s.Index, &s.Count); err != nil || s.String() != text || !s.Valid() {
		return Shard{}, fmt.Errorf("must be I/N, with I from 1 to N and N at most %d, such as 2/8, not %q", MaxShards, text)
	}
	return s, nil
}

// Valid reports whether the shard is one of its count.
func (s Shard) Valid() bool { return s.Index >= 1 && s.Index <= s.Count && s.Count <= MaxShards }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// holds reports whether a trial is this shard's. The shards take trials in turn, so they get equal work.
func (s Shard) holds(trial int) bool { return s.Count == 0 || trial%s.Count == s.Index-1 }

// A bitset has a bit for each trial of a job, by arm and then by run.
type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }
func (b bitset) has(i int) bool { return b[i/64]>>(i%64)&1 != 0 }
func (b bitset) set(i int)      { b[i/64] |= 1 << (i % 64) }
