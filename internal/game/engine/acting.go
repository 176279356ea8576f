package engine

import "github.com/recoup-rpg/recoup/internal/rules/ruleset"

// hindrance is what keeps a character from acting, such as "dying" or "stunned". It is "" for one who can act.
func (c *Character) hindrance(book *ruleset.Book) string {
	if c.State != OK {
		return string(c.State)
	}
	for i := range c.Conditions {
		held := &c.Conditions[i]
		if written := held.Declared(book); written != nil && written.Incapacitates {
			return written.Label
		} else if held.Sort == Stunned && book.Stun.Incapacitates {
			return "stunned"
		}
	}
	return ""
}

func (s *sheet) canAct() bool { return s.hindrance(s.book) == "" }

// mayTake reports whether the character is able to use an action on a target, whatever else that requires.
func (s *sheet) mayTake(action *ruleset.Action, target *sheet) bool {
	return s.canAct() || (s.State.Alive() && action.WhileDown && (target == s || !action.DownOnlySelf))
}

// noteUnable raises the event for one who could act before a change, and now cannot.
func (s *sheet) noteUnable(could bool) {
	if could && !s.canAct() {
		s.breakOffTask()
		s.raise(event{on: ruleset.OnIncapacitated})
	}
}
