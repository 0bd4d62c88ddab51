package trials

import (
	"path/filepath"
	"sync/atomic"
	"testing"
)

type seeded struct {
	Seed int `json:"seed"`
}

func runShard(t *testing.T, dir string, shard Shard, seed int, job Job, finished bool) string {
	t.Helper()
	f := open(t, dir)
	defer f.Close()
	finish, err := f.BeginShard(shard, seeded{seed})
	if err == nil {
		err = f.Run(t.Context(), []Job{job}, Options{Shard: shard})
	}
	if err == nil && finished {
		err = finish()
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestShardsMergeToTheWholeOrAreNamed(t *testing.T) {
	var calls atomic.Int32
	job, root := thirds(7, func() { calls.Add(1) }), t.TempDir()
	shard := func(name string, index, count, seed int, finished bool) string {
		return runShard(t, filepath.Join(root, name), Shard{index, count}, seed, job, finished)
	}
	one, two, three := shard("one", 1, 3, 5, true), shard("two", 2, 3, 5, true), shard("three", 3, 3, 5, true)
	var request seeded
	sources, err := ReadShards([]string{three, one, two}, &request)
	if err != nil || request.Seed != 5 || calls.Load() != 14 {
		t.Fatalf("%v: request %v, from %d trials", err, request, calls.Load())
	}
	checkRows(t, open(t, t.TempDir()), job, sources...)

	for want, dirs := range map[string][]string{
		"shard 2/3 is missing":        {one, three},
		"shards 1/3, 3/3 are missing": {two},
		"shard 1/3 is doubled":        {one, two, three, shard("copy", 1, 3, 5, true)},
		"it has seed 6, not 5":        {shard("reseeded", 1, 3, 6, true), two, three},
		"one of 4 shards, not of 3":   {one, two, shard("fourth", 3, 4, 5, true)},
		"cut is unfinished":           {one, two, shard("cut", 3, 3, 5, false)},
		"not the folder of a shard":   {one, two, root},
	} {
		_, err := ReadShards(dirs, &request)
		wantError(t, err, want)
	}
	_, err = open(t, one).BeginShard(Shard{2, 3}, seeded{5})
	wantError(t, err, "holds another shard (1/3)")
}

func TestParseShard(t *testing.T) {
	if shard, err := ParseShard("2/8"); err != nil || shard != (Shard{2, 8}) {
		t.Error(shard, err)
	}
	for _, text := range []string{"", "0/2", "3/2", "1", "1/2/3", "-1/2", "a/b", "1/999999999"} {
		_, err := ParseShard(text)
		wantError(t, err, "must be I/N")
	}
}
