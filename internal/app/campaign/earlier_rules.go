package campaign

import (
	"context"

	ruleedit "github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// EarlierHouseRules gives the table's own file that the campaign played most lately, and plays no longer. It may be the zero File.
func (r *Reading) EarlierHouseRules() (ruleset.File, error) {
	for row := range r.rows(rulesMention) {
		patch, err := decodePatch(r.tx.Patch(row.Number))
		if err != nil {
			return ruleset.File{}, err
		}
		for _, parts := range []sqlite.Parts{patch.after(), patch.reversed().after()} {
			var stored storedRules
			if unpack(parts[rulesPart], &stored) != nil || len(stored.Files) == 0 {
				continue
			}
			// A text that is not in the patch was played on, and so has been seen in a later entry.
			if file, err := stored.Files[0].withText(parts); err == nil && !file.Builtin && file.Text != r.State.Book.Text[0].Text {
				return file, nil
			}
		}
	}
	return ruleset.File{}, nil
}

// IdentifyRules gives a house file an id that comes from this campaign, unless it has one. No edit changes that id.
func (c *Campaign) IdentifyRules(ctx context.Context, file ruleset.File) (string, error) {
	identity, err := c.Identity(ctx)
	return ruleedit.Identify(file.Text, string(identity)+"/"+file.Name), err
}
