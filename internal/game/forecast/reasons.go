package forecast

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// whyNot says what keeps a pool from filling, in a life that has stopped bringing anything back.
func whyNot(start *engine.Character, l *life, pool string) string {
	c := l.Character()
	switch {
	case pool == "":
		return whyUnfit(start, l)
	case !c.State.Alive() && start.State.Alive():
		return "will be " + string(c.State) + " first"
	case !c.State.Alive():
		return "is " + string(c.State)
	case c.Bleeding() > 0:
		return fmt.Sprintf("is bleeding %d a round", c.Bleeding())
	}
	i := slices.IndexFunc(c.Pools, func(p engine.Pool) bool { return p.Name == pool })
	has := func(sort func(engine.Condition) bool) bool {
		return slices.ContainsFunc(c.Conditions, func(held engine.Condition) bool { return held.Name == pool && sort(held) })
	}
	switch {
	case i >= 0:
	case has(func(held engine.Condition) bool { return held.Untreated() }):
		return "waits for treatment"
	case has(isHealing):
		return "does not heal while the time is spent like this"
	case has(func(held engine.Condition) bool { return held.Sort == engine.Injured }):
		return "is there for good"
	case start.Pool(pool) == nil:
		return whyStillMarked(l, pool)
	default:
		return "will lose that pool"
	}
	standings := []engine.PoolStanding{l.Standing().Pools[i]}
	for _, stretch := range l.schedule().Parts {
		doing := l.Fork()
		doing.Do(stretch.Activity)
		standings = append(standings, doing.Standing().Pools[i])
	}
	// The rule that comes nearest to paying is the best reason.
	var obstacles []engine.Unpaid
	for _, standing := range standings {
		if len(standing.Prospects) > 0 {
			return whyUnpaid(l, standing.Prospects[0])
		}
		obstacles = append(obstacles, standing.Obstacles...)
	}
	if len(obstacles) == 0 {
		return "no rule brings any more back"
	}
	nearest := slices.IndexFunc(obstacles, func(u engine.Unpaid) bool { return u.Reason != engine.NoRule })
	return forGood(obstacles[max(nearest, 0)].Fact)
}

// whyStillMarked names the rest that would take a condition off, if one would.
func whyStillMarked(l *life, label string) string {
	book := l.state.Book
	takesOff := func(step *ruleset.Step) bool {
		mark := book.Condition(step.Condition)
		return step.Verb == ruleset.DoUnmark && mark != nil && mark.Label == label
	}
	// A rest that does so only for some, as for a ranger, is the reason only if none does for all.
	always := func(step *ruleset.Step) bool { return takesOff(step) && step.When == nil }
	for _, helps := range []func(*ruleset.Step) bool{always, takesOff} {
		for i, rest := range book.Rests {
			if slices.ContainsFunc(book.StepsAfter(rest), helps) {
				return forGood(l.Standing().Rests[i].Missing)
			}
		}
	}
	return "nothing takes it off by itself"
}

// forGood words an obstacle as the reason for a never, which cannot be that a rest is nearly done.
func forGood(obstacle engine.Fact) string {
	if obstacle.Kind == engine.KindRestUnderWay {
		return "no " + obstacle.Name + " helps while the time is spent like this"
	}
	return sentence.Say(obstacle)
}

// whyUnfit follows a character's name: "'s hits: no rule brings any more back".
func whyUnfit(start *engine.Character, l *life) string {
	book := l.state.Book
	name := cmp.Or(inTheWay(book, l.Trial), book.Damage.Pool)
	reason := whyNot(start, l, name)
	if !l.Character().State.Alive() || l.Character().Bleeding() > 0 {
		return " " + reason
	}
	return "'s " + book.LabelOf(name) + ": " + reason
}

// whyUnpaid is for a rule that runs and has room, and yet never pays.
func whyUnpaid(l *life, prospect engine.Prospect) string {
	for _, tally := range l.Character().Tallies {
		counts := func(part engine.Part) bool { return slices.Contains(tally.During, part.Activity) }
		longest := l.schedule().Longest(counts, func(part engine.Part) bool { return !counts(part) })
		if tally.Rule == prospect.Rule && longest < tally.Per {
			return fmt.Sprintf("recovery needs %s unbroken, and the routine gives only %s", tally.Per, longest)
		}
	}
	return sentence.Say(prospect.Fact) + " comes to nothing"
}
