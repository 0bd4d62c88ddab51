package trials

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/textfile"
)

const (
	manifestName = "shard.json"
	shardRows    = "rows"
	mostNamed    = 20
	// maxManifestBytes leaves room for the genomes of the largest pool.
	maxManifestBytes = 512 << 20
)

// A manifest says what a shard's folder holds.
type manifest struct {
	Format int    `json:"format"`
	Shard  Shard  `json:"shard"`
	Build  string `json:"build"`
	// Request is what was asked for, by key. Shards merge only if all of it is the same.
	Request  map[string]json.RawMessage `json:"request"`
	Finished bool                       `json:"finished"`
}

// BeginShard marks the folder as one shard of a request, which must marshal to a
// JSON object. The folder's journals are then the result, and stay.
func (f *Folder) BeginShard(shard Shard, request any) (finish func() error, err error) {
	m := manifest{Format: format, Shard: shard, Build: f.build}
	text, err := json.Marshal(request)
	if err := errors.Join(err, jsondoc.Decode(text, &m.Request)); err != nil {
		return nil, err
	}
	if held, err := readManifest(f.dir); err == nil && (held.Shard != shard || held.differs(m) != "") {
		which := strings.TrimSuffix(held.Shard.String()+", "+held.differs(m), ", ")
		return nil, fmt.Errorf("%s holds another shard (%s); give each shard a folder of its own", f.dir, which)
	}
	write := func() error {
		return f.Publish(func(dir string) error {
			text, err := json.Marshal(m)
			return errors.Join(err, os.WriteFile(filepath.Join(dir, manifestName), append(text, '\n'), 0o666))
		})
	}
	f.journals = filepath.Join(f.dir, shardRows)
	finish = func() error {
		m.Finished = true
		return write()
	}
	return finish, errors.Join(os.MkdirAll(f.journals, 0o777), write())
}

func readManifest(dir string) (m manifest, err error) {
	path := filepath.Join(dir, manifestName)
	text, err := textfile.Read(path, maxManifestBytes)
	if err != nil {
		return m, fmt.Errorf("%s is not the folder of a shard: %w", dir, err)
	}
	if err := jsondoc.Decode(text, &m); err != nil {
		return m, fmt.Errorf("%s: %w", path, err)
	}
	if m.Format < 1 || m.Format > format || !m.Shard.Valid() {
		return m, fmt.Errorf("%s: is not a shard of format 1 to %d, which are those that this program reads", path, format)
	}
	return m, nil
}

// differs says how m is not a part of the same run as other, or is empty.
func (m manifest) differs(other manifest) string {
	keys := slices.Concat(slices.Collect(maps.Keys(m.Request)), slices.Collect(maps.Keys(other.Request)))
	slices.Sort(keys)
	for _, key := range keys {
		ours, theirs := m.Request[key], other.Request[key]
		if bytes.Equal(ours, theirs) {
			continue
		}
		if len(ours) == 0 || len(theirs) == 0 || len(ours)+len(theirs) > 120 {
			return "it differs in its " + key
		}
		return fmt.Sprintf("it has %s %s, not %s", key, ours, theirs)
	}
	switch {
	case m.Shard.Count != other.Shard.Count:
		return fmt.Sprintf("it is one of %d shards, not of %d", m.Shard.Count, other.Shard.Count)
	case m.Build != other.Build || m.Format != other.Format:
		return "it was made by another build of the program"
	}
	return ""
}

// ReadShards checks that the folders hold each shard of one request once. It fills
// request, and returns their journals in order. Its error names every shard at fault.
func ReadShards(dirs []string, request any) ([]Source, error) {
	manifests, errs := make([]manifest, len(dirs)), make([]error, len(dirs))
	for i, dir := range dirs {
		manifests[i], errs[i] = readManifest(dir)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	model := commonest(manifests)
	holders := make([]string, manifests[model].Shard.Count)
	for i, m := range manifests {
		if why := m.differs(manifests[model]); why != "" {
			errs = append(errs, fmt.Errorf("shard %s in %s is foreign: %s, unlike %s", m.Shard, dirs[i], why, dirs[model]))
			continue
		}
		if holder := holders[m.Shard.Index-1]; holder != "" {
			errs = append(errs, fmt.Errorf("shard %s is doubled: in %s and in %s", m.Shard, holder, dirs[i]))
			continue
		}
		holders[m.Shard.Index-1] = dirs[i]
		if !m.Finished {
			errs = append(errs, fmt.Errorf("shard %s in %s is unfinished; its command goes on from where it stopped", m.Shard, dirs[i]))
		}
	}
	if err := errors.Join(append(errs, missing(holders))...); err != nil {
		return nil, err
	}
	sources := make([]Source, len(holders))
	for i, dir := range holders {
		sources[i] = Source{filepath.Join(dir, shardRows), manifests[model].Build, manifests[model].Format}
	}
	text, err := json.Marshal(manifests[model].Request)
	return sources, errors.Join(err, json.Unmarshal(text, request))
}

// commonest returns the first manifest of the run that most of them belong to.
func commonest(manifests []manifest) (best int) {
	votes := map[int]int{}
	for _, m := range manifests {
		first := slices.IndexFunc(manifests, func(other manifest) bool { return m.differs(other) == "" })
		votes[first]++
		if votes[first] > votes[best] {
			best = first
		}
	}
	return best
}

func missing(holders []string) error {
	var names []string
	for i, dir := range holders {
		if dir == "" {
			names = append(names, Shard{i + 1, len(holders)}.String())
		}
	}
	switch {
	case len(names) == 0:
		return nil
	case len(names) == 1:
		return fmt.Errorf("shard %s is missing", names[0])
	case len(names) > mostNamed:
		names = append(names[:mostNamed], fmt.Sprintf("and %d more", len(names)-mostNamed))
	}
	return fmt.Errorf("shards %s are missing", strings.Join(names, ", "))
}
