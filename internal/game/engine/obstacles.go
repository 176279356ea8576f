package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// noteObstacles tells the ledger, once time has passed, what stands between each
// pool and its maximum. In a fight only regeneration is worth mentioning.
func (in inspector) noteObstacles(inRounds bool) {
	if in.ledger == nil {
		return
	}
	for i := range in.Pools {
		gained := in.ledger.gained(in.Pools[i].Name)
		for _, obstacle := range in.obstacles(i) {
			regeneration := in.regenerating(obstacle)
			// A point that came from elsewhere does not make up for a rest that fell short.
			unfinished := obstacle.Kind == KindRestUnderWay && in.ledger.restIndex(obstacle.Name) < 0
			idle := obstacle.Reason == NoRule || (obstacle.Reason == NotYet && !unfinished)
			// A counter says on every card when it comes back.
			if (inRounds && !regeneration) || in.Pools[i].Back != "" || (idle && gained) || (!in.State.Alive() && obstacle.Rule == "") {
				continue
			}
			in.ledger.short(shortfall{Unpaid: obstacle})
		}
	}
}

// obstacles gives the reasons that a pool is not filling just now.
func (in inspector) obstacles(i int) []Unpaid {
	pool := &in.Pools[i]
	if pool.Taken() == 0 {
		return nil
	}
	if pool.Back != "" {
		return []Unpaid{{Pool: pool.Name, Reason: NoRule, Fact: pool.comesBack(in.book)}}
	}
	if in.onlyHealHelps(i) {
		return []Unpaid{{Pool: pool.Name, Reason: WrongKind, Fact: Fact{Kind: "only_healing", Parts: woundsOf(pool)}}}
	}
	running := lists.Filter(in.rules, func(r *rule) bool {
		// A command that ends in the night tells how far the sleep had got.
		paused := in.ledger != nil && in.Tallies[r.index].Count > 0 && r.runsIn(in.Paused)
		return r.pool == i && (paused || r.runsIn(in.doing))
	})
	if len(running) == 0 {
		if awaited, is := in.awaitsRest(i); is {
			return []Unpaid{awaited}
		}
		return []Unpaid{in.noRule(i)}
	}
	var obstacles []Unpaid
	var waiting *Unpaid
	for _, r := range running {
		switch {
		case pool.curable(r.Heals) == 0:
			obstacles = append(obstacles, in.wrongKind(r))
		case in.reach(r) == 0:
			obstacles = append(obstacles, r.unpaid(AtCeiling, Fact{Kind: "at_ceiling", Activity: in.doing, N: r.ceiling}))
		case in.room(r) == 0:
			obstacles = append(obstacles, r.unpaid(SourceEmpty, Fact{Kind: "source_empty", Name: in.book.LabelOf(r.From)}))
		case !r.canPay():
			obstacles = append(obstacles, r.unpaid(CameToNought, Fact{Kind: "comes_to_nothing"}))
		case in.nextPaymentBarred(r):
			obstacles = append(obstacles, in.limitReached(r))
		case waiting == nil:
			waiting = new(r.unpaid(NotYet, in.progress(r)))
		}
	}
	if waiting == nil {
		return obstacles
	}
	// While one rule is paying, only regeneration's failure is news.
	return append(slices.DeleteFunc(obstacles, func(u Unpaid) bool { return !in.regenerating(u) }), *waiting)
}

func (in inspector) regenerating(u Unpaid) bool {
	rule := in.book.Rule(u.Rule)
	return rule != nil && rule.Pay == ruleset.PerRound
}

func healsPool(step *ruleset.Step, pool string) bool {
	return step.Verb == ruleset.DoHeal && slices.Contains(step.Pools, pool)
}

// awaitsRest names the rest that is nearest to bringing a pool something back.
func (in inspector) awaitsRest(pool int) (Unpaid, bool) {
	name, m, nearest := in.Pools[pool].Name, in.present(), -1
	for i, rest := range in.book.Rests {
		heals := func(step *ruleset.Step) bool {
			return healsPool(step, name) && (in.book.Rolls(step.When) || in.holds(rest.Label, step.When, m))
		}
		if in.State.Alive() && slices.ContainsFunc(in.book.StepsAfter(rest), heals) &&
			(nearest < 0 || in.remoteness(i) < in.remoteness(nearest)) {
			nearest = i
		}
	}
	if nearest < 0 {
		return Unpaid{}, false
	}
	return Unpaid{Pool: name, Rule: "rest." + in.book.Rests[nearest].ID, Reason: NotYet, Fact: in.restStanding(nearest).Missing}, true
}

// remoteness ranks a rest: one that runs now, one that the character could take up, one that its requirements bar,
// and last one that is only for another state, such as being unconscious.
func (in inspector) remoteness(i int) int {
	rest, m := in.book.Rests[i], in.present()
	runs := slices.Contains(rest.Runs, in.doing)
	chosen := func(a ruleset.Activity) bool {
		return a != ruleset.Unconscious && a != ruleset.Dying && a != ruleset.Dead
	}
	switch {
	case !runs && (in.State != OK || !slices.ContainsFunc(rest.Runs, chosen)):
		return 3
	case !in.holds(rest.Label, rest.When, m) || (in.Rests[i].Count == 0 && !in.holds(rest.Label, rest.BeginsWhen, m)):
		return 2
	case !runs:
		return 1
	}
	return 0
}

