package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// ledger gathers one character's explanations during an action, folding
// repeats together so that a year reads as briefly as a night. A nil one gathers nothing.
type ledger struct {
	// before is nil for a newcomer.
	before        *Character
	penaltyBefore PenaltyFigures
	began         gametime.Duration

	causes []poolCause
	unpaid []shortfall
	events []Event
	rolls  []dice.Roll
	// lastState is the latest change of state, and rests are those completed.
	lastState Event
	rests     []finishedRest

	// camping asks for night in the change.
	camping bool
	night   NightSummary
	stretch gametime.Duration
	// brief is for a series, whose notes count the uses of each action. Only those with a check are still told one by one.
	brief bool
}

type poolCause struct {
	pool string
	*Cause
	// alone is a list of just that cause. Most pools have no other, and a cause is large to copy.
	alone *[1]Cause
}

// shortfall is an Unpaid that a nearer miss may yet replace.
type shortfall struct {
	Unpaid
	// nearness is the share of a broken period that was completed.
	nearness exact.Number
}

const (
	mostEvents = 40
	mostUses   = 5
	mostCauses = 100
	mostRolls  = 100
)

func (l *ledger) record(pool string, cause Cause) {
	if l == nil || cause.Amount == 0 {
		return
	}
	if len(l.causes) >= mostCauses && cause.Rule != "" {
		cause.Fact, cause.Values = Fact{Kind: "later_payments"}, ""
	}
	for _, old := range l.causes {
		switch {
		case old.Rule != cause.Rule || old.pool != pool:
		case len(cause.Rolls) == 0 && old.Equal(&cause.Fact):
			old.Amount += cause.Amount
			return
		case len(cause.Rolls) > 0 && old.Kind == cause.Kind && old.Other == cause.Other && old.Activity == cause.Activity &&
			(cause.Kind == paymentKinds[ruleset.Period] || (l.brief && cause.Kind == KindNamed && old.Name == cause.Name)):
			// Payments that differ only in their dice are one cause, and in a series so are the castings of one spell.
			if old.Amount, old.Value = old.Amount+cause.Amount, (exact.Number{}); old.Kind == KindNamed {
				old.N = max(old.N, 1) + 1
			}
			if len(old.Rolls) < mostRolls {
				old.Rolls = slices.Concat(old.Rolls, cause.Rolls)
			}
			return
		}
	}
	alone := &[1]Cause{cause}
	l.causes = append(l.causes, poolCause{pool, &alone[0], alone})
}

func (l *ledger) event(at gametime.Duration, fact Fact) {
	switch {
	case l == nil:
	case l.brief && (fact.Kind == kindHealingUnused || (isUse(fact) && !slices.ContainsFunc(fact.Parts, isCheck))):
	case l.brief && fact.Kind == kindDoses:
		l.forget(fact.Kind, fact.Name)
		l.events = append(l.events, Event{at, fact})
	case isUse(fact) && l.foldsUse(at, fact):
	case len(l.events) < mostEvents:
		l.events = append(l.events, Event{at, fact})
	default:
		// One who bleeds and regenerates can drop and rise every round; the last word is what counts.
		l.events[mostEvents-2].Fact = Fact{Kind: KindAndSoOn}
		l.events[mostEvents-1] = Event{at, fact}
	}
}

const (
	kindHealingUnused Kind = "healing_unused"
	kindDoses         Kind = "doses"
	kindCheck         Kind = "check"
)

// repeats has, for each kind that tells of an action, the kind that counts further uses of it.
var repeats = map[Kind]Kind{KindUses: "uses_again", KindRolls: "rolls_again"}

func isUse(fact Fact) bool { return fact.Kind == KindUses || fact.Kind == KindRolls }

func isCheck(part Fact) bool { return part.Kind == kindCheck }

