package adapter

import (
	"encoding/json"
	"errors"

	"github.com/gailab/gailab/internal/core/engine"
	"github.com/gailab/gailab/internal/jsondoc"
	"github.com/gailab/gailab/internal/wire"
)

// refuseFormat2 refuses a request that the runtimes have accepted, if contract 1 would not have (section 11.8).
func (r *request) refuseFormat2() error {
	type versioned struct{ Format float64 }
	for _, text := range append([]json.RawMessage{r.Profile, r.Save}, r.Profiles...) {
		var document struct {
			versioned
			Members []struct{ Brain versioned }
		}
		_ = json.Unmarshal(text, &document) // the text is sound, or is not there
		latest := document.Format
		for _, member := range document.Members {
			latest = max(latest, member.Brain.Format)
		}
		if latest > 1 {
			return errors.New("format: only format 1 can be read under contract 1")
		}
	}
	if r.Tree == nil {
		return nil
	}
	tree, _ := wire.Decode(r.Tree) // it has been compiled
	profile := object{"format": 1.0, "actions": []any{object{"name": "root", "gene": "chaos", "tree": tree}}}
	_, err := engine.ReadProfile(jsondoc.Read("profile", profile), r.Sensors, r.Verbs)
	return err
}
