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
		tx.CheckPlain()
		present := tx.PartNamed(rulesPart)[rulesPart]
		if err := forgetRulesPaths(&present); err != nil {
			return err
		}
		tx.Put(rulesPart, present)
		tx.RewritePatches(patchWithoutPaths)
		return nil
	}))
}

// patchWithoutPaths gives nil for a patch that leaves the rules alone.
func patchWithoutPaths(data []byte) ([]byte, error) {
	edits, err := decodeLogged[patch](data)
	touched := false
	for i := range edits {
		if edits[i].Part == rulesPart {
			touched, err = true, cmp.Or(err, forgetRulesPaths(&edits[i].Before), forgetRulesPaths(&edits[i].After))
		}
	}
	if err != nil || !touched {
		return nil, err
	}
	return json.Marshal(edits)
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
