package engine

import (
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// reach is the points that a rule may heal: its kinds of damage, up to its ceiling.
func (s *sheet) reach(r *rule) int64 {
	pool := &s.Pools[r.pool]
	if len(pool.Wounds) == 0 {
		return 0
	}
	return max(min(pool.curable(r.Heals), r.ceiling-pool.Current()), 0)
}

// room is the part of its reach that a rule's source can pay for.
func (s *sheet) room(r *rule) int64 {
	if r.source < 0 {
		return s.reach(r)
	}
	return max(min(s.reach(r), s.Pools[r.source].Current()), 0)
}

// allowed cuts an amount of points to what the daily limit has left.
func (s *sheet) allowed(r *rule, amount exact.Number) exact.Number {
	if !r.limited {
		return amount
	}
	return exact.Max(exact.Min(amount, r.limit.Sub(s.Tallies[r.index].PointsToday)), exact.Number{})
}

// offer tells the pool's top-ups what another rule has offered, whether or not the pool could use it.
func (s *sheet) offer(from *rule, amount exact.Number) {
	if s.pools[from.pool].topUpWindow == 0 {
		return
	}
	for _, r := range s.rules {
		// With no count yet, the activity began at this very moment, and the period has not.
		if tally := &s.Tallies[r.index]; r.Pay == ruleset.TopUp && r.pool == from.pool && r != from && tally.Count > 0 {
			tally.Offered = tally.Offered.Add(amount)
		}
	}
}

// throughCarry gives the whole points that an amount brings, and keeps the fraction.
func (t *timeline) throughCarry(r *rule, amount exact.Number, room int64) int64 {
	// The excess is lost, but the fraction that other rules earned is not.
	if amount.Cmp(exact.Int(room)) >= 0 {
		return room
	}
	pool := &t.Pools[r.pool]
	total := pool.Carry.Add(amount)
	pool.Carry = total.Sub(total.Floor())
	return total.Whole()
}

func (s *sheet) credit(r *rule, points int64, paid payment) {
	if points == 0 {
		return
	}
	s.Pools[r.pool].heal(points, r.Heals)
	s.explain(r, points, paid)
	if r.source >= 0 {
		s.wound(r.source, Wound{Points: points}, Fact{Kind: "paid_for", Name: s.book.LabelOf(r.Pool)})
	}
}

// accrue pays a smooth rule for a time in which its rate cannot change.
func (t *timeline) accrue(r *rule, seconds gametime.Duration) {
	room := t.room(r)
	if room == 0 && !t.countsOffers(r.pool, t.now()-seconds) {
		return
	}
	amount := t.allowed(r, r.rate).Mul(seconds.Number())
	t.offer(r, amount)
	if room == 0 {
		return
	}
	usable := exact.Min(amount, exact.Int(room).Sub(t.Pools[r.pool].Carry))
	t.credit(r, t.throughCarry(r, amount, room), payment{amount: r.amount})
	t.useToday(r, usable)
}

func (s *sheet) useToday(r *rule, points exact.Number) {
	if !r.limited {
		return
	}
	tally := &s.Tallies[r.index]
	tally.PointsToday = tally.PointsToday.Add(points)
	if tally.PointsToday.Cmp(r.limit) >= 0 && s.room(r) > 0 {
		s.noteLimit(r)
	}
}

func (s *sheet) noteLimit(r *rule) {
	if s.ledger != nil {
		s.ledger.short(shortfall{Unpaid: s.limitReached(r)})
	}
}

// regenerate pays a rule at a round's end.
func (tt turnTaker) regenerate(r *rule) {
	room, amount := tt.room(r), r.amount
	if r.Amount == nil {
		amount = exact.Int(room)
	}
	amount = tt.allowed(r, amount)
	tt.offer(r, amount)
	points := min(amount.Whole(), room)
	tt.credit(r, points, payment{amount: r.amount})
	tt.useToday(r, exact.Int(points))
}

// payPeriods pays the periods that this second completed, top-ups last.
func (t *timeline) payPeriods() {
	paid := false
	for _, way := range [...]ruleset.Way{ruleset.Period, ruleset.TopUp} {
		for _, r := range t.rules {
			if r.Pay == way && t.Tallies[r.index].Count == r.per {
				t.payPeriod(r)
				paid = true
			}
		}
	}
	if !paid {
		return
	}
	for _, r := range t.rules {
		if tally := &t.Tallies[r.index]; tally.Count == r.per {
			tally.Count, tally.Offered = 0, exact.Number{}
		}
	}
	t.settle(happening{natural: true})
}

func (t *timeline) payPeriod(r *rule) {
	tally, room := &t.Tallies[r.index], t.room(r)
	if t.atLimit(r) {
		if room > 0 {
			t.noteLimit(r)
		}
		return
	}
	if room == 0 && t.pools[r.pool].topUpWindow == 0 {
		return
	}
	paid := t.periodPayment(r, room)
	amount := exact.Max(paid.amount.Sub(tally.Offered), exact.Number{})
	t.offer(r, amount)
	switch {
	case room == 0:
	case amount.Sign() > 0:
		if r.limited {
			tally.PaymentsToday++
			if r.LimitGap > 0 {
				tally.NotBefore = t.now() + r.LimitGap
			}
		}
		t.credit(r, t.throughCarry(r, amount, room), paid)
	case r.varies && r.Pay == ruleset.Period:
		t.ledger.cameToNothing(r, paid)
	}
}

// payment is one working-out of a rule's amount.
type payment struct {
	amount exact.Number
	// values is the formula with this payment's values, for a rule that varies.
	values string
	rolls  []dice.Roll
}

func (t *timeline) periodPayment(r *rule, room int64) payment {
	switch {
	case !r.varies:
		return payment{amount: r.amount}
	case r.Amount == nil:
		return payment{amount: exact.Int(room)}
	}
	var paid payment
	scope := t.values.scopeOf(&t.Pools[r.pool])
	roller := t.seed.Roller(string(t.ID), "rule "+r.ID, int64(t.now()))
	scope.Roll = func(amount dice.Amount) int64 {
		if t.loaded != nil {
			return t.loaded(amount)
		}
		paid.rolls = append(paid.rolls, roller.Roll(amount))
		return paid.rolls[len(paid.rolls)-1].Total
	}
	amount, err := boundedNumber(r.Amount, scope)
	if err != nil {
		fail(unplayable(t.Character, "rule "+r.ID, err))
	}
	paid.amount = exact.Max(amount, exact.Number{})
	if t.ledger != nil {
		paid.values = r.Amount.WithValues(scope)
	}
	return paid
}

// poolRate is what the smooth rules that are paying add to a pool's carry each second.
func (s *sheet) poolRate(pool int) (rate exact.Number) {
	for _, r := range s.rules {
		if r.pool == pool && r.Pay == ruleset.Smooth && r.runsIn(s.doing) && s.room(r) > 0 && !s.atLimit(r) {
			rate = rate.Add(r.rate)
		}
	}
	return rate
}

func (s *sheet) atLimit(r *rule) bool {
	return s.usedUpToday(r) || s.Tallies[r.index].NotBefore > s.now()
}

func (s *sheet) usedUpToday(r *rule) bool {
	tally := &s.Tallies[r.index]
	return r.limited && tally.PointsToday.Add(exact.Int(tally.PaymentsToday)).Cmp(r.limit) >= 0
}
