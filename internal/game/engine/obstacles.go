package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// noteObstacles tells the ledger, once time has passed, what stands between each
// pool and its maximum. In a fight only regeneration is worth mentioning.
func (s *sheet) noteObstacles(inRounds bool) {
	for i := range s.Pools {
		gained := s.ledger.gained(s.Pools[i].Name)
		for _, obstacle := range s.obstacles(i) {
			regeneration := s.regenerating(obstacle)
			idle := obstacle.Reason == NoRule || obstacle.Reason == NotYet
			if (inRounds && !regeneration) || (idle && gained) || (!s.State.Alive() && obstacle.Rule == "") {
				continue
			}
			s.ledger.short(shortfall{Unpaid: obstacle})
		}
	}
}

// obstacles gives the reasons, without a lead, that a pool is not filling just now.
func (s *sheet) obstacles(i int) []Unpaid {
	pool := &s.Pools[i]
	if pool.Taken() == 0 {
		return nil
	}
	if s.onlyHealHelps(i) {
		return []Unpaid{{Pool: pool.Name, Reason: WrongKind, Text: woundsOf(pool) + " goes only with heal"}}
	}
	running := slices.DeleteFunc(slices.Clone(s.rules), func(r *rule) bool { return r.pool != i || !r.runsIn(s.doing) })
	if len(running) == 0 {
		if awaited, is := s.awaitsRest(i); is {
			return []Unpaid{awaited}
		}
		return []Unpaid{s.noRule(i)}
	}
	var obstacles []Unpaid
	var waiting *Unpaid
	for _, r := range running {
		switch {
		case pool.curable(r.Heals) == 0:
			obstacles = append(obstacles, s.wrongKind(r))
		case s.reach(r) == 0:
			text := fmt.Sprintf("while %s, recovery stops at %d", s.doing.Doing(), r.ceiling)
			obstacles = append(obstacles, Unpaid{r.Pool, r.ID, AtCeiling, text})
		case s.room(r) == 0:
			obstacles = append(obstacles, Unpaid{r.Pool, r.ID, SourceEmpty, "no " + s.book.Pool(r.From).Label + " left to pay with"})
		case !r.canPay():
			obstacles = append(obstacles, Unpaid{r.Pool, r.ID, CameToNought, s.describe(r, payment{}).Text + " comes to nothing"})
		case s.nextPaymentBarred(r):
			obstacles = append(obstacles, s.limitReached(r))
		case waiting == nil:
			waiting = &Unpaid{r.Pool, r.ID, NotYet, s.progress(r)}
		}
	}
	if waiting == nil {
		return obstacles
	}
	// While one rule is paying, only regeneration's failure is news.
	return append(slices.DeleteFunc(obstacles, func(u Unpaid) bool { return !s.regenerating(u) }), *waiting)
}

func (s *sheet) regenerating(u Unpaid) bool {
	rule := s.book.Rule(u.Rule)
	return rule != nil && rule.Pay == ruleset.PerRound
}

func healsPool(step *ruleset.Step, pool string) bool {
	return step.Verb == ruleset.DoHeal && slices.Contains(step.Pools, pool)
}

// awaitsRest names the first rest that would bring a pool something back.
func (s *sheet) awaitsRest(pool int) (Unpaid, bool) {
	name, m := s.Pools[pool].Name, s.present()
	for i, rest := range s.book.Rests {
		heals := func(step *ruleset.Step) bool {
			return healsPool(step, name) && (s.book.Rolls(step.When) || s.holds(rest.Label, step.When, m))
		}
		if s.State.Alive() && slices.ContainsFunc(s.book.StepsAfter(rest), heals) {
			return Unpaid{name, "rest." + rest.ID, NotYet, fmt.Sprintf("it takes a %s (%s)", rest.Label, s.restStanding(i).Missing)}, true
		}
	}
	return Unpaid{}, false
}

// ruledOutOfRest says when a rest would bring a pool something back, if one ever does.
func (s *sheet) ruledOutOfRest(pool int) string {
	for _, rest := range s.book.Rests {
		for _, step := range s.book.StepsAfter(rest) {
			if step.When != nil && healsPool(step, s.Pools[pool].Name) {
				return fmt.Sprintf("a %s gives any back only when %s", rest.Label, step.When)
			}
		}
	}
	return ""
}

func (s *sheet) atLimit(r *rule) bool {
	return s.usedUpToday(r) || s.Tallies[r.index].NotBefore > s.now()
}

