package ruleset

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Requirement is a test in the ruleset's own labels, for people who do not read formulas: "the level is at least 5".
func (b *Book) Requirement(test *formula.Formula) string {
	return test.Settle(b.Scope()).SayTest(formula.Wording{Name: b.nameInTest, Clause: b.yesOrNo})
}

func (b *Book) nameInTest(name string) string {
	if other, turned := strings.CutPrefix(name, TargetPrefix); turned {
		return "the target's " + b.nameInTest(other)
	}
	return cmp.Or(b.NameInWords(name), name)
}

var subjectWords = map[string]string{
	NameInjuryPenalty: "the injury's penalty", NameInjuryType: "the injury's type", NameInjuryHead: "a head injury",
	NameInjuryTreated: "a treated injury", NameInjuryHours: "the hours since the injury",
	NameWoundBleeding: "the wound's bleeding", NameWoundHeld: "the bleeding that first aid holds",
}

// NameInWords reads "hits left" for hits.current. It gives "" for a name that the ruleset does not declare.
func (b *Book) NameInWords(name string) string {
	switch m := b.Meaning(name); {
	case m.Stat != nil:
		return m.Stat.Label
	case m.Condition != nil:
		return m.Condition.Label
	case find(b.Formulas, name) != nil:
		return find(b.Formulas, name).Label
	case find(b.Charts, name) != nil:
		return find(b.Charts, name).Label
	case m.Pool == nil:
		return subjectWords[name]
	case m.Part == NameCurrent:
		return m.Pool.Label + " left"
	case m.Part == NameTaken:
		return m.Pool.Label + " lost"
	default:
		return "max " + m.Pool.Label
	}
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
	case name == NameCanAct:
		return who + is + "able to act"
	case name == NameInFight:
		return who + is + "in a fight"
	case name == NameBleeding:
		return who + is + "bleeding"
	case b.Condition(name) != nil:
		return who + is + "marked " + b.nameInTest(name)
	case b.Stat(name) != nil:
		return who + has + b.nameInTest(name)
	}
	return ""
}
