package adapter

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/wire"
)

// refuseFormat2 refuses a request that uses format 2, as contract 1 does (section 11.8). The runtimes themselves always read it.
func (r *request) refuseFormat2() error {
	for _, text := range slices.Concat([]json.RawMessage{r.Profile}, r.Profiles, []json.RawMessage{r.Save}) {
		document, _ := wire.Decode(text) // the runtime reports any other fault
		if document["format"] == 2.0 {
			return errors.New("format: only format 1 can be read")
		}
		for i, member := range wire.At[wire.List](document, "members") {
			if wire.At[float64](member, "brain", "format") == 2 {
				return fmt.Errorf("members[%d].brain.format: only format 1 can be read", i)
			}
		}
	}
	return nil
}

// refuseFormat2Tree refuses a tree that has been compiled, if it needs format 2.
func (r *request) refuseFormat2Tree() error {
	if r.Tree == nil {
		return nil
	}
	tree, _ := wire.Decode(r.Tree) // it has been compiled
	profile := object{"format": 1.0, "actions": []any{object{"name": "root", "gene": "chaos", "tree": tree}}}
	_, err := engine.ReadProfile(jsondoc.Read("profile", profile), r.Sensors, r.Verbs)
	return err
}
