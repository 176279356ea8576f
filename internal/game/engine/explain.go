package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// explain records a rule's payment.
func (s *sheet) explain(r *rule, points int64, paid payment) {
	cause := r.told
	if s.ledger != nil && (r.varies || r.toldFor != s.doing) {
		cause = s.describe(r, paid)
		r.told, r.toldFor = cause, s.doing
	}
	cause.Amount = points
	s.record(r.Pool, cause)
	s.ledger.paid(r)
}

func (s *sheet) describe(r *rule, paid payment) Cause {
	cause := Cause{Rule: r.ID, Formula: "all", Values: "all", Rolls: paid.rolls, Source: r.Source, Assumed: r.Assumed}
	amount := cause.Values
	if r.Amount != nil {
		cause.Formula, cause.Values = r.Amount.String(), paid.values
		if paid.values == "" {
			cause.Values = r.Amount.WithValues(s.values.scopeOf(&s.Pools[r.pool]))
		}
		amount = cause.Values + withRolls(paid.rolls)
		// A plain product is quicker to read than to have worked out.
		if strings.Contains(cause.Values, "(") && (!r.varies || paid.values != "") {
			amount += " = " + paid.amount.String()
		}
	}
	doing := s.book.Base(s.doing).Doing()
	if slices.Contains(r.During, s.doing) {
		doing = s.doing.Doing()
	}
	switch r.Pay {
	case ruleset.PerRound:
		cause.Text = "regenerates " + amount + " a round"
	case ruleset.Smooth:
		cause.Text = fmt.Sprintf("%s per %s %s", amount, phrase.Per(r.per), doing)
	case ruleset.TopUp:
		cause.Text = fmt.Sprintf("topped up to %s for %s %s", amount, r.per, doing)
	default:
		cause.Text = fmt.Sprintf("%s for each unbroken %s %s", amount, phrase.Per(r.per), doing)
	}
	return cause
}

// change is the ledger as it is reported; it is false if there is nothing to tell.
func (s *sheet) change() (Change, bool) {
	l, before := s.ledger, s.ledger.before
	change := Change{ID: s.ID, Name: s.Name, Added: before == nil, Events: l.events, Rolls: l.rolls}
	if before == nil {
		before = &Character{State: OK, Activity: ruleset.Active}
	}
	change.State = shift(before.State, s.State)
	if s.State.Alive() {
		change.Activity = shift(before.Activity, s.Activity)
	}
	if before.Pursuit != "" && s.Pursuit == "" && change.Activity == nil && s.State == OK {
		change.Events = append(change.Events, Event{s.now(), "is " + s.Activity.Doing() + " now"})
	}
	change.setPenalty(l.penaltyBefore, s.penaltyFigures())
	change.Suffered = sufferedSince(before, s.Character)
	// Over days, a rest that brought nothing is no news.
	if len(l.causes) > 0 || s.now()-l.began <= gametime.Day {
		for _, rest := range l.rests {
			after := slices.IndexFunc(change.Events, func(e Event) bool { return e.At >= rest.last })
			if after < 0 {
				after = len(change.Events)
			}
			change.Events = slices.Insert(change.Events, after, Event{rest.last, "finishes a " + rest.label})
		}
	}
	if l.camping {
		change.Night = &l.night
	}
	for i := range s.Pools {
		pool := &s.Pools[i]
		moved := PoolChange{Pool: pool.Name, To: pool.Current(), MaxTo: pool.Max, Causes: []Cause{}}
		old := before.Pool(pool.Name)
		if old != nil {
			moved.From, moved.MaxFrom = old.Current(), old.Max
		}
		for _, cause := range l.causes {
			if cause.pool == pool.Name {
				moved.Causes = append(moved.Causes, cause.Cause)
			}
		}
		if len(moved.Causes) > 0 || old == nil {
			change.Pools = append(change.Pools, moved)
		}
		change.Unpaid = append(change.Unpaid, s.unpaidOf(pool)...)
	}
	quiet := len(change.Pools)+len(change.Unpaid)+len(change.Events)+len(change.Rolls) == 0 &&
		change.State == nil && change.Activity == nil && change.Penalty == nil && change.ActionPenalty == nil && change.Night == nil
	return change, !quiet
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

func (s *sheet) unpaidOf(pool *Pool) []Unpaid {
	if pool.Taken() == 0 {
		return nil
	}
	l := s.ledger
	broken := slices.ContainsFunc(l.unpaid, func(u shortfall) bool { return u.Pool == pool.Name && u.Reason == Broken })
	lead := "no "
	if l.gained(pool.Name) {
		lead = "no more "
	}
	var unpaid []Unpaid
	for _, short := range l.unpaid {
		if short.Pool != pool.Name || (broken && (short.Reason == NotYet || short.Reason == NoRule)) {
			continue
		}
		label := s.book.Pool(pool.Name).Label
		switch short.Reason {
		case NotYet:
			label += " yet"
		case NoRule:
			label += " back"
		}
		short.Text = lead + label + ": " + short.Text
		unpaid = append(unpaid, short.Unpaid)
	}
	return unpaid
}
