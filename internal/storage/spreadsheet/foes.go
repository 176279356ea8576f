package spreadsheet

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var (
	// twoFigures is how a stat block gives a figure and its source: 52 (7d10 + 14), or +7 (17).
	twoFigures = regexp.MustCompile(`^([^()]+?)\s*\(([^()]+)\)$`)
)

// rollIn gives the dice that a text is, or "".
func rollIn(text string) string {
	if amount, err := dice.Parse(text); err == nil && !amount.IsFixed() {
		return amount.String()
	}
	return ""
}

// partDice parts 52 (7d10 + 14), either way round. Dice alone have no figure, and anything else has no roll.
func partDice(text string) (figure, roll string) {
	if parts := twoFigures.FindStringSubmatch(text); parts != nil {
		if roll = rollIn(parts[2]); roll != "" {
			return parts[1], roll
		}
		if roll = rollIn(parts[1]); roll != "" {
			return parts[2], roll
		}
	}
	if roll = rollIn(text); roll != "" {
		return "", roll
	}
	return text, ""
}

func holdsDice(text string) bool {
	_, roll := partDice(text)
	return roll != ""
}

// recruits numbers the monsters who share a name, going on from the highest number in use.
func (im *importer) recruits() []engine.Recruit {
	numbers, rows := im.state.Numbering(), map[string]int{}
	for _, e := range im.entries {
		if e.Updates == "" {
			rows[engine.Look(numbers.Take(e.Name))]++
		}
	}
	var recruits []engine.Recruit
	for _, e := range im.entries {
		switch stem, _, _ := engine.Numbered(e.Name); {
		case e.Updates != "" || (rows[engine.Look(e.Name)] == 1 && im.present[engine.Look(e.Name)] == nil):
		case im.present[engine.Look(stem)] != nil:
			e.Name = numbers.Another(stem)
		default:
			e.Name = numbers.Next(stem)
		}
		recruits = append(recruits, e.Recruit)
	}
	return recruits
}

// foes keeps a name's second figures as "Hound (2)", since Hound-2 is the second hound in a fight.
func (im *importer) foes() (keep engine.KeepFoes) {
	known := im.state.Catalogue()
	times := map[string]int{}
	var renamed []string
	for _, e := range im.entries {
		name, key := e.Name, engine.Look(e.Name)
		for n := times[key] + 1; times[engine.Look(name)] > 0; n++ {
			name = fmt.Sprintf("%s (%d)", e.Name, n)
		}
		foe, err := im.state.Admit(e.over(known.Like(name), name, im.state.Book))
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
		keep.Foes = append(keep.Foes, foe)
	}
	if len(renamed) > 0 {
		im.readings = append(im.readings, "Of names that come twice, "+listed(renamed)+".")
	}
	return keep
}

// over gives a row's foe. Whatever the file has no column for comes from the older entry of its name, which may be empty.
func (e entry) over(old engine.Foe, name string, book *ruleset.Book) engine.Foe {
	has := func(wanted meaning) bool { return slices.Contains(e.columns, wanted) }
	foe := engine.Foe{
		Name: name, HitRoll: e.hitRoll, Deals: e.Deals, Hidden: e.Hidden, Type: e.creatureType, Challenge: e.challenge, Note: e.Note,
		Origin: old.Origin, Counters: old.Counters,
	}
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
	keep := func(own *string, older string, from role) {
		if *own == "" && !has(meaning{role: from}) {
			*own = older
		}
	}
	keep(&foe.HitRoll, old.HitRoll, hitRolls)
	keep(&foe.Deals, old.Deals, dealt)
	keep(&foe.Type, old.Type, creatureTypes)
	keep(&foe.Challenge, old.Challenge, challenges)
	keep(&foe.Note, old.Note, foeNotes)
	if !has(meaning{role: hiddenOnes}) {
		foe.Hidden = old.Hidden
	}
	return foe
}