func (s *sheet) usedUpToday(r *rule) bool {
	tally := &s.Tallies[r.index]
	return r.limited && tally.PointsToday.Add(exact.Int(tally.PaymentsToday)).Cmp(r.limit) >= 0
}

// nextPaymentBarred is atLimit, but looks past a gap that will be over when the period under way is complete.
func (s *sheet) nextPaymentBarred(r *rule) bool {
	tally := &s.Tallies[r.index]
	return s.usedUpToday(r) || tally.NotBefore > s.now()+r.per-tally.Count
}

func (s *sheet) limitReached(r *rule) Unpaid {
	if !s.usedUpToday(r) {
		since := s.now() - (s.Tallies[r.index].NotBefore - r.LimitGap)
		return Unpaid{r.Pool, r.ID, DailyLimit, fmt.Sprintf("the last came %s before, and they must be %s apart", since, r.LimitGap)}
	}
	limit := r.limit.String() + " a day"
	if r.Pay.Counts() {
		limit = phrase.Count(r.limit.Whole(), "payment") + " a day"
	}
	return Unpaid{r.Pool, r.ID, DailyLimit, "the limit of " + limit + " was reached"}
}

func (s *sheet) noRule(i int) Unpaid {
	var helpful []string
	for _, activity := range []ruleset.Activity{ruleset.Active, ruleset.Rest, ruleset.Meditate, ruleset.Sleep} {
		if slices.ContainsFunc(s.rules, func(r *rule) bool { return r.pool == i && r.runsIn(activity) }) {
			helpful = append(helpful, activity.Doing())
		}
	}
	ruledOut := slices.IndexFunc(s.book.Recovery, func(r *ruleset.Rule) bool {
		holds, _ := r.When.Holds(s.values.scopeOf(&s.Pools[i]))
		return r.Pool == s.Pools[i].Name && !holds && s.book.MayHold(r.When)
	})
	text := "recovery runs only while " + phrase.Join(helpful, "or")
	switch {
	case s.State != OK:
		text = "there is no recovery while " + string(s.State)
	case len(helpful) == 0 && ruledOut >= 0:
		rule := s.book.Recovery[ruledOut]
		text = fmt.Sprintf("the rule %s is only for when %s", rule.ID, rule.When)
	case len(helpful) == 0:
		text = cmp.Or(s.ruledOutOfRest(i), "no rule gives any back")
	case slices.Contains(helpful, s.book.Base(s.doing).Doing()):
		text = "there is no recovery while " + s.doing.Doing()
	case s.sleepless && slices.Contains(helpful, ruleset.Sleep.Doing()):
		text = "the watch leaves no time for sleep, and " + text
	case ruledOut >= 0 && slices.Contains(s.book.Recovery[ruledOut].Runs, s.doing):
		text += fmt.Sprintf(", unless %s", s.book.Recovery[ruledOut].When)
	}
	return Unpaid{Pool: s.Pools[i].Name, Reason: NoRule, Text: text}
}

// onlyHealHelps reports whether the pool has rules, and none of them heals any of its wounds.
func (s *sheet) onlyHealHelps(i int) bool {
	hasRules := false
	for _, r := range s.rules {
		if r.pool == i && s.Pools[i].curable(r.Heals) > 0 {
			return false
		}
		hasRules = hasRules || r.pool == i
	}
	_, restHelps := s.awaitsRest(i)
	return hasRules && !restHelps
}

func (s *sheet) wrongKind(r *rule) Unpaid {
	text := " does not heal while " + s.doing.Doing()
	if r.Pay == ruleset.PerRound {
		text = " cannot regenerate"
	}
	return Unpaid{r.Pool, r.ID, WrongKind, woundsOf(&s.Pools[r.pool]) + text}
}

// woundsOf reads "the 8 fire and 2 ordinary damage".
func woundsOf(pool *Pool) string {
	return "the " + phrase.Join(names(pool.Wounds, func(wound Wound) string {
		return fmt.Sprintf("%d %s", wound.Points, cmp.Or(wound.Label(), "ordinary"))
	}), "and") + " damage"
}

// progress says how far a rule has got towards its next payment.
func (s *sheet) progress(r *rule) string {
	switch {
	case r.Pay.Counts():
		return partOf(s.Tallies[r.index].Count, r.per) + " needed so far"
	case r.Pay == ruleset.PerRound:
		return "regeneration comes at the round's end"
	}
	return "the next point is " + s.untilNextPoint(r).String() + " away"
}
