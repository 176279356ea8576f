// Package gametime is the game's clock and its durations, as GMs type them.
package gametime

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Duration counts whole game seconds.
type Duration int64

const (
	Second  Duration = 1
	Minute           = 60 * Second
	Hour             = 60 * Minute
	Day              = 24 * Hour
	Week             = 7 * Day
	Year             = 365 * Day
	Longest          = limits.Years * Year
)

var (
	term      = regexp.MustCompile(`(\d+\.?\d*|\.\d+)\s*([a-z]+)`)
	terms     = regexp.MustCompile(`^(?:` + term.String() + `\s*)+$`)
	diceLike  = regexp.MustCompile(`(\d+)d(\d+[a-z]+)`)
	bareCount = regexp.MustCompile(`^\d+\.?\d*$`)
)

// Unit reads a unit's name, given the length of a round.
func Unit(word string, round Duration) (Duration, bool) {
	switch strings.ToLower(word) {
	case "s", "sec", "secs", "second", "seconds":
		return Second, true
	case "r", "round", "rounds":
		return round, true
	case "m", "min", "mins", "minute", "minutes":
		return Minute, true
	case "h", "hr", "hrs", "hour", "hours":
		return Hour, true
	case "d", "day", "days":
		return Day, true
	case "w", "week", "weeks":
		return Week, true
	case "y", "year", "years":
		return Year, true
	}
	return 0, false
}

// Resembles reports whether text is made of numbers with units, valid or not.
func Resembles(text string) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	return terms.MatchString(text) && !slices.ContainsFunc(term.FindAllStringSubmatch(text, -1), func(part []string) bool {
		_, known := Unit(part[2], 0)
		return !known
	})
}

// Parse reads 8h, 1h30m, 1.5h, 1d 4h or 3 rounds. A round of 0 refuses rounds.
func Parse(text string, round Duration) (Duration, error) {
	lower, quoted := strings.ToLower(strings.TrimSpace(text)), usererror.Quote(text)
	switch {
	case bareCount.MatchString(lower):
		return 0, usererror.New(usererror.Invalid, "%s could be hours, minutes or rounds: give a unit, like 8h, 30m or 3 rounds", quoted)
	case !Resembles(lower):
		return 0, usererror.New(usererror.Invalid, "%s is not a duration: write it like 8h, 90m, 1h30m, 2d or 3 rounds", quoted)
	case diceLike.MatchString(lower):
		return 0, usererror.New(usererror.Invalid, "%s looks like dice: for days and hours leave a space, like 1d 4h", quoted)
	}
	var total exact.Number
	for _, part := range term.FindAllStringSubmatch(lower, -1) {
		count, err := exact.Parse(part[1])
		if err != nil {
			return 0, err
		}
		unit, _ := Unit(part[2], round)
		if unit == 0 {
			return 0, usererror.New(usererror.Invalid, "%s cannot be in rounds here: write it like 6s or 1h", quoted)
		}
		total = total.Add(count.Mul(unit.Number()))
	}
	switch {
	case total.Cmp(Longest.Number()) > 0:
		return 0, usererror.New(usererror.TooLarge, "%s is too long: the limit is %d years", quoted, limits.Years)
	case !total.IsWhole():
		return 0, usererror.New(usererror.Invalid, "%s is not a whole number of seconds: round it", quoted)
	}
	return Duration(total.Whole()), nil
}

// ToTheMinute rounds up a wait of hours, whose seconds are only what the last fight left on the clock.
func (d Duration) ToTheMinute() Duration {
	if d < 2*Hour {
		return d
	}
	return (d + Minute - 1) / Minute * Minute
}

func (d Duration) Number() exact.Number { return exact.Int(int64(d)) }

// String is for reading: "1 h 30 min". Parse reads it back.
func (d Duration) String() string { return d.spell("%d d", "%d h", "%d min", "%d s") }

// Short is for typing: "1h30m", or "2d 4h".
func (d Duration) Short() string {
	text := strings.ReplaceAll(d.spell("%dd", "%dh", "%dm", "%ds"), " ", "")
	return strings.TrimSpace(strings.Replace(text, "d", "d ", 1))
}

func (d Duration) spell(formats ...string) string {
	var parts []string
	left := d
	for i, unit := range []Duration{Day, Hour, Minute, Second} {
		// "24 h" and "30 h" read better than a day and a bit.
		if unit == Day && d < 2*Day {
			continue
		}
		if left >= unit || (unit == Second && len(parts) == 0) {
			parts = append(parts, fmt.Sprintf(formats[i], int64(left/unit)))
			left %= unit
		}
	}
	return strings.Join(parts, " ")
}
