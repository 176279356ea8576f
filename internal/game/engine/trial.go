package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Trial is a copy of one character on which to try what might happen. It plays
// by the same code as Apply, but explains nothing and changes no state.
// After an error it must not be used again.
type Trial struct {
	sheet *sheet
	// trip is nil unless the trial was started by TrialOf.
	trip *trip
}

func (s *State) Trial(id ID, seed dice.Seed) (_ *Trial, err error) {
	defer usererror.Catch(&err)
	sheet := openSheet(s, s.need(id), seed, newBudget())
	sheet.lowest = sheet.hits()
	return &Trial{sheet: sheet}, nil
}

// TrialOf starts a Pass as one character would live it, to be played bit by bit with Travel. Its Time says only whether it has nights.
// Any sentry whose dropping or waking up would change that character's watch is played too.
func (s *State) TrialOf(id ID, pass Pass, seed dice.Seed) (_ *Trial, err error) {
	defer usererror.Catch(&err)
	c, journey := s.need(id), pass.journey()
	g := newGame(s, seed)
	g.Characters = []*Character{c}
	if journey.Nights && !c.Away && s.IsSentry(id) {
		g.Characters = lists.Union(g.Characters, lists.Filter(s.Present(), func(o *Character) bool { return s.IsSentry(o.ID) }))
	}
	// A task reaches across to its target, so all who are joined to one are played together.
	var joined []*Character
	for _, user := range s.Characters {
		if user.Task != nil {
			targets := lists.Map(user.Task.Parts, func(part TaskPart) *Character { return s.Character(part.On) })
			joined = lists.Union(lists.Union(joined, lists.NonZero(targets...)), []*Character{user})
		}
	}
	if slices.ContainsFunc(g.Characters, func(c *Character) bool { return slices.Contains(joined, c) }) {
		g.Characters = lists.Union(g.Characters, joined)
	}
	for i, c := range g.Characters {
		sheet := openSheet(s, c, seed, newBudget())
		g.sheets[c.ID], g.Characters[i] = sheet, sheet.Character
	}
	if !s.IsSentry(id) {
		// Only the length of the night matters to someone who sleeps through it.
		g.Rota = []Watch{{Length: s.NightLength()}}
	}
	trip := g.setOut(journey, true)
	sleepsOn := len(trip.daysOf(g.Characters[0]).Parts) == 0
	for _, other := range g.Characters[1:] {
		if (sleepsOn || g.sheets[other.ID].staysUp()) && !slices.Contains(IDs(joined), other.ID) {
			trip.unplayed = append(trip.unplayed, other.ID)
		}
	}
	return &Trial{g.sheets[id], trip}, nil
}

// Travel plays more of a trial that TrialOf started. The observer is as for Pass, and also hears of the other sentries' moments.
func (t *Trial) Travel(time gametime.Duration, observer func() bool) error {
	for _, c := range t.trip.g.Characters {
		t.trip.g.sheets[c.ID].observer = observer
	}
	return t.play(func() { t.trip.pass(time) })
}

// Schedule is the days and nights that Travel is following now.
func (t *Trial) Schedule() Schedule { return t.trip.daysOf(t.Character()) }

// Company is copies of all whom a trial that TrialOf started is playing, with its own character first.
func (t *Trial) Company() []*Character {
	played := lists.Filter(t.trip.g.Characters, func(c *Character) bool { return !slices.Contains(t.trip.unplayed, c.ID) })
	return lists.Map(played, (*Character).clone)
}

// Fork gives an independent copy without working the rules out again.
// Forks of one trial must stay on one goroutine.
func (t *Trial) Fork() *Trial { return &Trial{sheet: t.sheet.fork()} }

func (s *sheet) fork() *sheet {
	copied := *s
	copied.Character, copied.budget, copied.triggers = s.clone(), newBudget(), triggerQueue{}
	return &copied
}

// Rewind makes t a fork of another trial, without the cost of a new one.
func (t *Trial) Rewind(to *Trial) {
	s := t.sheet
	c, budget, triggers := s.Character, s.budget, s.triggers
	c.copyFrom(to.sheet.Character)
	*s = *to.sheet
	budget.left = limits.Steps
	s.Character, s.budget, s.triggers = c, budget, triggerQueue{events: triggers.events[:0]}
}

// play keeps the first error, so that one met by a method which returns none is given by the next that does.
func (t *Trial) play(step func()) error {
	s := t.sheet
	if s.fault == nil {
		err := try(step)
		s.fault = cmp.Or(s.fault, err)
	}
	return s.fault
}

