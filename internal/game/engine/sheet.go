package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// sheet is one character under its rules: its points, conditions and state, and what follows from a change to them.
// A timeline moves its clock, a turnTaker plays its rounds, and an attempt or an editor acts on it.
// Characters never affect one another as time passes, so each sheet has a clock of its own.
type sheet struct {
	*Character
	*profile
	book  *ruleset.Book
	clock gametime.Clock
	seed  dice.Seed
	// loaded, if set, gives each roll its total.
	loaded func(dice.Amount) int64
	// ledger is nil in a trial, which explains nothing.
	ledger *ledger

	// doing and hitsSeen are as they were when the state was last read.
	// counted is what was paused, or else the same as doing.
	doing, counted ruleset.Activity
	hitsSeen       int64
	// announced is true once triggers have heard of counted.
	announced bool
	// lowest is the fewest hits that a trial has seen.
	lowest int64

	// opened is when the time now passing began, and following the last activity that a schedule gave.
	opened    gametime.Duration
	following ruleset.Activity
	budget    *budget
	// schedule is the last that it lived by.
	schedule Schedule

	// place is its own in the round. order is set only while turns are being taken one by one.
	place place
	order *Fight
	// holder has the turn. inOrder is true of one who takes turns, and inFight unless the fight is in a lull.
	holder           ID
	inOrder, inFight bool
	// byRounds is true while the time that passes is counted in rounds.
	byRounds bool
	// entry is the number of the command in the log.
	entry int64
	// fight is the one that is being fought just now, or nil.
	fight *Fight
	// turnBegun is true from the start of its turn to the end of that round.
	turnBegun bool

	triggers triggerQueue
	// settling is true while owed rolls are being rolled or dropped with no answer.
	settling bool

	// pointsMoved and messages are for turnover.
	pointsMoved int64
	messages    int

	// observer, if set, sees every moment at which something may have changed, and can end the time.
	observer func() bool
	// unseen is true once steps have been played, or conditions have ended, since the observer last looked.
	unseen bool
	// stride, if not 0, is the longest that the observer goes without a look.
	stride gametime.Duration
	// watchFor is parallel to the pools, or nil. The observer sees each of them reach that many points.
	watchFor []int64
	// looking is true while the sheet is only being read. A formula that cannot be worked out then counts as 0, so that
	// the character can still be shown.
	looking bool
	// fault is the first such formula's, or what ended a trial.
	fault error
}

// openSheet works on a copy of the character.
func openSheet(state *State, c *Character, seed dice.Seed, budget *budget) *sheet {
	s := &sheet{Character: c.clone(), book: state.Book, clock: state.Clock, seed: seed, budget: budget, doing: c.Doing()}
	s.counted, s.announced, s.opened = cmp.Or(c.Paused, s.doing), !c.breakingCamp(), s.now()
	s.entry = state.NextEntry
	s.standIn(state.Fight)
	s.reshape(Fact{})
	s.hitsSeen = s.hits()
	return s
}

// look opens a sheet that will only be read.
func (s *State) look(c *Character) *sheet {
	sheet := openSheet(s, c, "", nil)
	sheet.looking = true
	return sheet
}

// lookAt is look, for a sheet that will be played on afterwards.
func lookAt[T any](s *sheet, read func(inspector) T) T {
	s.looking = true
	defer func() { s.looking = false }()
	return read(inspector{s})
}

// closed gives the character as it is stored: an empty tally says nothing. The sheet cannot be played on afterwards.
func (s *sheet) closed() *Character {
	c := s.Character
	c.Tallies = slices.DeleteFunc(c.Tallies, func(t Tally) bool { return t.Count == 0 && !t.usedToday() })
	c.Rests = slices.DeleteFunc(c.Rests, func(t RestTally) bool { return t == RestTally{Rest: t.Rest} })
	if !c.needsSince() {
		c.Since = 0
	}
	return c
}

func (s *sheet) now() gametime.Duration { return s.clock.Elapsed }

func (s *sheet) hits() int64 {
	if s.health < 0 {
		return 0
	}
	return s.Pools[s.health].Current()
}

