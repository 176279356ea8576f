package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var sortWords = map[Sort]string{
	Marked: "marks", Stunned: "stuns", Bleeding: "bleeding wounds", Injured: "injuries",
	Maimed: "lost limbs", Boosted: "boosts", Healing: "remedies at work", Held: "wounds held by first aid",
}

// put adds a condition, after the others.
func (s *sheet) put(c Condition) {
	if len(s.Conditions) >= limits.Effects && len(s.Having(c.Sort)) >= limits.Effects {
		failf(usererror.TooLarge, "%s has too many %s: the limit is %d, so end some first",
			s.Name, sortWords[c.Sort], limits.Effects)
	}
	s.Conditions = append(s.Conditions, c)
}

func (c *Character) drop(i int) { c.Conditions = slices.Delete(c.Conditions, i, i+1) }

// Declared gives nil for a condition that is not one of the ruleset's marks.
func (c *Condition) Declared(book *ruleset.Book) *ruleset.Condition {
	if c.Sort != Marked {
		return nil
	}
	return book.Condition(c.Name)
}

// Label is what a condition is called at the table.
func (c *Condition) Label(book *ruleset.Book) string {
	if c.Sort == Owed && book.Action(c.Name) != nil {
		return book.Action(c.Name).Label
	}
	if written := c.Declared(book); written != nil {
		return written.Label
	}
	return cmp.Or(c.Name, string(c.Sort))
}

// mark gives a mark, as its ruleset combines it with any other of that name. One that is not declared combines as asked.
func (s *sheet) mark(next Condition, combine ruleset.Combine) {
	next.Sort = Marked
	written := next.Declared(s.book)
	if written != nil {
		combine = written.Combine
	}
	if s.isImmuneTo(written) {
		s.tell(Fact{Kind: "immune", Name: written.Label})
		return
	}
	before, could := s.MarkNumber(next.Name), s.canAct()
	s.countFromTurn(&next)
	if i := s.Find(Marked, next.Name); i >= 0 && combine != ruleset.StayApart {
		next = s.combined(s.Conditions[i], next, combine)
		next.ID = s.Conditions[i].ID
		s.drop(i)
	} else if combine == ruleset.AddUp {
		next.Number = max(next.Number, 1)
	}
	if next.Number > limits.Amount {
		failf(usererror.TooLarge, "%s would have too much %s: the limit is %d", s.Name, next.Label(s.book), limits.Amount)
	}
	s.put(next)
	if s.tells(written) {
		told := Fact{Kind: "marked", Name: next.Label(s.book), N: next.Number, Of: -next.Penalty, Parts: s.ending(&next)}
		if next.Number > 0 || combine == ruleset.StayApart {
			told.Kind = "now_has"
		}
		s.tell(told)
	}
	s.raise(event{on: ruleset.OnMarked, subject: next.Name, before: before, amount: s.MarkNumber(next.Name)})
	s.noteUnable(could)
	s.followMark(written)
}

func (s *sheet) combined(old, next Condition, combine ruleset.Combine) Condition {
	switch combine {
	case ruleset.AddUp:
		next.Number, next.Penalty = max(old.Number, 1)+max(next.Number, 1), cmp.Or(next.Penalty, old.Penalty)
		if !next.RunsOut() {
			old.Number, old.Penalty = next.Number, next.Penalty
			return old
		}
	case ruleset.KeepHigher:
		higher := cmp.Or(cmp.Compare(old.Number, next.Number), cmp.Compare(old.Penalty, next.Penalty))
		if cmp.Or(higher, cmp.Compare(s.timeLeft(&old), s.timeLeft(&next))) > 0 {
			return old
		}
	}
	return next
}

// timeLeft is roughly how long a condition has left, for choosing between two.
func (s *sheet) timeLeft(c *Condition) gametime.Duration {
	switch {
	case c.Ends > 0:
		return c.Ends - s.now()
	case c.Turns > 0 && c.Counting:
		return gametime.Duration(c.Turns-1) * s.book.RoundLength
	case c.UntilEnd && c.Counting:
		return 0
	case c.UntilEnd:
		return s.book.RoundLength + gametime.Second
	case c.RunsOut():
		return gametime.Duration(max(c.Turns, 1)) * s.book.RoundLength
	}
	return 2 * gametime.Longest
}

func (s *sheet) tells(written *ruleset.Condition) bool {
	return s.ledger != nil && (written == nil || !written.Quiet)
}

// ending names nobody, since the one whose turn it waits for may be a secret.
func (s *sheet) ending(c *Condition) []Fact {
	switch {
	case c.Ends > 0 && (c.Ends-s.now())%s.book.RoundLength == 0 && (c.Ends-s.now())%gametime.Minute != 0:
		return []Fact{{Kind: "for_rounds", N: int64((c.Ends - s.now()) / s.book.RoundLength)}}
	case c.Ends > 0:
		return []Fact{{Kind: "for_time", Time: c.Ends - s.now()}}
	case c.Turns > 0:
		return []Fact{{Kind: "for_turns", N: c.Turns}}
	case c.UntilEnd && c.Until == s.ID:
		return []Fact{{Kind: "until_own_turn_end"}}
	case c.UntilEnd:
		return []Fact{{Kind: "until_later_turn_end"}}
	case c.Until == s.ID:
		return []Fact{{Kind: "until_own_turn"}}
	case c.Until != "":
		return []Fact{{Kind: "until_later_turn"}}
	}
	return nil
}

