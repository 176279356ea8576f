package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// timeline moves one sheet's clock through a stretch of time, in the longest steps that pass over nothing that matters.
type timeline struct {
	*sheet
	// stop is when the time will end.
	stop   gametime.Duration
	halted bool
	rests  restCounter
	// byRests has passTo stop as soon as a rest is finished.
	byRests bool
	// lastStep is the time that advance last passed at once.
	lastStep gametime.Duration
	// lastRound is the character before a round that a roundSkipper may repeat.
	lastRound *Character
}

// live passes time by a schedule, and reports whether the sheet's observer stopped it short.
func (s *sheet) live(schedule Schedule, time gametime.Duration) (halted bool) {
	s.schedule = schedule
	t := timeline{sheet: s, stop: s.now() + time, rests: restCounter{sheet: s, plans: make([]restPlan, 0, len(s.Rests))}}
	spare := spareCharacters.Get().(*Character)
	defer spareCharacters.Put(spare)
	if idle := (daySkipper{timeline: &t, before: spare}); len(schedule.Parts) == 0 {
		t.keepOn(&idle)
	} else {
		t.follow(schedule, &idle)
	}
	return t.halted
}

func (t *timeline) follow(schedule Schedule, idle *daySkipper) {
	i, left := schedule.at(t.now())
	// Picked up in mid-part, it leaves alone one who regained consciousness and sleeps on.
	midway := left < schedule.Parts[i].Length && t.following == schedule.Parts[i].Activity
	for t.now() < t.stop && !t.halted {
		if i == 0 && left == schedule.Parts[0].Length && schedule.Cycle() == gametime.Day {
			idle.skip(schedule)
		}
		t.following = schedule.Parts[i].Activity
		if !midway && t.now() < t.stop {
			t.do(t.following, false)
		}
		t.passTo(min(t.now()+left, t.stop))
		i, midway = (i+1)%len(schedule.Parts), false
		left = schedule.Parts[i].Length
	}
}

// keepOn passes the time in the present activity. Rests repeat even for one who needs nothing, so a long time is taken from
// one rest to the next, or in whole days, and the idle are skipped. Not so under an observer, which would count those stops
// among its steps.
func (t *timeline) keepOn(idle *daySkipper) {
	t.byRests = true
	for len(t.Rests) > 0 && t.observer == nil && t.stop-t.now() > gametime.Week {
		days := gametime.Duration(1)
		if len(t.book.Rests) == 0 && t.rests.planRests() == gametime.Longest {
			// No drain or repeating trigger is running, as those of a fight never are, so there is nothing to skip until one starts.
			days = min(max(t.now()-t.opened, gametime.Year), t.stop-t.now()) / gametime.Day
		} else if t.lastStep >= gametime.Day {
			days = max(t.nextJump(t.stop-t.now())/gametime.Day, 1)
		}
		t.passTo(t.now() + days*gametime.Day)
		idle.skip(Schedule{})
	}
	t.byRests = false
	t.passTo(t.stop)
}

func (t *timeline) passTo(until gametime.Duration) {
	// Each round of bleeding is a step, so an endless one can be refused before the work is done.
	if t.observer == nil && t.bleedsForever() && int64((t.stop-t.now())/t.book.RoundLength) > int64(t.budget.left) {
		fail(t.tooManySteps())
	}
	if t.Paused != "" && t.now() < until {
		t.Paused = ""
		t.settle(happening{})
	}
	for t.now() < until && !t.halted {
		t.beforeTime()
		// What happens as time begins to pass can be seen a second later, however long the next jump would be.
		if t.observer != nil && t.unseen {
			t.advance(t.nextJump(gametime.Second))
		} else if !(roundSkipper{t}).run(until) {
			t.advance(t.nextJump(until - t.now()))
		}
		t.unseen = false
		t.halted = t.observer != nil && !t.observer()
		// Nothing could be skipped while a condition that the rest gave is about to end.
		if t.byRests && t.justRested() && t.untilNextTimer() > gametime.Day {
			return
		}
	}
}

// justRested reports whether a rest that the last step counted towards is over.
func (t *timeline) justRested() bool {
	for i := range t.book.Rests {
		if t.rests.plans[i].counting && t.Rests[i].Count == 0 {
			return true
		}
	}
	return false
}

// beforeTime is what follows from time being about to pass in the present activity.
func (t *timeline) beforeTime() {
	t.settling = true
	// While turns are being taken, it is their ends that settle what is owed.
	if t.order == nil {
		t.settleNewlyOwed(ruleset.Rolled, ruleset.Dropped)
	}
	// The end of one may set off a trigger that gives another.
	for depth := 0; t.outlived() != nil; depth++ {
		if depth > limits.TriggerDepth {
			t.failOnLoop(limits.TriggerDepth, "in a row", t.outlived().ID, t.outlived().At)
		}
		t.runOut(t.cannotLast)
		t.unseen = true
	}
	t.settling = false
	if t.book.Injuries.Pace != nil {
		t.notePace()
	}
}

// outlived gives the first condition that does not last in the present activity, or nil.
func (t *timeline) outlived() *ruleset.Condition {
	for i := range t.Conditions {
		if t.cannotLast(&t.Conditions[i]) {
			return t.Conditions[i].Declared(t.book)
		}
	}
	return nil
}

func (t *timeline) cannotLast(c *Condition) bool {
	written := c.Declared(t.book)
	if written == nil {
		return false
	}
	afterFight := written.EndsAfterFight != nil && !t.inOrder && !t.byRounds && t.holds(written.Label, written.EndsAfterFight, t.present())
	return afterFight || (len(written.LastsWhile) > 0 && !slices.Contains(written.LastsWhile, t.doing))
}

// advance plays some seconds, of which only the last may hold anything but steady
// accrual. With one second it is the rules' own definition of a second.
func (t *timeline) advance(seconds gametime.Duration) {
	t.clock.Elapsed, t.lastStep = t.now()+seconds, seconds
	moved := t.pointsMoved
	t.ledger.spent(t.book, t.doing, seconds)
	t.rests.countRests(seconds)
	t.countConditions(seconds)
	running := 0
	for _, r := range t.rules {
		if !r.runsIn(t.doing) {
			continue
		}
		running++
		if r.Pay.Counts() {
			// Periods that end inside a jump had nothing to pay.
			count := &t.Tallies[r.index].Count
			*count = (*count+seconds-1)%r.per + 1
		}
	}
	for _, r := range t.rules {
		if r.Pay == ruleset.Smooth && r.runsIn(t.doing) {
			t.accrue(r, seconds)
		}
	}
	t.charge(ruleset.StepCost(running, len(t.rules)+len(t.Rests)+len(t.book.Triggers)))
	t.settle(happening{natural: true})
	// Where the ends of rounds were passed over as idle, so is the last of them, unless points have just moved.
	idle := seconds > t.book.RoundLength && t.pointsMoved == moved && t.order == nil
	if t.now()%t.book.RoundLength == 0 && !idle {
		turnTaker{t.sheet}.passRound()
	}
	t.payPeriods()
	t.rests.finishRests()
	t.expire()
	t.renewLimits()
	t.react()
}

// expire fades the injuries, and lowers or ends the conditions that are due.
func (t *timeline) expire() {
	if len(t.Conditions) == 0 {
		return
	}
	t.fadeInjuries()
	t.awaitTurns()
	t.wearDown()
	t.runOut(func(c *Condition) bool { return c.Ends == t.now() })
}
