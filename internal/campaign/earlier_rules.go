package campaign

import (
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/store"
)

// EarlierHouseRules gives the table's own file that the campaign played most lately, and plays no longer. It may be the zero File.
func (r *Reading) EarlierHouseRules() (found rules.File, err error) {
	err = r.rows(rulesMention, func(row store.Entry) (bool, error) {
		patch, err := r.storedPatch(row.Number, false)
		before, after := store.Parts{}, store.Parts{}
		for _, edit := range patch {
			before[edit.Part], after[edit.Part] = edit.Before, edit.After
		}
		for _, parts := range []store.Parts{after, before} {
			var stored storedRules
			if unpack(parts[rulesPart], &stored) != nil || len(stored.Files) == 0 {
				continue
			}
			// A text that is not in the patch was played on, and so has been seen in a later entry.
			if file, err := stored.Files[0].withText(parts); err == nil && !file.Builtin && file.Text != r.State.Book.Text[0].Text {
				found = file
				return false, nil
			}
		}
		return true, err
	})
	return found, err
}
