package ruletext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// person is whom a sentence is about: the reader, or the target of an action.
type person struct{ subject, owner string }

var (
	you  = person{"you", "your"}
	they = person{"they", "their"}
)

func (p person) is(holds bool, what string) string {
	return p.subject + either(holds, " are ", " are not ") + what
}

// clause reads "you have at least 1 hit" or "they are not marked treated".
func (v writer) clause(test formula.Test) string {
	who := you
	if name, turned := strings.CutPrefix(test.Name, ruleset.TargetPrefix); turned {
		who, test.Name = they, name
	}
	if holds, is := test.Truth(); is {
		if text := v.truth(who, test.Name, holds); text != "" {
			return text
		}
	}
	pool, part, _ := strings.Cut(test.Name, ".")
	switch stat := v.Stat(test.Name); {
	case stat != nil && stat.Type == ruleset.TypeKinds && test.Value == ruleset.None:
		return who.subject + either(test.Op == "==", " have no ", " have ") + stat.Label
	case stat != nil, v.Condition(test.Name) != nil, test.Name == ruleset.NameBleeding:
		return who.owner + " " + v.name(test.Name) + " " + test.Relation() + " " + test.Value
	case v.Pool(pool) != nil && part == ruleset.NameCurrent:
		return who.subject + " have " + v.holding(test, pool)
	case v.Pool(pool) != nil:
		return ""
	case test.Name == ruleset.NameState, test.Name == ruleset.NameActivity:
		return who.is(test.Op == "==", either(test.Name == ruleset.NameState, test.Value, ruleset.Activity(test.Value).Doing()))
	case test.Name == ruleset.NameBefore:
		return "you had " + v.holding(test, v.Damage.Pool) + " before"
	}
	return ""
}

var builtinStates = map[string]string{
	ruleset.NameMonster: "a monster", ruleset.NameBleeding: "bleeding", ruleset.NameStun: "stunned",
	ruleset.NameInFight: "in a fight", ruleset.NameCanAct: "able to act",
}

// truth gives "" for a name that is more than a yes or a no.
func (v writer) truth(who person, name string, holds bool) string {
	switch stat, condition := v.Stat(name), v.Condition(name); {
	case stat != nil && stat.Type == ruleset.TypeSwitch:
		return who.subject + either(holds, " have ", " do not have ") + stat.Label
	case stat != nil, v.Pool(name) != nil:
		return ""
	case condition != nil && numbered(condition):
		return who.subject + either(holds, " have any ", " have no ") + condition.Label
	case condition != nil:
		return who.is(holds, marked(condition))
	case builtinStates[name] != "":
		return who.is(holds, builtinStates[name])
	case name == ruleset.NameInjuryHead || name == ruleset.NameInjuryTreated:
		return either(holds, "it is ", "it is not ") + v.name(name)
	case slices.Contains(ruleset.IDs(v.Formulas), name):
		return either(holds, "it is ", "it is not ") + onlyIf(who == they, "for them ") + v.name(name)
	case name == ruleset.NameWoundHeld:
		return "first aid " + either(holds, "already holds", "does not yet hold") + " the wound"
	case v.QualityCalled(name) != nil:
		return either(holds, "the blow is ", "the blow is not ") + v.QualityCalled(name).Label
	case name == ruleset.NameCritical:
		return either(holds, "it is", "it is not") + " a critical hit"
	case name == ruleset.NameSubdue:
		return either(holds, "the blow is", "the blow is not") + " meant to subdue"
	}
	return ""
}

func numbered(c *ruleset.Condition) bool {
	return c.Combine == ruleset.AddUp || (c.Penalty != nil && c.Penalty.Reads(c.ID))
}

// marked leaves the word out for a ruleset's bookkeeping, which nobody sees as a mark.
func marked(c *ruleset.Condition) string { return onlyIf(!c.Quiet, "marked ") + c.Label }

var quantities = map[string]string{"!=": "other than ", "<": "under ", "<=": "at most ", ">": "over ", ">=": "at least "}

var comparatives = map[string]string{
	"==": "as many %s as ", "!=": "more or fewer %s than ", "<": "fewer %s than ", "<=": "no more %s than ",
	">": "more %s than ", ">=": "at least as many %s as ",
}

// holding reads "no hits" or "at least 1 hit".
func (v writer) holding(test formula.Test, pool string) string {
	switch {
	case test.Value == "0" && test.Op == "==":
		return "no " + v.LabelOf(pool)
	case test.Value == "0" && test.Op == ">":
		return "some " + v.LabelOf(pool)
	case strings.Contains(test.Value, " "):
		return fmt.Sprintf(comparatives[test.Op], v.LabelOf(pool)) + test.Value
	}
	return quantities[test.Op] + v.points(test.Value, []string{pool})
}
