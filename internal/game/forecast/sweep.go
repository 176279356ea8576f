package forecast

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Sweep is the values to try for a stat, a pool or an option.
type Sweep struct {
	Name   string
	Values []string
}

// ParseSweep reads level=1..50, pp=10..300:10 or regeneration=none,race.
func ParseSweep(text string) (_ Sweep, err error) {
	defer usererror.Catch(&err)
	name, values, _ := strings.Cut(text, "=")
	sweep := Sweep{Name: strings.ToLower(strings.TrimSpace(name))}
	first, rest, isRange := strings.Cut(strings.ReplaceAll(values, "…", ".."), "..")
	if !isRange {
		sweep.Values = lists.Map(strings.Split(values, ","), strings.TrimSpace)
	}
	if sweep.Name == "" || (!isRange && (len(sweep.Values) < 2 || slices.Contains(sweep.Values, ""))) {
		return Sweep{}, usererror.New(usererror.Invalid, "%s is not a sweep: write it like level=1..50, pp=10..300:10 or size=small,large",
			usererror.Quote(text))
	}
	if !isRange {
		return sweep, checkSweep(int64(len(sweep.Values)))
	}
	last, step, stepped := strings.Cut(rest, ":")
	if !stepped {
		step = "1"
	}
	from := usererror.Must(exact.ParseWhole("a sweep's start", first, -limits.Amount, limits.Amount))
	to := usererror.Must(exact.ParseWhole("a sweep's end", last, from, limits.Amount))
	by := usererror.Must(exact.ParseWhole("a sweep's step", step, 1, limits.Amount))
	usererror.Check(checkSweep((to-from)/by + 1))
	for value := from; value <= to; value += by {
		sweep.Values = append(sweep.Values, strconv.FormatInt(value, 10))
	}
	return sweep, nil
}

func checkSweep(values int64) error {
	if values > limits.SweepValues {
		return usererror.New(usererror.TooLarge, "a sweep of %d values is too large: the limit is %d, so narrow it or give a step",
			values, limits.SweepValues)
	}
	return nil
}
