package roster

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"

	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// role is what a column holds.
type role int

const (
	unused role = iota
	names
	monsters
	hiddenOnes
	// dealt is a monster's damage, as text.
	dealt
	hitRolls
	statValues
	// poolValues is a pool's name alone: its maximum, or its current value where another column has the maximum.
	poolValues
	poolMax
	poolCurrent
	poolTaken
)

// The headings that Export writes. No ruleset's alias can take over the first three.
const nameHeading, monsterHeading, hiddenHeading, dealsHeading = "name", "monster", "hidden", "deals"

// Headings that no game owns; a game's own are in its ruleset. Of two name columns, the earlier word wins. Each has a plural too.
var (
	nameHeadings = []string{
		"charactername", "charname", "pcname", "character", nameHeading, "monstername", "creaturename", "npcname",
		"char", "pc", "hero", "creature", "who", "player", "playername", "combatant", "partymember", "npc",
	}
	// foeHeadings head the names only where no other column does.
	foeHeadings = []string{monsterHeading, "enemy", "foe", "opponent", "adversary", "beast"}
	nameRanks   = ranked(slices.Concat(nameHeadings, foeHeadings))
	// foeSigns are columns that a party's sheet does not have.
	foeSigns        = []string{"cr", "challenge", "challenge rating"}
	hitRollHeadings = []string{"hit roll", "hit dice", "hd", "hp dice", "hp roll", "hp formula", "hit points roll"}
	monsterHeadings = []string{monsterHeading, "is monster", "enemy", "foe"}
	hiddenHeadings  = []string{hiddenHeading, "is hidden"}
	partWords       = map[string]role{
		"max": poolMax, "maximum": poolMax, "total": poolMax, "full": poolMax, "base": poolMax,
		"current": poolCurrent, "cur": poolCurrent, "curr": poolCurrent, "now": poolCurrent, "left": poolCurrent, "remaining": poolCurrent,
		"taken": poolTaken, "lost": poolTaken, "used": poolTaken, "spent": poolTaken, "damage": poolTaken, "dmg": poolTaken,
	}
	// eitherDamage is wounds in a party's sheet, and what is dealt in a list of foes.
	eitherDamage   = []string{"damage", "dmg"}
	damageHeadings = append([]string{"damage taken", "dmg taken"}, eitherDamage...)
	remark         = regexp.MustCompile(`\s*[(\[][^()\[\]]*[)\]]\W*$`)
)

// ranked gives a word and its plural the same rank.
func ranked(words []string) map[string]int {
	ranks := map[string]int{}
	for rank, word := range words {
		for _, form := range []string{word, word + "s", word + "es", strings.TrimSuffix(word, "y") + "ies"} {
			ranks[form] = rank
		}
	}
	return ranks
}

// meaning is the same for two columns that say the same thing.
type meaning struct {
	role role
	pool *rules.Pool
	stat *rules.Stat
}

type column struct {
	meaning
	index   int
	heading string
	// place is where the sheet shows it.
	place string
}

// String reads `column B ("Max Hits")`.
func (c column) String() string { return c.place + " (" + refusal.Quote(c.heading) + ")" }

func letters(index int) string {
	name, _ := excelize.ColumnNumberToName(index + 1)
	return name
}

// wordsOf reads "Hits (Max.):" as hits and max.
func wordsOf(heading string) []string {
	return strings.FieldsFunc(engine.Fold(heading), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

func phraseOf(heading string) string { return strings.Join(wordsOf(heading), " ") }

func meaningOf(heading string, book *rules.Book) meaning {
	if heading == "" || len(heading) > 4*limits.NameLength {
		return meaning{}
	}
	phrase := phraseOf(heading)
	for _, word := range []string{heading, phrase} {
		if word == nameHeading || word == monsterHeading || word == hiddenHeading {
			break
		}
		if pool, stat := book.PoolOrStat(word); pool != nil {
			return meaning{role: poolValues, pool: pool}
		} else if stat != nil {
			return meaning{role: statValues, stat: stat}
		}
	}
	switch {
	case slices.Contains(monsterHeadings, phrase):
		return meaning{role: monsters}
	case nameRank(heading) >= 0:
		return meaning{role: names}
	case phrase == dealsHeading:
		return meaning{role: dealt}
	case slices.Contains(hiddenHeadings, phrase):
		return meaning{role: hiddenOnes}
	case slices.Contains(damageHeadings, phrase) && book.Pool(book.Damage.Pool) != nil:
		return meaning{role: poolTaken, pool: book.Pool(book.Damage.Pool)}
	}
	if part := poolPart(phrase, book); part.role != unused {
		return part
	}
	// A remark may be what tells the column from another, as in "HP (temp)", so only a unit is dropped.
	if bare := remark.ReplaceAllString(heading, ""); bare != heading {
		if found := meaningOf(bare, book); found.role == statValues && isUnit(heading[len(bare):]) {
			return found
		}
	}
	return meaning{}
}

func isUnit(remark string) bool {
	return slices.Contains([]string{"", "h", "hrs", "hours", "total"}, phraseOf(remark))
}

func nameRank(heading string) int {
	if i := strings.IndexAny(heading, "(["); i > 0 {
		heading = heading[:i]
	}
	if len(heading) > limits.NameLength {
		return -1
	}
	rank, known := nameRanks[strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.N) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)]
	if !known {
		return -1
	}
	return rank
}

