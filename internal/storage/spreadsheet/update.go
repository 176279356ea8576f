package spreadsheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// isAbsentMonster is true of a monster that an update leaves out. An older export still lists those that were removed since,
// and a row does not show whether it is one of them, so an update adds monsters only if it is asked to.
func (im *importer) isAbsentMonster(e entry) bool {
	return im.Update && !im.Monster && e.Updates == "" && (e.Monster || e.Hidden)
}

// readSide reads a cell under Monster or Hidden. An update can hide a monster, but moves nobody into or out of the party.
func (in *rowReader) readSide(c column, text string) error {
	yes, err := ruleset.ReadSwitch("", switchWord(text))
	switch known := in.state.Character(in.entry.Updates); {
	case err != nil:
		return invalid("%s is neither yes nor no: write one of them", usererror.Quote(text))
	case known != nil && yes && !known.Monster:
		return usererror.New(usererror.Conflict, "%s is in the party, and this row is a monster's: give the monster another name",
			known.Name)
	case c.role == monsters && !yes && (in.ofFoes || (known != nil && known.Monster)):
		in.passOver(c, text)
	case c.role == monsters:
		in.entry.Monster = yes
	// An old sheet must not give away a monster that was hidden since it was written.
	case known != nil && known.Hidden && !yes && !in.Current:
		in.passOver(c, text)
	default:
		in.entry.Hidden, in.entry.Reveals = yes, known != nil && known.Hidden && !yes
	}
	return nil
}

// isLevel is true of a setting that says how full a pool is, such as hits.taken.
func isLevel(setting ruleset.Setting) bool { return strings.Contains(setting.Name, ".") }

// keepWounds takes the current values out of one pool's settings, if they are for an update that was not asked to use them.
func (in *rowReader) keepWounds(cells *poolCells, settings []ruleset.Setting) []ruleset.Setting {
	known := in.state.Character(in.entry.Updates)
	if known == nil || in.Current {
		return settings
	}
	held := known.Pool(cells.pool.ID)
	// All that an open-ended pool has is a current value, as with temporary hit points.
	if cells.pool.Open {
		var now int64
		if held != nil {
			now = held.Current()
		}
		if given, has := cells.figures[poolMax]; has && given.value != now {
			addOnce(&in.keptWounds, known.Name)
		}
		return nil
	}
	if held == nil {
		return settings
	}
	most := held.Max
	if given, has := cells.figures[poolMax]; has {
		most = given.value
	}
	asNow := []ruleset.Setting{
		{Name: held.Name + ".taken", Value: strconv.FormatInt(held.Taken(), 10)},
		{Name: held.Name + ".current", Value: strconv.FormatInt(most-held.Taken(), 10)},
	}
	if slices.ContainsFunc(settings, func(s ruleset.Setting) bool { return isLevel(s) && !slices.Contains(asNow, s) }) {
		addOnce(&in.keptWounds, known.Name)
	}
	return slices.DeleteFunc(settings, isLevel)
}
