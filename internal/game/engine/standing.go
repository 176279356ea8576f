package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Standing is what the rules make of a character just now.
type Standing struct {
	Penalties []Penalty
	// Stats are those that have a value, with defaults and boosts.
	Stats []ruleset.Setting
	// Pools is parallel to the character's.
	Pools []PoolStanding
	// Rests is parallel to the ruleset's.
	Rests []RestStanding
	// DiesIn is the rounds left to one who is dying and counting, else 0.
	DiesIn int64
	// Wanted are the stats that the rules ask for, and without which they cannot say when it dies.
	Wanted []string
	// Weaknesses deal WeaknessDice on contact.
	Weaknesses   []string
	WeaknessDice dice.Amount
}

type PoolStanding struct {
	// Prospects are the rules that are now working towards a payment.
	Prospects []Prospect
	// Obstacles are why the pool is not filling.
	Obstacles []Unpaid
}

// Prospect is a payment on its way.
type Prospect struct {
	// Cause has no amount yet.
	Cause
	// Done is the share of the way there; In is the time left.
	Done exact.Number
	In   gametime.Duration
}

// Penalty is one part of a character's total.
type Penalty struct {
	Kind PenaltyKind `json:"kind"`
	// Name is the pool's or the injury's, or "stun".
	Name string `json:"name"`
	// Value is negative, but for a bonus.
	Value int64 `json:"value"`
	// Scope is left out for one that touches both actions and casting.
	Scope ruleset.Scope `json:"applies_to,omitempty"`
}

type PenaltyKind string

const (
	FromPool   PenaltyKind = "pool"
	FromStun   PenaltyKind = "stun"
	FromInjury PenaltyKind = "injury"
	FromMark   PenaltyKind = "mark"
)

// inspector reads a sheet without changing it, to say how the character stands and why a pool is not filling.
type inspector struct{ *sheet }

// Standing changes nothing.
func (s *State) Standing(c *Character) (_ Standing, err error) {
	defer usererror.Catch(&err)
	return inspector{s.look(c)}.standing(), nil
}

func (in inspector) standing() Standing {
	standing := Standing{Penalties: in.penalties(), Weaknesses: in.weaknesses, WeaknessDice: in.weaknessDice}
	if in.unsure.drawn {
		standing.Wanted = in.deathless
	}
	if in.countingDown() {
		standing.DiesIn = max(in.dyingRounds-in.DyingRounds, 1)
	}
	for i, stat := range in.book.Stats {
		if value, err := in.values.statAt(i); err == nil && (!stat.ListedIfSet || in.isSet(stat, value)) {
			if stat.Type.Numeric() {
				value.Text = value.Shown
			}
			standing.Stats = append(standing.Stats, ruleset.Setting{Name: stat.ID, Value: value.Text})
		}
	}
	for i := range in.book.Rests {
		standing.Rests = append(standing.Rests, in.restStanding(i))
	}
	for i := range in.Pools {
		obstacles := slices.DeleteFunc(in.obstacles(i), func(u Unpaid) bool { return u.Reason == NotYet && in.book.Rule(u.Rule) != nil })
		standing.Pools = append(standing.Pools, PoolStanding{in.prospects(i), obstacles})
	}
	return standing
}

func (in inspector) prospects(pool int) []Prospect {
	var prospects []Prospect
	for _, r := range in.rules {
		if r.pool != pool || !r.runsIn(in.doing) || !r.canPay() || in.room(r) == 0 || in.nextPaymentBarred(r) {
			continue
		}
		prospect := Prospect{Cause: in.describe(r, payment{amount: r.amount})}
		done := in.Tallies[r.index].Count
		if r.Pay == ruleset.PerRound {
			done = in.now() % r.per
		}
		prospect.Done, prospect.In = done.Number().Div(r.per.Number()), r.per-done
		if r.Pay == ruleset.Smooth {
			prospect.Done, prospect.In = in.Pools[pool].Carry, in.untilNextPoint(r)
		}
		prospects = append(prospects, prospect)
	}
	return prospects
}

// untilNextPoint is for a smooth rule that is paying.
func (in inspector) untilNextPoint(r *rule) gametime.Duration {
	return gametime.Duration(exact.Int(1).Sub(in.Pools[r.pool].Carry).Div(in.poolRate(r.pool)).Ceil().Whole())
}

