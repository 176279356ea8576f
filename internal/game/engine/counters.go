package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// A counter comes back with the new day, never, or with the rest whose id follows RestPrefix.
const (
	BackDaily  = "day"
	BackNever  = "never"
	RestPrefix = "rest."
)

// Written is the ruleset's entry for the pool, or one made up for a counter.
func (p *Pool) Written(book *ruleset.Book) *ruleset.Pool {
	if written := book.Meaning(p.Name).Pool; written != nil {
		return written
	}
	const mostPips = 12
	return &ruleset.Pool{Naming: ruleset.Naming{ID: p.Name, Label: p.Name}, Pips: p.Max <= mostPips}
}

// PoolCalled finds one of the ruleset's pools, or anyone's counter, by what a user typed.
func (s *State) PoolCalled(word string) (*ruleset.Pool, error) {
	written, err := s.Book.PoolCalled(word)
	if err == nil {
		return written, nil
	}
	known := ruleset.IDs(lists.Filter(s.Book.Pools, func(pool *ruleset.Pool) bool { return s.Book.MayHold(pool.When) }))
	for _, c := range s.Characters {
		for i := range c.Pools {
			if counter := &c.Pools[i]; counter.Back != "" && counter.Written(s.Book).Answers(word) {
				return counter.Written(s.Book), nil
			}
			known = lists.Union(known, []string{c.Pools[i].Name})
		}
	}
	return nil, usererror.Unknown("pool", word, known)
}

// SetCounter gives characters a pool of their own, or changes the one of that name and keeps what was spent.
type SetCounter struct {
	Who  []ID
	Name string
	// Max is 0 to take it away.
	Max int64
	// Back is as typed: a rest, day or never. It is "" to keep what a counter has, and a new one then never comes back.
	Back string
}

func (g *game) counterCalled(word string) string {
	name := cleanLabel("a counter", word)
	if pool, stat := g.Book.PoolOrStat(name); pool != nil || stat != nil {
		refuse("%s already has %s: give it with set, or choose another name", g.Book.Name, usererror.Quote(name))
	} else if strings.ContainsAny(name, "=.,:") || *g.Book.Meaning(name) != (ruleset.Meaning{}) {
		failf(usererror.Invalid, "%s will not do as a counter's name: use plain words that the rules do not", usererror.Quote(name))
	}
	// Two characters' counters of one name are spelt alike, so that a remedy or a plan can name both.
	if known, err := g.PoolCalled(name); err == nil {
		name = known.ID
	}
	return name
}

// giveCounters is for those that a character comes with. One that it has already keeps what was spent, unless current is set.
func (g *game) giveCounters(s *sheet, counters []Counter, current bool) {
	for _, given := range counters {
		name, back := g.counterCalled(given.Name), g.backCalled(given.Back)
		old := s.Pool(name)
		if old == nil || old.Max != given.Max || old.Back != back {
			s.reshape(s.setCounter(name, given.Max, back))
		}
		if given.Spent != nil && (current || old == nil) {
			s.setCurrent(s.Pool(name), given.Max-*given.Spent, Fact{Kind: "already_taken"})
		}
	}
}

func (a SetCounter) play(g *game) {
	name, back := g.counterCalled(a.Name), g.backCalled(a.Back)
	g.each(a.Who, func(s *sheet) {
		if a.Max == 0 {
			i := must(s.poolCalled(name))
			s.Pools = slices.Delete(s.Pools, i, i+1)
			s.tell(Fact{Kind: "pool_removed", Name: name})
			s.restate(Fact{Kind: "set"})
		} else {
			s.restate(s.setCounter(name, a.Max, back))
		}
	})
}

// setCounter gives the cause with which the pools must then be reshaped.
func (s *sheet) setCounter(name string, most int64, back string) Fact {
	if s.Pool(name) == nil {
		if len(lists.Filter(s.Pools, func(p Pool) bool { return p.Back != "" })) >= limits.Counters {
			failf(usererror.TooLarge, "%s has too many counters: the limit is %d, so take some away first", s.Name, limits.Counters)
		}
		s.Pools = append(s.Pools, Pool{Name: name, Back: BackNever})
	}
	counter := s.Pool(name)
	counter.EnteredMax, counter.Back = &most, cmp.Or(back, counter.Back)
	comesBack := []Fact{counter.comesBack(s.book)}
	// A new maximum is told as a change of the pool, but a newcomer's pools are only listed.
	if most == counter.Max || (s.ledger != nil && s.ledger.before == nil) {
		s.tell(Fact{Kind: "counter", Name: name, Parts: comesBack})
	}
	return Fact{Kind: KindCounterSet, Parts: comesBack}
}

func (g *game) backCalled(word string) string {
	switch lower := strings.ToLower(word); lower {
	case "", BackDaily, BackNever:
		return lower
	}
	for _, rest := range g.Book.Rests {
		if rest.Answers(word) {
			return RestPrefix + rest.ID
		}
	}
	fail(usererror.Unknown("time to come back", word, append(ruleset.IDs(g.Book.Rests), BackDaily, BackNever)))
	return ""
}

// awaitedRest gives nil unless the pool is a counter that comes back with one of the ruleset's rests.
func (p *Pool) awaitedRest(book *ruleset.Book) *ruleset.Stretch {
	if id, is := strings.CutPrefix(p.Back, RestPrefix); is {
		return book.Rest(id)
	}
	return nil
}

func (p *Pool) comesBack(book *ruleset.Book) Fact {
	if rest := p.awaitedRest(book); rest != nil {
		return Fact{Kind: "back_with_rest", Name: rest.Label}
	} else if p.Back == BackDaily {
		return Fact{Kind: "back_daily", Name: gametime.Clock{Start: book.Day.Begins}.ShortTime()}
	}
	return Fact{Kind: "back_never"}
}

// refillAfter fills the counters that wait for a rest, or for a shorter one: what a short rest brings back, a long one does too.
func (s *sheet) refillAfter(rest *ruleset.Stretch) {
	for i := range s.Pools {
		if counter := &s.Pools[i]; counter.Back != "" && len(counter.Wounds) > 0 {
			awaited := counter.awaitedRest(s.book)
			if awaited != nil && s.length(awaited.Label, awaited.Length, s.present()) <= s.length(rest.Label, rest.Length, s.present()) {
				s.refill(counter, named(rest.Label))
			}
		}
	}
}

func (s *sheet) refill(counter *Pool, why Fact) {
	s.record(counter.Name, Cause{Amount: counter.cutTo(0), Fact: why, Rule: "counter"})
}

// NeedsRest is false of a counter that no rest brings back, and that nobody therefore waits for.
func (p *Pool) NeedsRest() bool { return p.Back != BackDaily && p.Back != BackNever }

// awaitsDay is true of a daily counter that has been used.
func (p *Pool) awaitsDay() bool { return p.Back == BackDaily && len(p.Wounds) > 0 }