// reshape works out the pools and rules afresh; why explains any change of a maximum.
func (s *sheet) reshape(why Fact) {
	values := newValues(s.book, s.Character)
	values.inFight = s.inFight
	pools := make([]Pool, 0, len(s.Pools))
	for i, written := range s.book.Pools {
		if written.Optional && values.staysWithout(i) {
			continue
		}
		base, err := values.maxAt(i)
		if isMissing(err) {
			continue
		}
		most := max(values.boosted(written.ID, exact.Int(base)).Whole(), 0)
		if err != nil {
			fail(unplayable(s.Character, "pool "+written.ID, err))
		} else if most > limits.Points {
			failf(usererror.TooLarge, "%s would have too many %s: the limit is %d", s.Name, written.Label, int64(limits.Points))
		}
		pool := Pool{Name: written.ID}
		if held := s.Pool(written.ID); held != nil {
			pool = *held
		}
		if written.Optional && most == 0 && pool.EnteredMax == nil {
			s.record(pool.Name, because(why).of(-pool.Current()))
			continue
		}
		s.record(pool.Name, because(why).of(most-pool.Max))
		old := pool
		if pool.Max, pool.Lost = most, 0; written.CapsCurrent {
			pool.Lost = max(values.unreduced(written.ID, exact.Int(base)).Whole()-most, 0)
			// Only a rise of the maximum before reductions adds to what is left.
			if most != old.Max && old.Max+old.Lost > 0 {
				s.setCurrent(&pool, old.Current()+max(most+pool.Lost-old.Max-old.Lost, 0), why)
			}
		}
		if written.Open {
			s.record(pool.Name, because(why).of(pool.cutTo(0)))
		}
		pool.sortWounds(s.book)
		pools = append(pools, pool)
	}
	for _, counter := range s.Pools {
		if counter.Back != "" && !slices.ContainsFunc(pools, func(p Pool) bool { return p.Name == counter.Name }) {
			s.record(counter.Name, because(why).of(*counter.EnteredMax-counter.Max))
			counter.Max = *counter.EnteredMax
			pools = append(pools, counter)
		}
	}
	s.Pools = pools
	s.profile = must(newProfile(values))
	s.Tallies = talliesFor(s.rules, s.Tallies)
	s.Rests = restsFor(s.book, s.Rests)
	if s.Pursuit != "" && s.book.Pursuit(s.Pursuit) == nil {
		s.Pursuit = ""
	}
	for i := range s.Pools {
		s.stopAtFloor(i)
	}
}

// restate follows a change to stats, boosts, conditions or rules through to the state.
func (s *sheet) restate(why Fact) {
	s.reshape(why)
	s.settle(happening{})
}

// followGauges works the rules out again if one of them reads the bleeding or the fight, and that has changed.
func (s *sheet) followGauges() {
	switch v := s.values; {
	case v.readBleeding && v.bleeding != s.Bleeding():
		s.restate(Fact{Kind: "bleeding"})
	case v.readFight && v.inFight != s.inFight:
		s.restate(Fact{Kind: "fight"})
	default:
		v.inFight = s.inFight
		s.react()
	}
}

// standIn notes the character's part in a fight, which may be nil.
func (s *sheet) standIn(fight *Fight) {
	s.holder, s.inOrder, s.inFight = "", false, fight.engages(s.ID)
	if fight != nil {
		s.holder, s.inOrder = fight.Current, fight.index(s.ID) >= 0
	}
	if s.fight = fight; fight != nil && fight.Lull {
		s.fight = nil
	}
}

// roll settles a command's amount, which is never below zero.
func (s *sheet) roll(amount dice.Amount) int64 {
	total := s.rollSigned(amount)
	if total < 0 {
		s.tell(Fact{Kind: "roll_below_zero", N: total})
	}
	return max(total, 0)
}

// rollOr is roll for an amount that may have been left out.
func (s *sheet) rollOr(amount *dice.Amount, otherwise int64) int64 {
	if amount == nil {
		return otherwise
	}
	return s.roll(*amount)
}

func (s *sheet) rollSigned(amount dice.Amount) int64 {
	return s.workAmount(amount, s.present()).Whole()
}

// throw rolls from the character's own stream, unless a trial says how the dice fall.
func (s *sheet) throw(amount dice.Amount) dice.Roll {
	if s.loaded != nil {
		total := s.loaded(amount)
		roll := dice.Roll{Faces: []int64{total - amount.Plus}, Total: total}
		if s.ledger != nil {
			roll.Dice = amount.String()
		}
		return roll
	}
	s.Rolls++
	roll := s.seed.Roller(string(s.ID), "command", s.Rolls).Roll(amount)
	s.ledger.rolled(roll)
	return roll
}

// poolCalled finds one of the character's pools by what a user typed.
func (s *sheet) poolCalled(word string) (int, error) {
	written, err := (&State{Book: s.book, Characters: []*Character{s.Character}}).PoolCalled(word)
	if err != nil {
		return 0, err
	}
	if i := s.poolIndex(written.ID); i >= 0 {
		return i, nil
	}
	return 0, s.toSet(s.Name+" has no "+written.Label, written.ID)
}

// dropIdleCarries forgets the fraction of any pool that natural recovery can do no more for.
func (s *sheet) dropIdleCarries() {
	for i := range s.Pools {
		mayUse := func(r *rule) bool { return r.pool == i && r.Pay != ruleset.PerRound && s.reach(r) > 0 }
		if !s.Pools[i].Carry.IsZero() && !slices.ContainsFunc(s.rules, mayUse) {
			s.Pools[i].Carry = exact.Number{}
		}
	}
}
