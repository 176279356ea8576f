package ruleset

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Span is a length of time in a ruleset: "3h", "sleep_hours hours", or the name of a duration option.
type Span struct {
	// Fixed is the length when Count is nil.
	Fixed gametime.Duration
	Count *formula.Formula
	// Unit is what Count counts, as the file spells it; "" when Count is itself a duration.
	Unit string
}

func (c *compiler) parseSpan(text string) (*Span, error) {
	fixed, fixedErr := gametime.Parse(text, 0)
	if fixedErr == nil {
		return &Span{Fixed: fixed}, nil
	}
	if span, err := c.parseCounted(text); span != nil {
		return span, err
	}
	if name := strings.ToLower(text); formulaName.MatchString(name) {
		named, err := formula.Parse(name)
		return &Span{Count: named}, err
	}
	return nil, fixedErr
}

// parseCounted gives nil unless the text ends in a unit.
func (c *compiler) parseCounted(text string) (*Span, error) {
	count, unit, found := cutLastWord(text)
	if _, known := gametime.Unit(unit, 0); !found || !known {
		return nil, nil
	}
	counted, err := c.library.Parse(count)
	return &Span{Count: counted, Unit: strings.ToLower(unit)}, err
}

var diceInSpan = regexp.MustCompile(`(?i)\bd\d|\dd\d+(oeh?)?\b`)

// parseRolledSpan looks for dice first: as a plain duration, "1d4 hours" would be a day and four hours.
func (c *compiler) parseRolledSpan(text string) (*Span, error) {
	if span, err := c.parseCounted(text); span != nil && diceInSpan.MatchString(text) {
		return span, err
	}
	return c.parseSpan(text)
}

func cutLastWord(text string) (before, last string, found bool) {
	i := strings.LastIndex(text, " ")
	return text[:max(i, 0)], text[i+1:], i >= 0
}

// Length works the span out, rounding up to a whole second.
func (s *Span) Length(scope formula.Scope, round gametime.Duration) (gametime.Duration, error) {
	length := s.Fixed
	if s.Count != nil {
		count, err := s.Count.Number(scope)
		if err != nil {
			return 0, err
		}
		if unit, known := gametime.Unit(s.Unit, round); known {
			count = count.Mul(unit.Number())
		}
		length = gametime.Duration(count.Ceil().Whole())
	}
	if length < gametime.Second || length > gametime.Longest {
		return 0, fmt.Errorf("%q must come to between 1 second and %d years", s, limits.Years)
	}
	return length, nil
}

// String gives "" for an absent span.
func (s *Span) String() string {
	switch {
	case s == nil:
		return ""
	case s.Count == nil:
		return s.Fixed.String()
	}
	return strings.TrimSpace(s.Count.String() + " " + s.Unit)
}

func (s *Span) formula() *formula.Formula { return cmp.Or(s, &Span{}).Count }
