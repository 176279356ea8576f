package engine

import (
	"slices"
	"sync"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

// daySkipper takes idle days at once.
type daySkipper struct {
	*timeline
	// before is the character at an earlier stop, since when its turnover has stayed at seen. It means nothing before the first.
	before *Character
	at     gametime.Duration
	seen   turnover
	// stops have been made since then. After patience of them, the present takes its place and is given twice as long,
	// so that a cycle of any length is found (Brent's method).
	stops, patience int
}

// skip jumps over whole cycles in which only period counts would move.
func (d *daySkipper) skip(schedule Schedule) {
	idle := min(d.stop-d.now(), d.untilNextTimer()-1)
	if idle < gametime.Day || (d.book.Injuries.Pace != nil && slices.ContainsFunc(d.Conditions, isFading)) {
		return
	}
	for _, r := range d.rules {
		ever, always := d.runsBy(schedule, r)
		// A period that every day breaks off pays tomorrow only if it paid today, dice apart.
		mayPay := (always || r.RollsDice()) && r.canPay() && d.room(r) > 0
		if d.Tallies[r.index].usedToday() || (ever && (mayPay || d.countsOffers(r.pool, d.now()))) {
			return
		}
		if ever {
			idle = min(idle, d.stop-d.now()-d.pools[r.pool].topUpWindow-gametime.Day)
		}
	}
	if idle < gametime.Day {
		return
	}
	if d.seen != d.turnover() {
		d.remember(1)
		return
	}
	if !d.repeats(schedule) || d.roundsMatter() {
		if d.stops++; d.stops == d.patience {
			d.remember(2 * d.patience)
		}
		return
	}
	cycle := d.now() - d.at
	skipped := idle / cycle * cycle
	if d.Since != d.before.Since {
		d.Since += skipped
	}
	d.ledger.repeatRests(d.now()-cycle, skipped)
	d.clock.Elapsed += skipped
	for _, r := range d.rules {
		if _, always := d.runsBy(schedule, r); always && r.Pay.Counts() {
			d.Tallies[r.index].Count = (d.Tallies[r.index].Count + skipped) % r.per
		}
	}
	d.remember(1)
}

// runsBy reports whether a rule runs in some part of a schedule, and in every part.
func (d *daySkipper) runsBy(schedule Schedule, r *rule) (ever, always bool) {
	if d.State != OK || len(schedule.Parts) == 0 {
		return r.runsIn(d.doing), r.runsIn(d.doing)
	}
	always = true
	for _, part := range schedule.Parts {
		ever, always = ever || r.runsIn(part.Activity), always && r.runsIn(part.Activity)
	}
	return ever, always
}

func isFading(c Condition) bool { return c.Fades != 0 }

// spareCharacters are kept because a copy's room is much of what a quiet year allocates.
var spareCharacters = sync.Pool{New: func() any { return new(Character) }}

func (d *daySkipper) remember(patience int) {
	d.before.copyFrom(d.Character)
	d.at, d.seen, d.stops, d.patience = d.now(), d.turnover(), 0, patience
}

// repeats reports whether the character is just as it was before, as it then will be again and again.
func (d *daySkipper) repeats(schedule Schedule) bool {
	if cycle := d.now() - d.at; cycle%gametime.Day != 0 && (d.book.HourMatters() || cycle%d.book.RoundLength != 0) {
		return false
	}
	// skip moves these on by itself, so they may differ.
	before := *d.before
	before.Since = d.Since
	for _, r := range d.rules {
		if _, always := d.runsBy(schedule, r); always {
			before.Tallies[r.index] = d.Tallies[r.index]
		}
	}
	return before.equal(d.Character)
}
