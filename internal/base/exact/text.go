package exact

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

var written = regexp.MustCompile(`^([+-]?(?:\d+\.?\d*|\.\d+))(?:\s*(%)|\s*/\s*(\d+))?$`)

// Minus turns the dashes that word processors put before numbers into hyphens.
var Minus = strings.NewReplacer("−", "-", "–", "-")

// Parse reads 5, +5, -3, 0.25, 25% or 1/4.
func Parse(text string) (Number, error) {
	if len(text) > limits.NumberDigits {
		return Number{}, usererror.New(usererror.TooLarge, "%s is too long for a number: the limit is %d characters",
			usererror.Quote(text), limits.NumberDigits)
	}
	if whole, err := strconv.ParseInt(text, 10, 32); err == nil {
		return Int(whole), nil
	}
	parts := written.FindStringSubmatch(Minus.Replace(strings.TrimSpace(text)))
	if parts == nil {
		return Number{},
			usererror.New(usererror.Invalid, "%s is not a number: write it like 5, -3, 0.25, 25%% or 1/4", usererror.Quote(text))
	}
	n := decimal(parts[1])
	switch {
	case parts[2] != "":
		return n.Div(Int(100)), nil
	case parts[3] == "":
		return n, nil
	case decimal(parts[3]).IsZero():
		return Number{}, usererror.New(usererror.Invalid, "%s divides by zero: write a fraction like 1/4", usererror.Quote(text))
	}
	return n.Div(decimal(parts[3])), nil
}

// ParseWhole reads a whole number from least to most; what names it in a refusal.
func ParseWhole(what, text string, least, most int64) (int64, error) {
	n, err := Parse(text)
	if err != nil || !n.IsWhole() || strings.ContainsAny(text, "/%") {
		return 0, usererror.New(usererror.Invalid, "%s must be a whole number, not %s", what, usererror.Quote(text))
	}
	if err := CheckRange(what, n, Int(least), Int(most), Number.String); err != nil {
		return 0, err
	}
	return n.Whole(), nil
}

// CheckRange refuses a number that is out of range. It names both ends only if both mean something in the game:
// one of limits.Amount or more is there only to keep the arithmetic safe.
func CheckRange(what string, n, least, most Number, show func(Number) string) error {
	isLimit := func(end Number) bool { return Max(end, end.Neg()).Cmp(Int(limits.Amount)) >= 0 }
	switch low := n.Cmp(least) < 0; {
	case !low && n.Cmp(most) <= 0:
		return nil
	case !isLimit(least) && !isLimit(most):
		return usererror.New(usererror.Invalid, "%s must be from %s to %s, not %s", what, show(least), show(most), show(n))
	case low && isLimit(least):
		return usererror.New(usererror.Invalid, "%s cannot be as low as %s", what, show(n))
	case low:
		return usererror.New(usererror.Invalid, "%s must be at least %s, not %s", what, show(least), show(n))
	case most.Cmp(Int(limits.Amount)) > 0:
		return usererror.New(usererror.Invalid, "%s cannot be as high as %s", what, show(n))
	}
	return usererror.New(usererror.Invalid, "%s must be at most %s, not %s", what, show(most), show(n))
}

func decimal(digits string) Number {
	r, _ := new(big.Rat).SetString(digits)
	return wrap(r)
}

// String gives a short decimal where that is exact, else a fraction.
func (n Number) String() string {
	if n.large == nil && n.IsWhole() {
		return strconv.Itoa(int(n.num))
	}
	if places, isExact := n.read().FloatPrec(); isExact && places <= 4 {
		return n.read().FloatString(places)
	}
	return n.read().RatString()
}

// Percent gives 20% for 1/5, and a fraction where a percentage would not be exact.
func (n Number) Percent() string {
	if text := n.Mul(Int(100)).String(); !strings.Contains(text, "/") {
		return text + "%"
	}
	return n.String()
}

func (n Number) MarshalText() ([]byte, error) { return []byte(n.read().RatString()), nil }

func (n *Number) UnmarshalText(text []byte) error {
	r, ok := new(big.Rat).SetString(string(text))
	if !ok {
		return fmt.Errorf("%q is not a fraction", text)
	}
	*n = wrap(r)
	return nil
}
