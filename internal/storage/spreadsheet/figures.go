package spreadsheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

var (
	oneDie      = regexp.MustCompile(`(?i)^1?d(\d+)$`)
	bareDie     = regexp.MustCompile(`(?i)^d\d+$`)
	classLevels = regexp.MustCompile(`^\d\d?(\s*/\s*\d\d?)+$`)
	// isModifier is a number that no score is written as.
	isModifier = regexp.MustCompile(`^(\(?[+-]\s*\d+\)?|0|\(\d+\))$`)
	lowScore   = regexp.MustCompile(`^[1-5]$`)
)

const levelStat = "level"

// respell gives the number that a party's sheet means by "d10" for a die, or by "3/2" for the levels in two classes.
func (in *rowReader) respell(c column, text string) string {
	if die := oneDie.FindStringSubmatch(text); die != nil && strings.HasSuffix(c.stat.ID, "die") {
		return die[1]
	}
	if in.ofFoes || c.stat.ID != levelStat || !classLevels.MatchString(text) {
		return text
	}
	sum := 0
	for part := range strings.SplitSeq(text, "/") {
		n, _ := strconv.Atoi(strings.TrimSpace(part))
		sum += n
	}
	addOnce(&in.readings, "Under "+usererror.Quote(c.heading).String()+", the levels of several classes were added up.")
	return strconv.Itoa(sum)
}

// readDice reads "5d10" or "3d10 + 2d6" for a pool that counts dice, and reports whether the cell was that. A pool called hit_dice
// has its die in the stat hit_die, and dice of several sizes in pools such as hit_d10.
func (in *rowReader) readDice(c column, text string) (bool, error) {
	book := in.state.Book
	stem, counts := strings.CutSuffix(c.pool.ID, "dice")
	amount, err := dice.Parse(strings.NewReplacer("/", "+", ",", "+").Replace(text))
	if !counts || book.Stat(stem+"die") == nil || err != nil || amount.IsFixed() {
		return false, nil
	}
	bySize, all, largest := map[int64]int64{}, int64(0), int64(0)
	for _, group := range amount.Groups {
		bySize[group.Sides], all, largest = bySize[group.Sides]+group.Count, all+group.Count, max(largest, group.Sides)
	}
	givesDie := func(c column) bool { return c.stat == book.Stat(stem+"die") && valueOf(in.row.cell(c.index)) != "" }
	if !slices.ContainsFunc(in.columns, givesDie) {
		in.set(stem+"die", strconv.FormatInt(largest, 10))
	}
	for _, group := range amount.Groups {
		switch size := stem + "d" + strconv.FormatInt(group.Sides, 10); {
		case len(bySize) == 1 || c.role != poolMax:
		case book.Pool(size) == nil:
			addOnce(&in.readings, "These rules keep one size of "+c.pool.Label+" for a character, so the largest was taken.")
		default:
			in.set(size, strconv.FormatInt(bySize[group.Sides], 10))
		}
	}
	if bareDie.MatchString(text) {
		return true, nil
	}
	return true, in.pool(c.pool).read(c, strconv.FormatInt(all, 10))
}

// giveDiceToSpend gives a foe the dice of its hit points as a pool, under rules that keep such a pool for those who are given it.
func (in *rowReader) giveDiceToSpend(roll string) {
	amount, err := dice.Parse(roll)
	if err != nil || len(amount.Groups) != 1 {
		return
	}
	for _, pool := range in.state.Book.Pools {
		if stem, counts := strings.CutSuffix(pool.ID, "dice"); counts && pool.Optional && in.state.Book.Stat(stem+"die") != nil {
			in.set(pool.ID, strconv.FormatInt(amount.Groups[0].Count, 10))
			in.set(stem+"die", strconv.FormatInt(amount.Groups[0].Sides, 10))
		}
	}
}

// tellScoresFromModifiers goes by a whole column, since a spreadsheet drops the sign of +2. A column of scores that has a
// signed number or a 0 holds their modifiers.
func (t table) tellScoresFromModifiers(rows []row) error {
	for i, c := range t.columns {
		if c.role != statValues || c.stat.Modifier == "" {
			continue
		}
		var cells []string
		for _, r := range rows {
			if cell := valueOf(r.cell(i)); cell != "" && r.number > t.number && !t.isMarked(r) {
				if t.isHeadings(r) {
					break
				}
				cells = append(cells, exact.Minus.Replace(cell))
			}
		}
		modifier := meaning{role: statValues, stat: t.state.Book.Stat(c.stat.Modifier)}
		isScore := func(cell string) bool { return !isModifier.MatchString(cell) && !lowScore.MatchString(cell) }
		switch scores, signed := slices.ContainsFunc(cells, isScore), slices.ContainsFunc(cells, isModifier.MatchString); {
		case signed && !scores && t.has(modifier):
			t.columns[i].meaning = meaning{}
		case signed && !scores:
			t.columns[i].meaning = modifier
		case len(cells) > 0 && !scores && !t.ofFoes && !t.has(modifier):
			return invalid("%s could hold scores or modifiers: head it %s if they are modifiers, or else add that column too", c,
				c.stat.Modifier)
		}
	}
	return nil
}

// keepLongerHeadings settles two columns for one stat where one heading is only the first word of the other. Beside "Initiative Bonus",
// "Initiative" is something else.
func keepLongerHeadings(columns []column) {
	for i, short := range columns {
		if short.role == statValues && !short.isText() && slices.ContainsFunc(columns, func(long column) bool {
			first, _, several := strings.Cut(phraseOf(remark.ReplaceAllString(long.heading, "")), " ")
			alone := phraseOf(short.heading)
			return long.meaning == short.meaning && several && (strings.HasPrefix(first, alone) || strings.HasPrefix(alone, first)) &&
				!strings.Contains(alone, " ")
		}) {
			columns[i].meaning = meaning{}
		}
	}
}
