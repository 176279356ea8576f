package pages

import (
	"html/template"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// preview is what a form would do if it were sent now.
type preview struct {
	view.Entry
	// Rolls is true if that depends on dice which have not fallen yet. A dry run knows them, and must not tell.
	Rolls   bool
	Refusal template.HTML
	// Hint lists the words that a row's box takes.
	Hint string
	// Leaves is the change to a blow's one target's main pool, which the row shows from Enter until it is saved. It may be nil.
	Leaves *view.PoolChange
}

func showPreview(v *Request, table view.Table) (any, error) {
	var given pageCommand
	if err := v.Decode(&given); err != nil {
		return nil, err
	}
	var shown preview
	if given.Blow != nil {
		shown.Hint = table.BlowForm().Hint()
	}
	err := v.readBlow(&given)
	var changed dispatch.Changed
	if err == nil {
		changed, err = Ask[dispatch.Changed](v, slices.Concat(strings.Fields(given.Line), given.Words, []string{"--dry-run"})...)
	}
	if err != nil {
		shown.Refusal = refusedResult(err).HTML
		return shown, nil
	}
	fallen := slices.ContainsFunc(given.Words, func(word string) bool { return strings.HasPrefix(word, "--rolled=") })
	shown.Entry = changed.Entry
	hasRolls := func(c view.Change) bool { return len(c.Rolls) > 0 }
	shown.Rolls = shown.Passed == 0 && shown.Commands == nil && !fallen && slices.ContainsFunc(shown.Changes, hasRolls)
	if given.Blow != nil && !shown.Rolls && len(shown.Changes) == 1 {
		pools := shown.Changes[0].Pools
		if i := slices.IndexFunc(pools, func(p view.PoolChange) bool { return p.Pool == table.Book().Damage.Pool }); i >= 0 {
			shown.Leaves = &pools[i]
		}
	}
	return shown, nil
}

// readBlow turns the text of a row's box into words. The command's line is then its verb or "", and its words are the targets.
func (v *Request) readBlow(given *pageCommand) error {
	if given.Blow == nil {
		return nil
	}
	table, err := v.Table()
	if err != nil {
		return err
	}
	given.Words, err = command.BoxWords(table.Book(), given.Line, given.Words, *given.Blow)
	given.Line = ""
	return err
}
