package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
)

// daySkipper takes idle days at once.
type daySkipper struct {
	*timeline
	// mornings are the character as it began some days, oldest first, for as long as its turnover has stayed at seen.
	mornings []morning
	seen     turnover
}

// skip jumps over whole days in which only period counts would move.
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
	cycle := d.repeatsAfter(schedule)
	if cycle == 0 || d.roundsMatter() {
		return
	}
	skipped := idle / cycle * cycle
	if d.now()-d.Since < gametime.Day {
		d.Since += skipped
	}
	d.ledger.repeatRests(d.now()-cycle, skipped)
	d.clock.Elapsed += skipped
	for _, r := range d.rules {
		if _, always := d.runsBy(schedule, r); always && r.Pay.Counts() {
			d.Tallies[r.index].Count = (d.Tallies[r.index].Count + skipped) % r.per
		}
	}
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

// mostMornings is how far back a repeat is looked for. A rest that can be taken every 20 hours repeats after five days.
const mostMornings = 7

type morning struct {
	Character
	at gametime.Duration
}

// repeatsAfter gives the days since the character was last just as it is now, as it then will be again and again; or else 0.
func (d *daySkipper) repeatsAfter(schedule Schedule) gametime.Duration {
	if now := d.turnover(); d.seen != now {
		d.mornings, d.seen = d.mornings[:0], now
	}
	for i := len(d.mornings) - 1; i >= 0; i-- {
		// skip moves these on by itself, so they may differ.
		before := &d.mornings[i]
		before.Since = d.Since
		for _, r := range d.rules {
			if _, always := d.runsBy(schedule, r); always {
				before.Tallies[r.index] = d.Tallies[r.index]
			}
		}
		if before.equal(d.Character) {
			return d.now() - before.at
		}
	}
	if len(d.mornings) == mostMornings {
		d.mornings = slices.Delete(d.mornings, 0, 1)
	}
	d.mornings = slices.Grow(d.mornings, 1)[:len(d.mornings)+1]
	today := &d.mornings[len(d.mornings)-1]
	today.copyFrom(d.Character)
	today.at = d.now()
	return 0
}