// once is event, unless the same has been told already.
func (l *ledger) once(at gametime.Duration, fact Fact) {
	if !slices.ContainsFunc(l.events, func(e Event) bool { return e.Equal(&fact) }) {
		l.event(at, fact)
	}
}

// latest is event, in place of an earlier one of the same kind and name.
func (l *ledger) latest(at gametime.Duration, fact Fact) {
	l.forget(fact.Kind, fact.Name)
	l.event(at, fact)
}

func (l *ledger) forget(kind Kind, name string) {
	if l != nil {
		l.events = slices.DeleteFunc(l.events, func(e Event) bool { return e.Kind == kind && e.Name == name })
	}
}

func (l *ledger) eventBytes() (bytes int) {
	for _, event := range l.events {
		bytes += len(event.Text)
	}
	return bytes
}

// foldsUse counts the uses of one action after the first few, such as a recovery roll on each day of a long rest.
// It keeps one count for each result of the action's check, and reports whether it counted this use.
func (l *ledger) foldsUse(at gametime.Duration, use Fact) bool {
	count := Fact{Kind: repeats[use.Kind], Name: use.Name, Other: use.Other}
	count.Parts = lists.Filter(use.Parts, func(part Fact) bool { return part.Kind == KindCheckResult })
	told := 0
	for i, old := range l.events {
		if count.N = old.N; old.Equal(&count) {
			count.N++
			l.events = append(slices.Delete(l.events, i, i+1), Event{at, count})
			return true
		}
		if old.Kind == use.Kind && old.Name == use.Name && old.Other == use.Other {
			told++
		}
	}
	if told < mostUses {
		return false
	}
	count.N = 1
	l.event(at, count)
	return true
}

// stateKinds tell of entering each state. Their State is the one that was left.
var stateKinds = map[Vitality]Kind{OK: "wakes", Unconscious: "unconscious", Dying: "dying", Dead: "dies", Destroyed: "destroyed"}

// stateChanged tells of a change of state. One that a trigger makes at once takes the place of the one before it.
func (l *ledger) stateChanged(at gametime.Duration, from, to Vitality, sleepsOn, triggered bool) {
	if l == nil {
		return
	}
	if last := len(l.events) - 1; triggered && last >= 0 && l.lastState.At == at && l.events[last].Equal(&l.lastState.Fact) {
		l.events, from = l.events[:last], l.lastState.State
		if from == to {
			return
		}
	}
	l.lastState = Event{at, Fact{Kind: stateKinds[to], State: from}}
	if sleepsOn {
		l.lastState.Kind = "sleeps_on"
	} else if last := len(l.events) - 1; last >= 0 && l.events[last].At == at && l.lastState.absorb(l.events[last].Fact, to) {
		l.events = l.events[:last]
	}
	l.event(at, l.lastState.Fact)
}

// absorb makes one event of a change of state and the condition that has just brought it about. It reports whether it did.
func (e *Event) absorb(condition Fact, to Vitality) bool {
	wakes, sameWord := to == OK && e.State == Unconscious, condition.Name == string(Unconscious)
	switch {
	case sameWord && to == Unconscious && e.State == OK && condition.Kind == "marked" && condition.Of == 0:
		e.Parts = condition.Parts
	case sameWord && wakes && (condition.Kind == endKinds[Marked] || condition.Kind == "unmarked"):
	case wakes && condition.Kind == endKinds[Marked]:
		// Told alone, "is no longer stable" would read as a turn for the worse.
		e.Name = condition.Name
	default:
		return false
	}
	return true
}

// finishedRest is much smaller than the Event that it becomes, and a long sleep makes many.
type finishedRest struct {
	label   string
	last    gametime.Duration
	several bool
}

func (r finishedRest) event() Event {
	if r.several {
		return Event{r.last, Fact{Kind: "rests_finished", Name: r.label}}
	}
	return Event{r.last, Fact{Kind: KindRestFinished, Name: r.label}}
}