func (s *sheet) penalties() []Penalty {
	var parts []Penalty
	add := func(next Penalty) {
		same := slices.IndexFunc(parts, func(p Penalty) bool { return p.Kind == FromPool && p.Name == next.Name && p.Scope == next.Scope })
		if same >= 0 && next.Kind == FromPool {
			parts[same].Value += next.Value
		} else if next.Value != 0 {
			parts = append(parts, next)
		}
	}
	for i := range s.Pools {
		bands, taken := s.pools[i].bands, s.Pools[i].Taken()
		// Of each threshold's bands, only the last one passed applies.
		for j, band := range bands {
			passedNext := j+1 < len(bands) && bands[j+1].threshold == band.threshold && taken > bands[j+1].past
			if taken > band.past && !passedNext {
				add(Penalty{FromPool, s.Pools[i].Name, -band.penalty, band.scope})
			}
		}
	}
	if i := s.worstStun(anyCondition); i >= 0 {
		add(Penalty{Kind: FromStun, Name: string(FromStun), Value: -s.Conditions[i].Penalty})
	}
	for i := range s.Conditions {
		if c := &s.Conditions[i]; c.Sort == Injured {
			add(Penalty{Kind: FromInjury, Name: c.Name, Value: -c.Penalty})
		} else if c.Sort == Marked {
			add(s.penaltyOf(i))
		}
	}
	return parts
}

// penaltyOf counts the ruleset's penalty once, however many marks of that name there are.
func (s *sheet) penaltyOf(i int) Penalty {
	mark := &s.Conditions[i]
	penalty, written := Penalty{Kind: FromMark, Name: mark.Label(s.book), Value: -mark.Penalty}, mark.Declared(s.book)
	if written == nil {
		return penalty
	}
	penalty.Scope = written.AppliesTo
	if mark.Penalty == 0 && written.Penalty != nil && s.Find(Marked, mark.Name) == i {
		penalty.Value = -s.number(written.Label, written.Penalty, s.present()).Whole()
	}
	return penalty
}

func totalOf(penalties []Penalty, counts func(Penalty) bool) (sum int64) {
	for _, penalty := range penalties {
		if counts(penalty) {
			sum += penalty.Value
		}
	}
	return sum
}

// Penalty is the total, as 0 or a negative number.
func (s Standing) Penalty() int64 { return totalOf(s.Penalties, func(Penalty) bool { return true }) }

// PenaltyFrom sums the parts of one kind; a name narrows it to one pool or injury.
func (s Standing) PenaltyFrom(kind PenaltyKind, name string) int64 {
	return totalOf(s.Penalties, func(p Penalty) bool { return p.Kind == kind && (name == "" || p.Name == name) })
}

// PenaltyOn sums the parts that touch actions, or casting.
func (s Standing) PenaltyOn(scope ruleset.Scope) int64 {
	return totalOf(s.Penalties, func(p Penalty) bool { return p.Scope.Covers(scope) })
}

// PenaltyFigures are a character's penalties, added up. Where some apply only to actions and others only to casting,
// no roll takes the Total, and so people are shown the other two.
type PenaltyFigures struct {
	Total, Actions, Casting int64
	// Split is true if the Total alone would mislead.
	Split bool
}

// FiguresOf adds up a character's penalties. The figure for casting means nothing to someone who has no pool to cast from.
func FiguresOf(book *ruleset.Book, c *Character, penalties []Penalty) PenaltyFigures {
	parts := Standing{Penalties: penalties}
	figures := PenaltyFigures{Total: parts.Penalty(), Actions: parts.PenaltyOn(ruleset.Actions), Casting: parts.PenaltyOn(ruleset.Casting)}
	casts := book.Spending != nil && c.Pool(book.Spending.Pool) != nil
	figures.Split = figures.Actions != figures.Total || (casts && figures.Casting != figures.Total)
	return figures
}

func (in inspector) penaltyFigures() PenaltyFigures {
	return FiguresOf(in.book, in.Character, in.penalties())
}

func (c *Change) setPenalty(from, to PenaltyFigures) {
	c.Penalty = shift(from.Total, to.Total)
	if (from.Split || to.Split) && (from.Actions != to.Actions || from.Casting != to.Casting) {
		c.ActionPenalty, c.CastingPenalty = &Shift[int64]{from.Actions, to.Actions}, &Shift[int64]{from.Casting, to.Casting}
	}
}

// isSet is false of a stat that was not given, and comes to nothing or to a default that is the same for everyone.
func (in inspector) isSet(stat *ruleset.Stat, value formula.Value) bool {
	if _, given := in.Stat(stat.ID); given || stat.Default.Formula == nil {
		return given || value.Text != stat.Default.Value
	}
	if len(stat.Default.Formula.Names()) > 0 {
		return !value.Number.IsZero()
	}
	usual, _ := stat.Default.Formula.Number(formula.Scope{})
	return !value.Number.Equal(usual)
}
