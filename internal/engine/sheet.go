package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/dice"
	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// sheet is one character being played. Characters never affect one another as
// time passes, so each sheet has a clock of its own.
type sheet struct {
	*Character
	*profile
	book  *rules.Book
	clock gametime.Clock
	seed  dice.Seed
	// ledger is nil in a trial, which explains nothing.
	ledger *ledger

	// doing and hitsSeen are as they were when the state was last read.
	doing    rules.Activity
	hitsSeen int64
	// lowest is the fewest hits that a trial has seen.
	lowest int64

	// stop is when the time now passing will end.
	stop gametime.Duration
	// steps is what is left of the command's limit, shared by its sheets.
	steps   *int
	monitor Monitor
	// watch, if set, sees every moment at which something may have changed, and can end the time.
	watch func() bool
	// stride, if not 0, is the longest that the watch goes without a look.
	stride gametime.Duration
	// err is the first fault met. Once it is set, the sheet is thrown away.
	err error
}

// openSheet works on a copy of the character.
func openSheet(state *State, c *Character, seed dice.Seed, steps *int) (*sheet, error) {
	s := &sheet{Character: c.clone(), book: state.Book, clock: state.Clock, seed: seed, steps: steps, doing: c.Effective()}
	s.reshape("")
	if s.err != nil {
		return nil, s.err
	}
	s.hitsSeen = s.hits()
	return s, nil
}

// closed gives the character as it is stored: an empty tally says nothing.
func (s *sheet) closed() *Character {
	c := s.clone()
	c.Tallies = slices.DeleteFunc(c.Tallies, func(t Tally) bool { return t.Count == 0 && !t.usedToday() })
	return c
}

func (s *sheet) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *sheet) now() gametime.Duration { return s.clock.Elapsed }

func (s *sheet) hits() int64 {
	if s.health < 0 {
		return 0
	}
	return s.Pools[s.health].Current()
}

// reshape works out the pools and rules afresh; why explains any change of a maximum.
func (s *sheet) reshape(why string) {
	values := newValues(s.book, s.Character)
	var pools []Pool
	for _, written := range s.book.Pools {
		base, err := values.lookup(written.ID)
		if isMissing(err) {
			continue
		}
		most := max(values.boosted(written.ID, base.Number).Whole(), 0)
		if err != nil {
			s.fail(unplayable(s.Character, "pool "+written.ID, err))
		} else if most > limits.Points {
			s.fail(refusal.New(refusal.TooLarge, "%s would have too many %s: the limit is %d", s.Name, written.Label, int64(limits.Points)))
		}
		pool := Pool{Name: written.ID}
		if held := s.Pool(written.ID); held != nil {
			pool = *held
		}
		s.ledger.cause(pool.Name, most-pool.Max, why)
		pool.Max = most
		pool.sortWounds(s.book)
		pools = append(pools, pool)
	}
	if s.err != nil {
		return
	}
	s.Pools = pools
	profile, err := newProfile(values)
	if err != nil {
		// The old profile indexes the old pools, so nothing may go on from here.
		s.fail(err)
		return
	}
	s.profile, s.Tallies = profile, talliesFor(profile.rules, s.Tallies)
	for i := range s.Pools {
		s.stopAtZero(i)
	}
}

// restate follows a change to stats, boosts, conditions or rules through to the state.
func (s *sheet) restate(why string) error {
	if s.reshape(why); s.err == nil {
		s.settle(happening{})
	}
	return s.err
}

func (s *sheet) stopAtZero(i int) {
	if pool := &s.Pools[i]; i != s.health {
		s.ledger.cause(pool.Name, pool.cutTo(pool.Max), "stops at zero")
	}
}

// wound takes points from a pool.
func (s *sheet) wound(i int, wound Wound, why string) {
	pool := &s.Pools[i]
	pool.take(wound, s.book)
	s.ledger.cause(pool.Name, -wound.Points, why)
	s.stopAtZero(i)
	if pool.Taken() > limits.Points {
		s.fail(refusal.New(refusal.TooLarge, "%s would have taken too much: the limit is %d", s.Name, int64(limits.Points)))
	}
}

// do gives the character an activity of its own.
func (s *sheet) do(activity rules.Activity, lapses bool) {
	s.Activity, s.Lapses = activity, lapses && activity != rules.Active
	s.settle(happening{})
}

func (s *sheet) wake() { s.do(rules.Active, false) }

// roll settles a command's amount, which is never below zero.
func (s *sheet) roll(amount dice.Amount) int64 {
	total := s.rollSigned(amount)
	if total < 0 {
		s.tell("counts the roll of %d as 0", total)
	}
	return max(total, 0)
}

func (s *sheet) rollSigned(amount dice.Amount) int64 {
	if amount.IsFixed() {
		return amount.Plus
	}
	s.Rolls++
	roll := s.seed.Roller(string(s.ID), "command", s.Rolls).Roll(amount)
	s.ledger.rolled(roll)
	return roll.Total
}

// poolCalled finds one of the character's pools by what a user typed.
func (s *sheet) poolCalled(word string) (int, error) {
	written, err := s.book.PoolCalled(word)
	if err != nil {
		return 0, err
	}
	if i := s.poolIndex(written.ID); i >= 0 {
		return i, nil
	}
	return 0, refusal.New(refusal.Refused, "%s has no %s: give some with set %s %s=N", s.Name, written.Label, phrase.Typed(s.Name), written.ID)
}

// dropIdleCarries forgets the fraction of any pool that natural recovery can do no more for.
func (s *sheet) dropIdleCarries() {
	for i := range s.Pools {
		if !s.Pools[i].Carry.IsZero() && !slices.ContainsFunc(s.rules, func(r *rule) bool {
			return r.pool == i && r.Pay != rules.PerRound && s.reach(r) > 0
		}) {
			s.Pools[i].Carry = exact.Number{}
		}
	}
}