// finished keeps the last time for each rest, and whether there were others.
func (l *ledger) finished(rest *ruleset.Stretch, at gametime.Duration) {
	if l == nil {
		return
	}
	i := l.restIndex(rest.Label)
	if i >= 0 {
		l.rests = slices.Delete(l.rests, i, i+1)
	}
	l.rests = append(l.rests, finishedRest{rest.Label, at, i >= 0})
}

func (l *ledger) restIndex(label string) int {
	return slices.IndexFunc(l.rests, func(rest finishedRest) bool { return rest.label == label })
}

// repeatRests moves on the rests that were finished since some moment, over a time that repeats what followed it.
func (l *ledger) repeatRests(since, skipped gametime.Duration) {
	if l == nil {
		return
	}
	for i := range l.rests {
		if l.rests[i].last > since && skipped > 0 {
			l.rests[i].last, l.rests[i].several = l.rests[i].last+skipped, true
		}
	}
}

// amounts is what the causes have come to so far, for repeat.
func (l *ledger) amounts() []int64 {
	if l == nil {
		return nil
	}
	return lists.Map(l.causes, func(cause poolCause) int64 { return cause.Amount })
}

// repeat counts what has been recorded since some amounts so many more times.
func (l *ledger) repeat(since []int64, times int64) {
	if l == nil {
		return
	}
	for i, cause := range l.causes {
		added := cause.Amount
		if i < len(since) {
			added -= since[i]
		}
		cause.Amount += added * times
	}
}

func (l *ledger) rolled(roll dice.Roll) {
	if l != nil && len(l.rolls) < mostRolls {
		l.rolls = append(l.rolls, roll)
	}
}

func (l *ledger) spent(book *ruleset.Book, activity ruleset.Activity, time gametime.Duration) {
	if l == nil || !l.camping {
		return
	}
	switch {
	case book.Base(activity) == ruleset.Sleep:
		l.night.Slept += time
		l.stretch += time
		l.night.Longest = max(l.night.Longest, l.stretch)
	case activity == ruleset.Watch:
		l.night.Watched += time
		l.stretch = 0
	default:
		l.stretch = 0
	}
}

// short keeps one shortfall for each pool and reason: the nearest miss, or else the latest.
func (l *ledger) short(next shortfall) {
	i := slices.IndexFunc(l.unpaid, func(old shortfall) bool { return old.Pool == next.Pool && old.Reason == next.Reason })
	if i < 0 {
		l.unpaid = append(l.unpaid, next)
	} else if next.nearness.Cmp(l.unpaid[i].nearness) >= 0 {
		l.unpaid[i] = next
	}
}

func (l *ledger) forgetShortfalls(reason Reason) {
	if l != nil {
		l.unpaid = slices.DeleteFunc(l.unpaid, func(old shortfall) bool { return old.Reason == reason })
	}
}

func (l *ledger) broken(r *rule, count gametime.Duration, doing ruleset.Activity) {
	// A few rounds spent unconscious were never a night's sleep in the making.
	if l == nil || 100*count < r.per {
		return
	}
	why := Fact{Kind: "broken_off", Time: count, Total: r.per, Activity: doing}
	l.short(shortfall{r.unpaid(Broken, why), count.Number().Div(r.per.Number())})
}

func (l *ledger) cameToNothing(r *rule, paid payment) {
	if l != nil {
		l.short(shortfall{Unpaid: r.unpaid(CameToNought, Fact{Kind: "came_to_nothing", Rolls: paid.rolls})})
	}
}

// paid forgets a broken period once the same rule has paid after all.
func (l *ledger) paid(r *rule) {
	if l != nil {
		l.unpaid = slices.DeleteFunc(l.unpaid, func(old shortfall) bool { return old.Rule == r.ID && old.Reason == Broken })
	}
}

func (l *ledger) gained(pool string) bool {
	return slices.ContainsFunc(l.causes, func(c poolCause) bool { return c.pool == pool && c.Rule != "" && c.Amount > 0 })
}
