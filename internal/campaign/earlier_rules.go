package campaign

import (
	"encoding/json"

	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/store"
)

// EarlierHouseRules gives the table's own file that the campaign played most lately, and plays no longer. It may be the zero File.
func (r *Reading) EarlierHouseRules() (found rules.File, err error) {
	err = r.rows(rulesMention, func(row store.Entry) (bool, error) {
		patch, err := r.storedPatch(row.Number, false)
		for _, edit := range patch {
			if edit.Part != rulesPart {
				continue
			}
			for _, data := range []json.RawMessage{edit.After, edit.Before} {
				var stored storedRules
				if json.Unmarshal(data, &stored) != nil || len(stored.Files) == 0 {
					continue
				}
				if file := stored.Files[0]; !file.Builtin && file.Text != r.State.Book.Text[0].Text {
					found = file
					return false, nil
				}
			}
		}
		return true, err
	})
	return found, err
}