// allOf stands for a number where everything is meant.
const allOf = math.MaxInt64

// unmark takes some of a mark's number away, oldest first, and the mark with the last of it.
// An id that is not 0 chooses just one of several marks with that name.
func (s *sheet) unmark(id ConditionID, name string, number int64) {
	had := s.MarkNumber(name)
	if number == 0 || had == 0 {
		return
	}
	for i := 0; i < len(s.Conditions) && number > 0; i++ {
		held := &s.Conditions[i]
		switch {
		case held.Sort != Marked || held.Name != name || (id != 0 && held.ID != id):
		case held.Number > number:
			held.Number, number = held.Number-number, 0
		default:
			number -= max(held.Number, 1)
			s.drop(i)
			i--
		}
	}
	written, left := s.book.Condition(name), s.MarkNumber(name)
	label := (&Condition{Sort: Marked, Name: name}).Label(s.book)
	switch {
	case !s.tells(written):
	case left > 0 && id != 0 && s.Conditions[s.Find(Marked, name)].Number == 0:
		s.tell(Fact{Kind: "loses_one", Name: label, N: left})
	case left > 0:
		s.tell(Fact{Kind: kindLowered, Name: label, N: left})
	case written != nil && (written.Combine == ruleset.AddUp || written.Combine == ruleset.StayApart):
		s.tell(Fact{Kind: "unmarked", Name: label, N: had})
	default:
		s.tell(Fact{Kind: "unmarked", Name: label})
	}
	if left == 0 {
		s.raise(event{on: ruleset.OnUnmarked, subject: name})
	}
	s.followMark(written)
}

// followMark takes a change in a mark through to the pools and the state.
func (s *sheet) followMark(written *ruleset.Condition) {
	if written != nil && written.Shapes {
		s.reshapeKeeping(written.KeepsCurrent, named(written.Label))
	}
	s.settle(happening{})
}

// reshapeKeeping can leave each pool's current value where it was, as far as its new maximum allows.
func (s *sheet) reshapeKeeping(current bool, why Fact) {
	before := s.clone()
	s.reshape(why)
	if !current {
		return
	}
	for i := range s.Pools {
		if old := before.Pool(s.Pools[i].Name); old != nil {
			s.setCurrent(&s.Pools[i], max(old.Current(), s.pools[i].floor), why)
		}
	}
}

// setCurrent goes no higher than the maximum.
func (s *sheet) setCurrent(pool *Pool, current int64, why Fact) {
	if short := min(current, pool.Max) - pool.Current(); short > 0 {
		s.record(pool.Name, because(why).of(pool.cutTo(pool.Taken()-short)))
	} else {
		pool.take(Wound{Points: -short}, s.book)
		s.record(pool.Name, because(why).of(short))
	}
}

// runOut ends the conditions whose time has come.
func (s *sheet) runOut(due func(*Condition) bool) {
	var ended []Condition
	for i := 0; i < len(s.Conditions); i++ {
		if due(&s.Conditions[i]) {
			ended = append(ended, s.Conditions[i])
			s.drop(i)
			i--
		}
	}
	if len(ended) == 0 {
		return
	}
	var shapers []string
	keepsCurrent := false
	for _, c := range ended {
		written := c.Declared(s.book)
		if s.tells(written) {
			s.tellEnd(&c)
		}
		if c.Sort == Boosted || (written != nil && written.Shapes) {
			shapers = append(shapers, c.Label(s.book))
			keepsCurrent = keepsCurrent || (written != nil && written.KeepsCurrent)
		}
		if written != nil {
			s.raise(event{on: ruleset.OnRunningOut, subject: c.Name})
		}
	}
	if len(shapers) > 0 {
		s.reshapeKeeping(keepsCurrent, Fact{Kind: "ended", Names: shapers})
	}
	s.settle(happening{})
}

var endKinds = map[Sort]Kind{Boosted: "boost_ended", Maimed: "limb_regrown", Marked: "ran_out"}

func (s *sheet) tellEnd(c *Condition) {
	if c.Worn > 0 && c.Number <= 1 {
		s.ledger.forget(kindLowered, c.Label(s.book))
		s.tell(Fact{Kind: "worn_off", Name: c.Label(s.book)})
	} else if written := c.Declared(s.book); written != nil && written.EndsAfterFight != nil && !c.RunsOut() {
		s.tell(Fact{Kind: "unmarked", Name: written.Label})
	} else if c.Sort == Injured {
		s.tell(Fact{Kind: "injury_healed", Name: injuryCalled(s.book, c.Name)})
	} else if kind, known := endKinds[c.Sort]; known {
		s.tell(Fact{Kind: kind, Name: c.Label(s.book)})
	} else if c.Sort == Stunned && s.StunnedFor() == 0 {
		s.tell(Fact{Kind: "stun_ended"})
	}
}
