package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

var sortWords = map[Sort]string{
	Marked: "marks", Stunned: "stuns", Bleeding: "bleeding wounds", Injured: "injuries",
	Maimed: "lost limbs", Boosted: "boosts", Healing: "remedies at work",
}

// put adds a condition, after the others.
func (s *sheet) put(c Condition) {
	if len(s.Conditions) >= limits.Effects && len(s.Having(c.Sort)) >= limits.Effects {
		s.fail(usererror.New(usererror.TooLarge, "%s has too many %s: the limit is %d, so end some first",
			s.Name, sortWords[c.Sort], limits.Effects))
		return
	}
	s.Conditions = append(s.Conditions, c)
}

func (s *sheet) drop(i int) { s.Conditions = slices.Delete(s.Conditions, i, i+1) }

// Declared gives nil for a condition that is not one of the ruleset's marks.
func (c *Condition) Declared(book *ruleset.Book) *ruleset.Condition {
	if c.Sort != Marked {
		return nil
	}
	return book.Condition(c.Name)
}

// Label is what a condition is called at the table.
func (c *Condition) Label(book *ruleset.Book) string {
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
	before := s.MarkNumber(next.Name)
	if i := s.Find(Marked, next.Name); i >= 0 && combine != ruleset.StayApart {
		next = s.combined(s.Conditions[i], next, combine)
		next.ID = s.Conditions[i].ID
		s.drop(i)
	} else if combine == ruleset.AddUp {
		next.Number = max(next.Number, 1)
	}
	if next.Number > limits.Amount {
		s.fail(usererror.New(usererror.TooLarge, "%s would have too much %s: the limit is %d", s.Name, next.Label(s.book), limits.Amount))
	}
	s.put(next)
	if s.tells(written) {
		verb := "is marked"
		if next.Number > 0 || combine == ruleset.StayApart {
			verb = "now has"
		}
		s.tell("%s %s", verb, s.markText(&next))
	}
	s.raise(event{on: ruleset.OnMarked, subject: next.Name, before: before, amount: s.MarkNumber(next.Name)})
	s.followMark(written, next.Name)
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
	case c.RunsOut():
		return gametime.Duration(max(c.Turns, 1)) * s.book.RoundLength
	}
	return 2 * gametime.Longest
}

func (s *sheet) tells(written *ruleset.Condition) bool {
	return s.ledger != nil && (written == nil || !written.Quiet)
}

// markText reads "fear 2 (-20) for 3 turns".
func (s *sheet) markText(c *Condition) string {
	text := c.Label(s.book)
	if c.Number > 0 {
		text += fmt.Sprintf(" %d", c.Number)
	}
	if c.Penalty != 0 {
		text += fmt.Sprintf(" (%+d)", -c.Penalty)
	}
	return text + s.endText(c)
}

// endText names nobody, since the one whose turn it waits for may be a secret.
func (s *sheet) endText(c *Condition) string {
	switch {
	case c.Ends > 0:
		return " for " + (c.Ends - s.now()).String()
	case c.Turns > 0:
		return " for " + phrase.Count(c.Turns, "turn")
	case c.Until == s.ID:
		return " until its next turn"
	case c.Until != "":
		return " until a later turn"
	}
	return ""
}

// allOf stands for a number where everything is meant.
const allOf = math.MaxInt64

// unmark takes some of a mark's number away, oldest first, and the mark with the last of it.
func (s *sheet) unmark(name string, number int64) { s.unmarkOnly(0, name, number) }

// unmarkOnly is unmark for just one of several marks with a name, unless its id is 0.
func (s *sheet) unmarkOnly(id ConditionID, name string, number int64) {
	if number == 0 || s.MarkNumber(name) == 0 {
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
		s.tell("loses one %s, and still has %d", label, left)
	case left > 0:
		s.tell("is down to %s %d", label, left)
	default:
		s.tell("is no longer marked %s", label)
	}
	if left == 0 {
		s.raise(event{on: ruleset.OnUnmarked, subject: name})
	}
	s.followMark(written, name)
}

// followMark takes a change in a mark through to the pools and the state.
func (s *sheet) followMark(written *ruleset.Condition, why string) {
	if written != nil && written.Shapes {
		s.reshapeKeeping(written.KeepsCurrent, why)
	}
	if s.err == nil {
		s.settle(happening{})
	}
}

// reshapeKeeping can leave each pool's current value where it was, as far as its new maximum allows.
func (s *sheet) reshapeKeeping(current bool, why string) {
	before := s.clone()
	s.reshape(why)
	if !current || s.err != nil {
		return
	}
	for i := range s.Pools {
		pool := &s.Pools[i]
		old := before.Pool(pool.Name)
		if old == nil {
			continue
		}
		if short := min(old.Current(), pool.Max) - pool.Current(); short > 0 {
			s.record(pool.Name, because(why).of(pool.cutTo(pool.Taken()-short)))
		} else {
			pool.take(Wound{Points: -short}, s.book)
			s.record(pool.Name, because(why).of(short))
		}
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
			shapers = append(shapers, c.Name)
			keepsCurrent = keepsCurrent || (written != nil && written.KeepsCurrent)
		}
		if written != nil {
			s.raise(event{on: ruleset.OnRunningOut, subject: c.Name})
		}
	}
	if len(shapers) > 0 {
		s.reshapeKeeping(keepsCurrent, phrase.Join(shapers, "and")+" ended")
	}
	if s.err == nil {
		s.settle(happening{})
	}
}

func (s *sheet) tellEnd(c *Condition) {
	switch c.Sort {
	case Boosted:
		s.tell("loses the boost %s", c.Name)
	case Maimed:
		s.tell("regrows the %s", c.Name)
	case Injured:
		s.tell("is over the %s", c.Name)
	case Marked:
		s.tell("is no longer marked %s: it has run out", c.Label(s.book))
	case Stunned:
		if s.StunnedFor() == 0 {
			s.tell("is no longer stunned")
		}
	}
}
