package spreadsheet

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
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
	// These three are read only in a list of foes.
	creatureTypes
	challenges
	foeNotes
	// classNames is read only in a party's sheet.
	classNames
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
	typeHeadings    = []string{"type", "creature type", "monster type"}
	noteHeadings    = []string{"note", "notes"}
	hitRollHeadings = []string{"hitdice", "hitroll", "hd"}
	// diceWords head the hit dice when they go with the name of the pool that takes blows, as in "HP Formula".
	diceWords       = []string{"dice", "roll", "formula"}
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
	pool *ruleset.Pool
	stat *ruleset.Stat
}

type column struct {
	meaning
	index   int
	heading string
	// place is where the sheet shows it.
	place string
}

// String reads `column B ("Max Hits")`.
func (c column) String() string { return c.place + " (" + usererror.Quote(c.heading).String() + ")" }

func letters(index int) string {
	name, _ := excelize.ColumnNumberToName(index + 1)
	return name
}

// wordsOf reads "Hits (Max.):" as hits and max.
func wordsOf(heading string) []string {
	return strings.FieldsFunc(engine.Fold(heading), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
}

func phraseOf(heading string) string { return strings.Join(wordsOf(heading), " ") }

func meaningOf(heading string, book *ruleset.Book) meaning {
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
	case headsClasses(phrase, book):
		return meaning{role: classNames}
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

// headsHitDice is true of "Hit Dice", "HitDice", "HP (roll)" and "hit_points_formula".
func headsHitDice(heading string, book *ruleset.Book) bool {
	if len(heading) > limits.NameLength {
		return false
	}
	joined := strings.Join(wordsOf(heading), "")
	return slices.Contains(hitRollHeadings, joined) || slices.ContainsFunc(diceWords, func(word string) bool {
		rest := strings.TrimSuffix(strings.TrimPrefix(joined, word), word)
		if rest == joined {
			return false
		}
		pool, _ := book.PoolOrStat(rest)
		return pool != nil && pool.ID == book.Damage.Pool
	})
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
func poolPart(phrase string, book *ruleset.Book) meaning {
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