// Character is the working copy, for reading only.
func (t *Trial) Character() *Character { return t.sheet.Character }
func (t *Trial) Clock() gametime.Clock { return t.sheet.clock }
func (t *Trial) Standing() Standing    { return lookAt(t.sheet, inspector.standing) }
func (t *Trial) Penalties() []Penalty  { return lookAt(t.sheet, inspector.penalties) }

// Do gives the character an activity that lasts.
func (t *Trial) Do(activity ruleset.Activity) { _ = t.play(func() { t.sheet.do(activity, false) }) }

// Pass lets time go by, with no nights. If observer is not nil it is called at each moment
// when a pool may have filled, a penalty moved or the state changed; false stops the time there.
func (t *Trial) Pass(time gametime.Duration, observer func() bool) error {
	return t.Live(Schedule{}, time, observer)
}

// Live is Pass, by a schedule. Called again, it takes the schedule up where it stands.
func (t *Trial) Live(schedule Schedule, time gametime.Duration, observer func() bool) error {
	t.sheet.observer = observer
	defer func() { t.sheet.observer = nil }()
	return t.play(func() {
		t.sheet.inFight = false
		t.sheet.followGauges()
		t.sheet.live(schedule, time)
	})
}

// WatchFor makes a pool's reaching so many points a moment that the observer sees.
func (t *Trial) WatchFor(pool string, points int64) {
	if s := t.sheet; s.Pool(pool) != nil {
		s.watchFor = append(s.watchFor, make([]int64, max(len(s.Pools)-len(s.watchFor), 0))...)
		s.watchFor[s.poolIndex(pool)] = points
	}
}

// Empty takes all the points from a pool, with nothing following from that, to see how fast it fills.
func (t *Trial) Empty(pool string) {
	held := t.sheet.Pool(pool)
	held.take(Wound{Points: max(held.Current(), 0)}, t.sheet.book)
}

// Rate is the points a second that are accruing to a pool just now.
func (t *Trial) Rate(pool string) exact.Number { return t.sheet.poolRate(t.sheet.poolIndex(pool)) }

// Load has every roll of a step fall as total says, so that each way can be tried.
func (t *Trial) Load(total func(dice.Amount) int64) { t.sheet.loaded = total }

// Strike deals a blow whose kind is known to be good. Its Who is ignored.
func (t *Trial) Strike(blow Damage) error { return t.play(func() { t.sheet.strike(blow) }) }

// EndRound plays the character's turn and a round's end alone: the clock stands, so nothing recovers naturally and no boost ends.
func (t *Trial) EndRound() error { return t.play(turnTaker{t.sheet}.passRound) }

// Dropped reports whether hits have been at zero or fewer at any moment of the trial,
// even if they have regenerated since.
func (t *Trial) Dropped() bool { return t.sheet.lowest <= 0 }

// KnockedOut is Dropped for the ruleset's own lines, which may lie below zero.
func (t *Trial) KnockedOut() bool {
	s := t.sheet
	return s.State != OK || s.stateAt(s.lowest, false, happening{}) != OK
}

// Regeneration bounds how far some rounds of blows of one kind can set trials apart by what
// they regenerate: the number of values that its sources and daily limits may come to.
// It is 0 if those blows are never regenerated, and 1 if that costs nothing.
func (t *Trial) Regeneration(kind string, rounds int64) (values float64) {
	s := t.sheet
	for _, r := range s.rules {
		regenerates := r.Heals(s.woundOf(kind, 0).class()) ||
			slices.ContainsFunc(s.Having(Bleeding), func(c Condition) bool { return r.Heals(c.wound().class()) })
		if r.Pay != ruleset.PerRound || r.pool != s.health || !r.canPay() || !regenerates {
			continue
		}
		spent := r.amount.Float() * float64(rounds)
		if r.varies {
			spent = limits.Points
		}
		switch {
		case r.source >= 0:
			spent = min(spent, float64(s.Pools[r.source].Current()))
		case r.limited:
			spent = min(spent, r.limit.Float())
		default:
			spent = 0
		}
		values = max(values, 1) * (spent + 1)
	}
	return values
}

// LongestRest is the most time that any of the ruleset's rests could take to come again, from now.
func (t *Trial) LongestRest() gametime.Duration {
	return lookAt(t.sheet, func(s inspector) (longest gametime.Duration) {
		for i, rest := range s.book.Rests {
			length, sleep := s.needs(rest, &s.Rests[i])
			longest = max(longest, length+sleep+s.length(rest.Label, rest.Gap, s.present()))
		}
		return longest
	})
}
