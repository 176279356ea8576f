// Package dice reads amounts such as 2d10+4 and rolls them repeatably.
package dice

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// Amount is some dice and a whole number; either may be absent.
type Amount struct {
	Groups []Group
	Plus   int64
}

func (a Amount) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

func (a *Amount) UnmarshalText(text []byte) (err error) {
	*a, err = Parse(string(text))
	return err
}

// Group is dice of one size, such as 3d6.
type Group struct {
	Count, Sides int64
	Open         Openness
}

var (
	written    = regexp.MustCompile(`^[+-]?(\d*d(\d+|%)` + OpenForm + `?|\d+)(\+\d*d(\d+|%)` + OpenForm + `?|[+-]\d+)*$`)
	spacedSign = regexp.MustCompile(`\s*([+-])\s*`)
	term       = regexp.MustCompile(`(\d*)d(\d+|%)(` + OpenForm + `?)|[+-]?\d+\b`)
)

func Fixed(n int64) Amount { return Amount{Plus: n} }

// Parse reads 7, 3d6, d100, 2d10+4, 1d8+2d6-1, 1d100oe or 1d6!.
func Parse(text string) (Amount, error) {
	// Most amounts are plain numbers, and a sheet may have thousands.
	if n, err := strconv.ParseUint(text, 10, 32); err == nil && n <= limits.Amount {
		return Fixed(int64(n)), nil
	}
	lower := spacedSign.ReplaceAllString(exact.Minus.Replace(strings.ToLower(strings.TrimSpace(text))), "$1")
	if !written.MatchString(lower) || (lower[0] == '-' && strings.Contains(lower, "d")) {
		return Amount{}, usererror.New(usererror.Invalid, "%s is not an amount: write a whole number or dice, like 7, 3d6 or 2d10+4",
			usererror.Quote(text))
	}
	var amount Amount
	var count int64
	for _, part := range term.FindAllStringSubmatch(lower, -1) {
		if part[2] == "" {
			plus, err := exact.ParseWhole("an amount", part[0], -limits.Amount, limits.Amount)
			if err != nil {
				return Amount{}, tooMuch(text)
			}
			amount.Plus += plus
			continue
		}
		group, err := parseGroup(part[1], part[2], Openness(part[3]))
		if err != nil {
			return Amount{}, err
		}
		amount.Groups = append(amount.Groups, group)
		count += group.Count
	}
	if count > limits.Dice || max(amount.Plus, -amount.Plus) > limits.Amount {
		return Amount{}, tooMuch(text)
	}
	return amount, nil
}

// asRange is how Rolemaster's books print one die.
var asRange = regexp.MustCompile(`^1\s*[-–]\s*(\d+)$`)

// ParseUnsigned is Parse for an amount that cannot be less than nothing.
func ParseUnsigned(text string) (Amount, error) {
	amount, err := Parse(text)
	if err != nil || !amount.IsFixed() || amount.Plus >= 0 {
		return amount, err
	}
	meant := fmt.Sprint(-amount.Plus)
	if die := asRange.FindStringSubmatch(strings.TrimSpace(text)); die != nil {
		meant = "1d" + die[1]
	}
	return amount,
		usererror.New(usererror.Invalid, "%s is negative, which this cannot be: %s", usererror.Quote(text), usererror.Suggest(meant))
}

func tooMuch(text string) error {
	return usererror.New(usererror.TooLarge, "%s is too much: the limits are %d dice and %d points",
		usererror.Quote(text), limits.Dice, limits.Amount)
}

func parseGroup(count, sides string, open Openness) (group Group, err error) {
	if sides == "%" {
		sides = "100"
	}
	if group.Count, err = exact.ParseWhole("the number of dice", cmp.Or(count, "1"), 1, limits.Dice); err != nil {
		return group, err
	}
	group.Sides, err = exact.ParseWhole("a die's sides", sides, 1, limits.DieSides)
	group.Open = open
	return group, cmp.Or(err, group.checkOpen())
}

func (g Group) String() string { return fmt.Sprintf("%dd%d%s", g.Count, g.Sides, g.Open) }

func (a Amount) IsFixed() bool { return len(a.Groups) == 0 }

func (a Amount) String() string {
	if a.IsFixed() {
		return strconv.FormatInt(a.Plus, 10)
	}
	text := strings.Join(lists.Map(a.Groups, Group.String), "+")
	if a.Plus != 0 {
		text += fmt.Sprintf("%+d", a.Plus)
	}
	return text
}