// headsNames is quick, and spares most rows from being read as headings.
func (r row) headsNames() bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return nameRank(cell) >= 0 })
}

// poolPart reads a pool's name with a word before or after it: "Max Hits", "hits.taken", "CurrentHP".
func poolPart(phrase string, book *rules.Book) meaning {
	joined := strings.ReplaceAll(phrase, " ", "")
	for cut := 1; cut < len(joined); cut++ {
		for _, pair := range [][2]string{{joined[:cut], joined[cut:]}, {joined[cut:], joined[:cut]}} {
			part := partWords[pair[0]]
			if pair[0] == "currentmax" || pair[0] == "curmax" {
				part = poolValues
			}
			if part == unused {
				continue
			}
			if pool, _ := book.PoolOrStat(pair[1]); pool != nil {
				return meaning{role: part, pool: pool}
			}
		}
	}
	return meaning{}
}

// columnsOf reads a row as headings. A bare "Max" or "Current" takes its pool
// from the row above, where a heading spans it, or else from the column before.
func columnsOf(r, above row, book *rules.Book) []column {
	columns := make([]column, len(r.cells))
	var spanning, before meaning
	for i, heading := range r.cells {
		if above.cell(i) != "" {
			spanning = meaningOf(above.cell(i), book)
		}
		found := meaningOf(heading, book)
		if part := partWords[phraseOf(heading)]; part != unused && found.role == unused {
			if spanning.role == poolValues {
				found = meaning{role: part, pool: spanning.pool}
			} else if before.pool != nil {
				found = meaning{role: part, pool: before.pool}
			}
		}
		columns[i], before = column{meaning: found, index: i, heading: heading}, found
	}
	if !slices.ContainsFunc(columns, func(c column) bool { return c.role == names }) {
		if i := slices.IndexFunc(columns, func(c column) bool { return c.role == monsters && nameRank(c.heading) >= 0 }); i >= 0 {
			columns[i].role = names
		}
	}
	return columns
}

// stacked reads two rows as one row of headings, if the lower one divides a pool's heading into parts.
func stacked(upper, lower row, book *rules.Book) []column {
	divides := func(cell string) bool { return partWords[phraseOf(cell)] != unused }
	if lower.number != upper.number+1 || !slices.ContainsFunc(lower.cells, divides) || slices.ContainsFunc(lower.cells, hasDigit) {
		return nil
	}
	merged := row{cells: make([]string, max(len(upper.cells), len(lower.cells)))}
	for i := range merged.cells {
		if merged.cells[i] = lower.cell(i); lower.cell(i) == "" {
			merged.cells[i] = upper.cell(i)
		}
	}
	return columnsOf(merged, upper, book)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// knownAmong counts the pools and stats in a row of headings; one without a column of names has none.
func knownAmong(columns []column) (known int) {
	if !slices.ContainsFunc(columns, func(c column) bool { return c.role == names }) {
		return 0
	}
	for _, c := range columns {
		if c.role >= statValues || slices.Contains(hitRollHeadings, phraseOf(c.heading)) {
			known++
		}
	}
	return known
}

// header is a grid's headings, and the rows beneath them.
type header struct {
	columns []column
	number  int
	beneath []row
}

// headings finds the first row of headings, below any titles. known is 0 if there is none.
func (g grid) headings(book *rules.Book) (found header, known int) {
	for i, r := range g.rows[:min(len(g.rows), limits.TitleRows+1)] {
		if i+1 < len(g.rows) && (r.headsNames() || g.rows[i+1].headsNames()) {
			if columns := stacked(r, g.rows[i+1], book); knownAmong(columns) > 0 {
				return header{columns, g.rows[i+1].number, g.rows[i+2:]}, knownAmong(columns)
			}
		}
		if !r.headsNames() {
			continue
		}
		if columns := columnsOf(r, row{}, book); knownAmong(columns) > 0 {
			return header{columns, r.number, g.rows[i+1:]}, knownAmong(columns)
		}
	}
	return header{}, 0
}
