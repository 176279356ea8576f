package spreadsheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// remarks is what the answer says of a sheet, beside whom it adds.
type remarks struct {
	unusedColumns, unusedRows, unusedCells []string
	// readings say how doubtful columns and repeated names were read.
	readings []string
	// badRows are those that a bestiary goes on without.
	badRows []error
	// keptWounds has those whose current values an update left as they were, and absent the monsters that it did not add.
	keptWounds, absent []string
}

func addOnce(list *[]string, item string) {
	if item != "" && !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}

// bare makes 3 of "row 3".
func bare(place string) string { return place[strings.Index(place, " ")+1:] }

func (im *importer) noteAside(r row, words string) {
	if words != "" {
		im.unusedRows = append(im.unusedRows, fmt.Sprintf("%s (%s)", bare(im.grid.rowPlace(r.number)), usererror.Quote(words)))
	}
}

// noteColumns speaks of each column once, at the first row that gives it cause.
func (t table) noteColumns(r row) {
	for i := range max(len(t.columns), len(r.cells)) {
		if t.noted[i] {
			continue
		}
		filled := r.cell(i) != ""
		t.noted[i] = filled
		if i >= len(t.columns) || t.columns[i].heading == "" {
			if filled {
				addOnce(&t.unusedColumns, bare(t.grid.columnPlace(i))+" (no heading)")
			}
			continue
		}
		c := t.columns[i]
		if c.role == unused {
			addOnce(&t.unusedColumns, usererror.Quote(c.heading).String())
		}
		if filled {
			addOnce(&t.readings, t.reading(c, r.cell(i)))
		}
	}
}

// reading says how a column was read if it could mean two things, and is otherwise "".
func (t table) reading(c column, cell string) string {
	heading, words := usererror.Quote(c.heading).String(), phraseOf(c.heading)
	switch {
	case c.role == names && t.ofFoes && !t.Mode.foes():
		return "They are monsters, as their names are headed " + heading + "."
	case c.role == poolTaken && slices.Contains(eitherDamage, words):
		return fmt.Sprintf("%s was read as %s already lost. If it is what they deal, import them as monsters, or for the bestiary.",
			heading, c.pool.Label)
	case c.role == dealt && words != dealsHeading:
		return heading + " was read as what they deal. For wounds, head it Damage Taken."
	case c.role == unused && !t.ofFoes && !t.Update && slices.Contains(foeSigns, words):
		return "A column headed " + heading + " suggests foes. If they are, import them as monsters, or for the bestiary."
	case c.role == hitRolls && !t.Bestiary && t.has(meaning{role: poolMax, pool: t.state.Book.Pool(t.state.Book.Damage.Pool)}):
		return heading + " was rolled only for those with no maximum. The bestiary would keep the dice."
	case c.role == unused && t.Bestiary && !t.has(meaning{role: hitRolls}) && holdsDice(cell):
		return heading + " holds dice, and was not read. If they are hit dice, head it Hit Dice."
	case c.role == unused && t.repeatsAStat(c):
		return ""
	case c.role != unused && c.role != statValues:
		return ""
	}
	meant := statsBegunBy(words, t.state.Book)
	if c.role == unused && len(meant) > 0 && startsNumber.MatchString(cell) {
		return fmt.Sprintf("%s was not read, as it does not say which figure it is. Only if it is the %s, head it %s.",
			heading, phrase.Join(lists.Map(meant, t.state.Book.LabelOf), "or the"), phrase.Join(meant, "or"))
	}
	if c.role == unused || !slices.Contains(meant, c.stat.ID) {
		return ""
	}
	said := fmt.Sprintf("%s was read as the %s (%s).", heading, c.stat.Label, c.stat.ID)
	if others := lists.Without(meant, c.stat.ID); len(others) > 0 {
		said += " If it is not, head it " + phrase.Join(others, "or") + "."
	}
	return said
}

// statsBegunBy lists the numeric stats of whose names a word is only the first.
func statsBegunBy(word string, book *ruleset.Book) (ids []string) {
	if book.Stat(word) != nil {
		return nil
	}
	for _, stat := range book.Stats {
		begins := func(name string) bool { return strings.HasPrefix(phraseOf(name), word+" ") }
		if stat.Type.Numeric() && (begins(stat.ID) || begins(stat.Label) || slices.ContainsFunc(stat.Aliases, begins)) {
			ids = append(ids, stat.ID)
		}
	}
	return ids
}

func (im *importer) notes() (notes []string) {
	columns, rows := "Columns", "Rows"
	if im.grid.turnedFrom != nil {
		columns, rows = rows, columns
		notes = append(notes, "It was read with a character to a column.")
	}
	notes = append(notes, im.readings...)
	list := func(before string, items []string, after string) {
		if len(items) > 0 {
			notes = append(notes, before+listed(items)+after)
		}
	}
	list("Wounds and spent points were kept, though the file has other current values for ", im.keptWounds,
		". To take the file's, import it with its current values (--current).")
	list("Monsters that are not in the campaign were left out: ", im.absent, ". To add them, import a list of them as monsters.")
	list(columns+" not used: ", im.unusedColumns, ".")
	list(rows+" not used: ", im.unusedRows, ".")
	list("Cells not used: ", im.unusedCells, ".")
	for _, err := range im.badRows[:min(len(im.badRows), mostListed)] {
		notes = append(notes, fmt.Sprintf("Left out: %v.", err))
	}
	if more := len(im.badRows) - mostListed; more > 0 {
		notes = append(notes, fmt.Sprintf("Left out: %d more.", more))
	}
	return notes
}

const mostListed = 100

func listed(items []string) string {
	if len(items) > mostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:mostListed], ", "), len(items)-mostListed)
	}
	return strings.Join(items, ", ")
}

func (t table) repeatsAStat(c column) bool {
	meant := meaningOf(c.heading, t.state.Book)
	return meant.role == statValues && t.has(meant)
}
