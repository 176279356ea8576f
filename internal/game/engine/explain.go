package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// explain records a rule's payment.
func (s *sheet) explain(r *rule, points int64, paid payment) {
	var cause Cause
	if s.ledger != nil {
		if r.told == nil {
			r.told = new(Cause)
		}
		if r.varies || r.toldFor != s.doing {
			*r.told, r.toldFor = s.describe(r, paid), s.doing
		}
		cause = *r.told
	}
	cause.Amount = points
	s.record(r.Pool, cause)
	s.ledger.paid(r)
}

var paymentKinds = map[ruleset.Way]Kind{
	ruleset.PerRound: "per_round", ruleset.Smooth: "smooth", ruleset.TopUp: "top_up", ruleset.Period: "per_period",
}

func (s *sheet) describe(r *rule, paid payment) Cause {
	cause := Cause{Rule: r.ID, Formula: "all", Values: "all", Source: r.Source, Assumed: r.Assumed}
	if r.Amount != nil {
		cause.Formula, cause.Values = r.Amount.String(), paid.values
		if paid.values == "" {
			cause.Values = r.Amount.WithValues(s.values.scopeOf(&s.Pools[r.pool]))
		}
	}
	cause.Fact = Fact{Kind: paymentKinds[r.Pay], Other: cause.Values, Rolls: paid.rolls, Time: r.per, Activity: s.book.Base(s.doing)}
	if slices.Contains(r.During, s.doing) {
		cause.Activity = s.doing
	}
	cause.Value = paid.amount
	return cause
}

// change is the ledger as it is reported; it is false if there is nothing to tell.
func (in inspector) change() (Change, bool) {
	l, before := in.ledger, in.ledger.before
	change := Change{ID: in.ID, Name: in.Name, Added: before == nil, Events: l.events, Rolls: l.rolls}
	if before == nil {
		before = &Character{State: OK, Activity: ruleset.Active}
	}
	change.State = shift(before.State, in.State)
	if in.State.Alive() {
		change.Activity = shift(before.Activity, in.Activity)
	}
	if before.Pursuit != "" && in.Pursuit == "" && change.Activity == nil && in.State == OK {
		change.Events = append(change.Events, Event{in.now(), Fact{Kind: "doing_now", Activity: in.Activity}})
	}
	change.setPenalty(l.penaltyBefore, in.penaltyFigures())
	change.Suffered = sufferedSince(before, in.Character)
	// Over days, a rest that brought nothing is no news.
	if len(l.causes) > 0 || in.now()-l.began <= gametime.Day {
		change.Events = slices.Grow(change.Events, len(l.rests))
		for _, rest := range l.rests {
			after := slices.IndexFunc(change.Events, func(e Event) bool { return e.At >= rest.last })
			if after < 0 {
				after = len(change.Events)
			}
			change.Events = slices.Insert(change.Events, after, rest.event())
		}
	}
	if l.camping {
		change.Night = &l.night
	}
	change.Pools = slices.Grow(change.Pools, min(len(l.causes), len(in.Pools)))
	// A pool that has gone is told of as it went, since a blow may have emptied it first.
	pools := slices.Clip(in.Pools)
	for _, old := range before.Pools {
		if in.Pool(old.Name) == nil && old.Written(in.book).Optional {
			pools = append(pools, Pool{Name: old.Name})
		}
	}
	for i := range pools {
		pool := &pools[i]
		moved := PoolChange{Pool: pool.Name, Label: pool.Written(in.book).Label, To: pool.Current(), MaxTo: pool.Max,
			Causes: l.causesOf(pool.Name)}
		old := before.Pool(pool.Name)
		if old != nil {
			moved.From, moved.MaxFrom = old.Current(), old.Max
		}
		if len(moved.Causes) > 0 || old == nil {
			change.Pools = append(change.Pools, moved)
		}
		if i < len(in.Pools) {
			change.Unpaid = append(change.Unpaid, in.unpaidOf(pool)...)
		}
	}
	quiet := len(change.Pools)+len(change.Unpaid)+len(change.Events)+len(change.Rolls) == 0 &&
		change.State == nil && change.Activity == nil && change.Penalty == nil && change.ActionPenalty == nil && change.Night == nil
	return change, !quiet
}

func (l *ledger) causesOf(pool string) []Cause {
	causes := []Cause{}
	for _, cause := range l.causes {
		switch {
		case cause.pool != pool:
		case len(causes) == 0:
			causes = cause.alone[:]
		default:
			causes = append(causes, *cause.Cause)
		}
	}
	return causes
}

func sufferedSince(before, now *Character) (sorts []Sort) {
	if len(now.Conditions) == 0 {
		return nil
	}
	if now.Bleeding() > before.Bleeding() {
		sorts = append(sorts, Bleeding)
	}
	if now.StunnedFor() > before.StunnedFor() {
		sorts = append(sorts, Stunned)
	}
	for _, sort := range []Sort{Injured, Maimed} {
		if len(now.NamesOf(sort)) > len(before.NamesOf(sort)) {
			sorts = append(sorts, sort)
		}
	}
	return sorts
}

func (in inspector) unpaidOf(pool *Pool) []Unpaid {
	if pool.Taken() == 0 {
		return nil
	}
	l := in.ledger
	broken := slices.ContainsFunc(l.unpaid, func(u shortfall) bool { return u.Pool == pool.Name && u.Reason == Broken })
	var unpaid []Unpaid
	for _, short := range l.unpaid {
		if short.Pool != pool.Name || (broken && (short.Reason == NotYet || short.Reason == NoRule)) {
			continue
		}
		short.Label, short.Partly = in.book.LabelOf(pool.Name), l.gained(pool.Name)
		// One bad roll among good ones is no reason that healing has stopped.
		if !short.Partly || short.Kind != "came_to_nothing" {
			unpaid = append(unpaid, short.Unpaid)
		}
	}
	return unpaid
}