// ruledOutOfRest says when a rest would bring a pool something back, if one ever does.
func (in inspector) ruledOutOfRest(pool int) Fact {
	for _, rest := range in.book.Rests {
		for _, step := range in.book.StepsAfter(rest) {
			if step.When != nil && healsPool(step, in.Pools[pool].Name) {
				return Fact{Kind: "rest_only_when", Name: rest.Label, Other: in.book.Requirement(step.When)}
			}
		}
	}
	return Fact{Kind: "no_rule"}
}

// nextPaymentBarred is atLimit, but looks past a gap that will be over when the period under way is complete.
func (in inspector) nextPaymentBarred(r *rule) bool {
	tally := &in.Tallies[r.index]
	return in.usedUpToday(r) || tally.NotBefore > in.now()+r.per-tally.Count
}

func (s *sheet) limitReached(r *rule) Unpaid {
	if !s.usedUpToday(r) {
		since := s.now() - (s.Tallies[r.index].NotBefore - r.LimitGap)
		return r.unpaid(DailyLimit, Fact{Kind: "too_soon", Time: since, Total: r.LimitGap})
	}
	if r.Pay.Counts() {
		return r.unpaid(DailyLimit, Fact{Kind: "payment_limit", N: r.limit.Whole()})
	}
	return r.unpaid(DailyLimit, Fact{Kind: "point_limit", Value: r.limit})
}

func (in inspector) noRule(i int) Unpaid {
	choices := []ruleset.Activity{ruleset.Active, ruleset.Rest, ruleset.Meditate, ruleset.Sleep}
	helpful := lists.Filter(choices, func(a ruleset.Activity) bool {
		return slices.ContainsFunc(in.rules, func(r *rule) bool { return r.pool == i && r.runsIn(a) })
	})
	ruledOut := slices.IndexFunc(in.book.Recovery, func(r *ruleset.Rule) bool {
		holds, _ := r.When.Holds(in.values.scopeOf(&in.Pools[i]))
		return r.Pool == in.Pools[i].Name && !holds && in.book.MayHold(r.When)
	})
	why := Fact{Kind: "only_while", Activities: helpful}
	switch {
	case in.State != OK, slices.Contains(helpful, in.book.Base(in.doing)):
		why = Fact{Kind: "not_while", Activity: in.doing}
	case len(helpful) == 0 && ruledOut >= 0:
		why = Fact{Kind: "only_when", Other: in.book.Requirement(in.book.Recovery[ruledOut].When)}
	case len(helpful) == 0:
		why = in.ruledOutOfRest(i)
	case in.schedule.has(ruleset.Watch) && !in.schedule.has(ruleset.Sleep) && slices.Contains(helpful, ruleset.Sleep):
		why.Kind = "no_sleep_on_watch"
	case ruledOut >= 0 && slices.Contains(in.book.Recovery[ruledOut].Runs, in.doing):
		why.Other = in.book.Requirement(in.book.Recovery[ruledOut].When)
	}
	return Unpaid{Pool: in.Pools[i].Name, Reason: NoRule, Fact: why}
}

// onlyHealHelps reports whether the pool has rules, and none of them heals any of its wounds.
func (in inspector) onlyHealHelps(i int) bool {
	own := lists.Filter(in.rules, func(r *rule) bool { return r.pool == i })
	if len(own) == 0 || slices.ContainsFunc(own, func(r *rule) bool { return in.Pools[i].curable(r.Heals) > 0 }) {
		return false
	}
	_, restHelps := in.awaitsRest(i)
	return !restHelps
}

func (in inspector) wrongKind(r *rule) Unpaid {
	why := Fact{Kind: "does_not_heal", Activity: in.doing, Parts: woundsOf(&in.Pools[r.pool])}
	if r.Pay == ruleset.PerRound {
		why.Kind = "cannot_regenerate"
	}
	return r.unpaid(WrongKind, why)
}

func (r *rule) unpaid(reason Reason, why Fact) Unpaid {
	return Unpaid{Pool: r.Pool, Rule: r.ID, Reason: reason, Fact: why}
}

func woundsOf(pool *Pool) []Fact {
	return lists.Map(pool.Wounds, func(wound Wound) Fact { return Fact{Kind: "wound", Name: wound.Label(), N: wound.Points} })
}

// progress says how far a rule has got towards its next payment.
func (in inspector) progress(r *rule) Fact {
	switch {
	case r.Pay.Counts():
		return Fact{Kind: "period_under_way", Time: in.Tallies[r.index].Count, Total: r.per}
	case r.Pay == ruleset.PerRound:
		return Fact{Kind: "at_round_end"}
	}
	return Fact{Kind: "next_point", Time: in.untilNextPoint(r)}
}
