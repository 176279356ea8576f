package ruleset

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Requirement is a test in the ruleset's own labels, for people who do not read formulas: "the level is at least 5".
func (b *Book) Requirement(test *formula.Formula) string {
	return test.Settle(formula.Scope{Lookup: b.Lookup}).SayTest(formula.Wording{Name: b.nameInTest, Clause: b.yesOrNo})
}

func (b *Book) nameInTest(name string) string {
	if other, turned := strings.CutPrefix(name, TargetPrefix); turned {
		return "the target's " + b.nameInTest(other)
	}
	if condition := b.Condition(name); condition != nil {
		return condition.Label
	}
	switch id, part, _ := strings.Cut(name, "."); {
	case part == NameCurrent:
		return b.LabelOf(id) + " left"
	case part == NameTaken:
		return b.LabelOf(id) + " lost"
	case b.Pool(id) != nil:
		return "max " + b.LabelOf(id)
	}
	return strings.ReplaceAll(b.LabelOf(name), "_", " ")
}

// yesOrNo words a test of something that a character either has or lacks.
func (b *Book) yesOrNo(test formula.Test) string {
	holds, isTruth := test.Truth()
	name, turned := strings.CutPrefix(test.Name, TargetPrefix)
	who, is, has := "the character", " is ", " has "
	if turned {
		who = "the target"
	}
	if !holds {
		is, has = " is not ", " has no "
	}
	switch {
	case !isTruth:
	case name == NameMonster:
		return who + is + "a monster"
	case name == NameBleeding:
		return who + is + "bleeding"
	case b.Condition(name) != nil:
		return who + is + "marked " + b.nameInTest(name)
	case b.Stat(name) != nil:
		return who + has + b.nameInTest(name)
	}
	return ""
}
