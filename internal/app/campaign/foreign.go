package campaign

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// ForgetPaths is for a campaign that came over HTTP. It forgets where its ruleset files lay, in all that undo can
// bring back too, since "adopt latest" would read those paths on this computer. The campaign's own copies then serve.
func (c *Campaign) ForgetPaths(ctx context.Context) error {
	return c.explain(c.store.Update(ctx, func(tx *sqlite.Tx) error {
		if err := tx.CheckPlain(); err != nil {
			return err
		}
		present, err := tx.Part(rulesPart)
		if err != nil {
			return err
		}
		if err := forgetRulesPaths(&present); err != nil {
			return err
		}
		if err := tx.Put(rulesPart, present); err != nil {
			return err
		}
		return tx.RewritePatches(patchWithoutPaths)
	}))
}

// patchWithoutPaths gives nil for a patch that leaves the rules alone.
func patchWithoutPaths(data []byte) ([]byte, error) {
	var patch []edit
	if json.Unmarshal(data, &patch) != nil {
		return nil, errMalformed
	}
	touched := false
	for i := range patch {
		if patch[i].Part != rulesPart {
			continue
		}
		touched = true
		if err := cmp.Or(forgetRulesPaths(&patch[i].Before), forgetRulesPaths(&patch[i].After)); err != nil {
			return nil, err
		}
	}
	if !touched {
		return nil, nil
	}
	return json.Marshal(patch)
}

func forgetRulesPaths(part *json.RawMessage) (err error) {
	if *part == nil {
		return nil
	}
	var stored storedRules
	if err := unpack(*part, &stored); err != nil {
		return err
	}
	if !slices.ContainsFunc(stored.Files, func(f storedFile) bool { return f.Path != "" }) {
		return nil
	}
	for i := range stored.Files {
		stored.Files[i].Path = ""
	}
	*part, err = json.Marshal(stored)
	return err
}
