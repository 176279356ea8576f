package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Gauge is a pool as a bar, or as pips.
type Gauge struct {
	Pool
	// Spend and Regain are the lines of a full pip and an empty one.
	Spend, Regain string
	// Action is the one that Spend uses, or "".
	Action string
	// Share and Weakness are in hundredths of the bar.
	Share, Weakness int64
	// Tone is a class in static/cards.css.
	Tone string
	// Next is the soonest payment, or nil.
	Next *Payment
	// Full reads "full in 5 h" or "never full: is dead", and is "" where that is not known.
	Full string
}

func (c Character) gauges(book *ruleset.Book) []Gauge {
	return lists.Map(c.InOrder(), func(pool Pool) Gauge {
		one := c.ID.Ref() + " 1 --pool " + phrase.Typed(pool.Name)
		g := Gauge{Pool: pool, Spend: "spend " + one, Regain: "heal " + one, Share: pool.Filled(100), Tone: string(pool.Level())}
		g.Pips = pool.Pips && pool.Max <= MostPips
		if pool.Name != book.Damage.Pool {
			g.Tone = "power"
		}
		for _, wound := range pool.Wounds {
			if wound.Weakness && pool.Max > 0 {
				g.Weakness = min(g.Weakness+100*wound.Points/pool.Max, 100-g.Share)
			}
		}
		if len(pool.Coming) > 0 {
			g.Next = new(slices.MinFunc(pool.Coming, func(a, b Payment) int { return cmp.Compare(a.In, b.In) }))
		}
		return g
	})
}

// Filled is how many parts of a bar are filled. A bar is full or empty only when its pool is.
func (p Pool) Filled(parts int64) int64 {
	if p.Current <= 0 {
		return 0
	}
	return max(parts*p.Current/p.Max, 1)
}

// Fraction reads "12/30".
func (p Pool) Fraction() string { return fmt.Sprint(p.Current, "/", p.Max) }

// Level says how full a pool is, for its colour.
type Level string

const High, Middling, Low Level = "high", "middling", "low"

func (p Pool) Level() Level {
	switch {
	case 2*p.Current > p.Max:
		return High
	case 4*p.Current > p.Max:
		return Middling
	}
	return Low
}

// MostPips is the most marks that are drawn in a row. A larger pool is drawn as a bar.
const MostPips = 20

// Quick reports whether the next payment matters within a fight, as regeneration does.
func (g Gauge) Quick() bool { return g.Next != nil && g.Next.In <= gametime.Minute }

// Outlook is the one thing that a card says of a pool's future, or "".
func (g Gauge) Outlook() string {
	if g.Full == "" && len(g.Stalled) > 0 && g.Next == nil {
		return g.Stalled[0]
	}
	return g.Full
}

// bleed takes back the promise of a payment that the bleeding will outrun.
func (g *Gauge) bleed() {
	if !g.Quick() {
		g.Next, g.Coming, g.Full, g.Stalled = nil, nil, "", []string{"falling until the bleeding stops"}
	}
}

// Caption stands before the bar. An id that is its label's initials, as pp is, is what the table calls it.
func (g Gauge) Caption() string {
	var initials string
	for word := range strings.FieldsSeq(g.Label) {
		initials += word[:1]
	}
	if len(initials) > 1 && strings.EqualFold(initials, g.Name) {
		return strings.ToUpper(g.Name)
	}
	return phrase.Capital(g.Label)
}
