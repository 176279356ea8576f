package spreadsheet

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// foes keeps a name's second figures as "Hound (2)", since Hound-2 is the second hound in a fight.
func (im *importer) foes() (keep engine.KeepFoes, err error) {
	known := im.state.FoesByName()
	times := map[string]int{}
	var renamed []string
	for _, e := range im.entries {
		name, key := e.Name, engine.Look(e.Name)
		for n := times[key] + 1; times[engine.Look(name)] > 0; n++ {
			name = fmt.Sprintf("%s (%d)", e.Name, n)
		}
		old, isKnown := known[engine.Look(name)]
		foe, err := im.state.Admit(e.over(old, name, im.state.Book))
		if err != nil {
			im.badRows = append(im.badRows, im.blame(e, err))
			continue
		}
		times[key]++
		if foe.Name != e.Name {
			times[engine.Look(foe.Name)]++
			renamed = append(renamed, fmt.Sprintf("%s is kept as %s", im.grid.rowPlace(e.row), usererror.Quote(foe.Name)))
		}
		if slices.ContainsFunc(e.Settings, isLevel) {
			addOnce(&im.readings, "The bestiary keeps only maxima, so the file's current values were not used.")
		}
		if keep.Foes = append(keep.Foes, foe); isKnown {
			keep.Changed = append(keep.Changed, old.Name)
		}
	}
	if len(keep.Foes) == 0 {
		return keep, im.badRows[0]
	}
	if len(renamed) > 0 {
		im.readings = append(im.readings, "Of names that come twice, "+listed(renamed)+".")
	}
	return keep, nil
}

// over gives a row's foe. Whatever the file has no column for comes from the older entry of its name, which may be empty.
func (e entry) over(old engine.Foe, name string, book *ruleset.Book) engine.Foe {
	has := func(wanted meaning) bool { return slices.Contains(e.columns, wanted) }
	foe := engine.Foe{Name: name, HitRoll: e.hitRoll, Deals: e.Deals, Hidden: e.Hidden}
	hasHits := has(meaning{role: poolMax, pool: book.Pool(book.Damage.Pool)})
	for _, setting := range e.Settings {
		// Hit dice stand in for a maximum only where there is none.
		standsIn := setting.Name == book.Damage.Pool && !hasHits && setting.Value == e.hitRoll && old.Name != ""
		if !isLevel(setting) && !standsIn {
			foe.Settings = append(foe.Settings, setting)
		}
	}
	for _, setting := range old.Settings {
		given := slices.ContainsFunc(foe.Settings, func(own ruleset.Setting) bool { return own.Name == setting.Name })
		if !given && !has(meaning{role: poolMax, pool: book.Pool(setting.Name)}) &&
			!has(meaning{role: statValues, stat: book.Stat(setting.Name)}) {
			foe.Settings = append(foe.Settings, setting)
		}
	}
	if foe.HitRoll == "" && !has(meaning{role: hitRolls}) {
		foe.HitRoll = old.HitRoll
	}
	if foe.Deals == "" && !has(meaning{role: dealt}) {
		foe.Deals = old.Deals
	}
	if !has(meaning{role: hiddenOnes}) {
		foe.Hidden = old.Hidden
	}
	return foe
}
