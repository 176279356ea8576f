package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// rule is a recovery rule worked out for one character.
type rule struct {
	*ruleset.Rule
	// index is its place in the profile's rules and in the character's tallies.
	index int
	// pool and source index the character's pools; source is -1 if nothing pays for it.
	pool, source int
	per          gametime.Duration
	// amount is known in advance unless the rule varies: it pays all, rolls dice or reads what is left.
	amount exact.Number
	varies bool
	// rate is a smooth rule's amount for one second.
	rate    exact.Number
	limited bool
	limit   exact.Number
	// ceiling is in points.
	ceiling int64
	// told is its last payment's explanation, which holds for the next in the same activity unless the rule varies.
	told    *Cause
	toldFor ruleset.Activity
}

func (r *rule) runsIn(activity ruleset.Activity) bool { return slices.Contains(r.Runs, activity) }

// canPay is false for a rule that comes to nothing for this character, whatever happens.
func (r *rule) canPay() bool {
	return (r.varies || r.amount.Sign() > 0) && (!r.limited || r.limit.Sign() > 0)
}

func (p *profiler) bindRule(written *ruleset.Rule) {
	c, what := p.character, "rule "+written.ID
	place, source := c.poolIndex(written.Pool), c.poolIndex(written.From)
	if place < 0 || (written.From != "" && source < 0) {
		return
	}
	pool := &c.Pools[place]
	scope := p.values.scopeOf(pool)
	if !p.holds(what, written.When, scope) {
		return
	}
	r := &rule{Rule: written, index: len(p.rules), pool: place, source: source}
	// A stat is required even where today's values take a branch that does not read it.
	for _, f := range written.Formulas() {
		for _, name := range f.Names() {
			_, err := scope.Lookup(name)
			p.note(what, err)
		}
	}
	r.per = p.book.RoundLength
	if written.Per != nil {
		per, err := written.Per.Length(scope, p.book.RoundLength)
		p.note(what, err)
		r.per = max(per, gametime.Second)
	}
	amount := written.Amount
	r.varies = amount == nil || written.RollsDice() || amount.Reads(ruleset.NameCurrent) || amount.Reads(ruleset.NameTaken)
	if !r.varies {
		r.amount = exact.Max(p.number(what, amount, scope), exact.Number{})
		r.rate = r.amount.Div(r.per.Number())
	}
	r.limited = written.DailyLimit != nil && p.holds(what, written.LimitWhen, scope)
	if r.limited {
		r.limit = exact.Max(p.number(what, written.DailyLimit, scope), exact.Number{})
	}
	if written.Pay == ruleset.PerRound {
		r.amount = r.amount.Floor()
	}
	if written.Pay != ruleset.Smooth {
		r.limit = r.limit.Floor()
	}
	r.ceiling = pool.Max
	if written.Ceiling != nil {
		r.ceiling = min(pool.Max, p.number(what, written.Ceiling, scope).Mul(exact.Int(pool.Max)).Whole())
	}
	p.enrol(r)
}

func (p *profiler) enrol(r *rule) {
	p.rules = append(p.rules, r)
	if r.source >= 0 {
		p.pools[r.source].isSource = true
	}
	if r.Pay != ruleset.TopUp {
		return
	}
	// Two top-ups count each other's payments, so neither can be picked up part-way.
	if window := &p.pools[r.pool].topUpWindow; *window == 0 {
		*window = r.per
	} else {
		*window = 2 * gametime.Longest
	}
}

// talliesFor gives each rule the tally of an earlier one with the same pool,
// activities and time, preferring one with the same id.
func talliesFor(bound []*rule, earlier []Tally) []Tally {
	earlier = slices.Clone(earlier)
	tallies := make([]Tally, len(bound))
	for _, sameID := range []bool{true, false} {
		for i, r := range bound {
			match := slices.IndexFunc(earlier, func(t Tally) bool {
				return (t.Rule == r.ID || !sameID) && t.Pool == r.Pool && t.Per == r.per && slices.Equal(t.During, r.During)
			})
			if match >= 0 && tallies[i].Rule == "" {
				tallies[i] = earlier[match]
				earlier = slices.Delete(earlier, match, match+1)
			}
		}
	}
	for i, r := range bound {
		old := tallies[i]
		tallies[i] = Tally{Rule: r.ID, Pool: r.Pool, During: r.During, Per: r.per}
		if r.Pay.Counts() {
			tallies[i].Count = old.Count
		}
		if r.Pay == ruleset.TopUp {
			tallies[i].Offered = old.Offered
		}
		if r.limited && r.Pay.Counts() {
			tallies[i].PaymentsToday = old.PaymentsToday
			if r.LimitGap > 0 {
				tallies[i].NotBefore = old.NotBefore
			}
		} else if r.limited {
			tallies[i].PointsToday = old.PointsToday
		}
	}
	return tallies
}
