package spreadsheet

import (
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// figure is a number, and the column that gave it.
type figure struct {
	value int64
	from  column
}

// poolCells is what one row says of one pool, by poolMax, poolCurrent and poolTaken.
type poolCells struct {
	pool *ruleset.Pool
	// takesBlows marks the one pool that cannot be done without.
	takesBlows bool
	// held is true if the row updates one who has the pool, and so need not give its maximum.
	held bool
	// roll is a maximum written as dice alone, or "".
	roll    string
	figures map[role]figure
}

func (p poolCells) read(c column, text string) error {
	if strings.EqualFold(text, ruleset.None) {
		return nil
	}
	var err error
	if halves := outOf.Split(text, -1); len(halves) == 2 && c.role != poolTaken {
		if err = p.put(poolCurrent, c, halves[0]); err == nil {
			err = p.put(poolMax, c, halves[1])
		}
	} else {
		err = p.put(c.role, c, text)
	}
	if err != nil && date.MatchString(text) {
		return invalid("%s looks like a date, which spreadsheets make of 12/30: format the column as text, and type it again",
			usererror.Quote(text))
	}
	return err
}

func (p poolCells) put(part role, c column, text string) error {
	var least, most int64 = 0, limits.Points
	switch {
	case part == poolMax:
		most = limits.Amount
		if p.takesBlows {
			least = 1
		}
	case part == poolCurrent && p.goesBelowZero():
		least = -limits.Points
	}
	value, err := readWhole(p.pool.Label, text, least, most)
	if earlier, twice := p.figures[part]; err == nil && twice && earlier.value != value {
		return invalid("it gives %d where %s gives %d: make them agree", value, earlier.from, earlier.value)
	}
	p.figures[part] = figure{value, c}
	return err
}

func (p poolCells) goesBelowZero() bool {
	return p.takesBlows || p.pool.Bottomless || p.pool.Floor != nil
}

// hasOwnMax is true if a maximum comes from elsewhere than a number in the row.
func (p poolCells) hasOwnMax() bool { return p.pool.Max != nil || p.held || p.roll != "" }

func (p poolCells) lacksMax() bool {
	_, given := p.figures[poolMax]
	return !given && !p.hasOwnMax() && len(p.figures) < 2
}

// settings gives the column at fault with an error.
func (p poolCells) settings() ([]ruleset.Setting, column, error) {
	most, hasMost := p.figures[poolMax]
	current, hasCurrent := p.figures[poolCurrent]
	taken, hasTaken := p.figures[poolTaken]
	if !hasMost && hasCurrent && hasTaken {
		most, hasMost = figure{current.value + taken.value, current.from}, true
	}
	switch label := p.pool.Label; {
	case hasMost && hasCurrent && current.value > most.value:
		return nil, current.from, invalid("%d %s is more than the maximum of %d: lower it, or put the current value first, as in 31/42",
			current.value, label, most.value)
	case hasMost && hasCurrent && hasTaken && current.value+taken.value != most.value:
		return nil, taken.from,
			invalid("%d taken from %d does not leave %d: correct one, or empty it", taken.value, most.value, current.value)
	case hasMost && taken.value > most.value && !p.goesBelowZero():
		return nil, taken.from, invalid("%d is more than all %d %s: write %d at most", taken.value, most.value, label, most.value)
	case !hasMost && !p.hasOwnMax() && current.value != 0:
		return nil, current.from, invalid("there is no maximum for these %s: write both, as in 31/42, or fill in a column headed Max %s",
			label, p.pool.ID)
	case !hasMost && !p.hasOwnMax() && taken.value != 0:
		return nil, taken.from, invalid("there are no %s to take this from: fill in a column headed Max %s", label, p.pool.ID)
	// A fighter's power points are as often 0 as empty.
	case most.value == 0 && !p.hasOwnMax():
		return nil, column{}, nil
	case hasMost && most.value == 0 && (p.pool.Max == nil || p.pool.Optional):
		return []ruleset.Setting{{Name: p.pool.ID, Value: ruleset.None}}, column{}, nil
	}
	var settings []ruleset.Setting
	give := func(part string, given figure) {
		settings = append(settings, ruleset.Setting{Name: p.pool.ID + part, Value: strconv.FormatInt(given.value, 10)})
	}
	if hasMost {
		give("", most)
	} else if p.roll != "" {
		settings = append(settings, ruleset.Setting{Name: p.pool.ID, Value: p.roll})
	}
	if hasCurrent {
		give(".current", current)
	} else if taken.value > 0 || (hasTaken && p.held) {
		give(".taken", taken)
	}
	return settings, column{}, nil
}
