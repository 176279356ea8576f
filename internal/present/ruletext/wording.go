// Package ruletext tells what a ruleset says: as a reference, as a difference from another, and as a history of decisions.
package ruletext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/diff"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Audience decides whether the rules for monsters are told.
type Audience int

const (
	GM Audience = iota
	Players
)

// writer words one book's rules for one audience. It gives "" for a formula, a length or a pool that is not set.
type writer struct{ diff.Rules }

func writerFor(book *ruleset.Book, audience Audience) writer {
	return writer{diff.Rules{Book: book, ForPlayers: audience == Players}}
}

// inPlay leaves out the entries or steps that the options switch off.
func inPlay[T any](v writer, all []T) []T {
	return lists.Filter(all, func(each T) bool { return !v.SwitchedOff(each) })
}

// maybe is Sprintf, but gives "" if any part is "", so that the words about a key that is not set drop out.
func maybe(format string, parts ...any) string {
	if slices.Contains(parts, "") {
		return ""
	}
	return fmt.Sprintf(format, parts...)
}

func onlyIf(holds bool, text string) string { return either(holds, text, "") }

func either(holds bool, yes, no string) string {
	if holds {
		return yes
	}
	return no
}

// usually also knows the stats whose default is a plain number.
func (v writer) usually() formula.Scope {
	return formula.Scope{Lookup: func(name string) (value formula.Value, err error) {
		if stat := v.Stat(name); stat != nil && stat.Default.Formula != nil {
			value.Number, err = stat.Default.Formula.Number(v.Known())
			return value, err
		}
		return v.Lookup(name)
	}}
}

func (v writer) formula(f *formula.Formula) string {
	if f == nil {
		return ""
	}
	return v.settled(f.Settle(v.Known()))
}

func (v writer) settled(f formula.Settled) string { return f.Say(v.wording()) }
func (v writer) test(f formula.Settled) string    { return f.SayTest(v.wording()) }
func (v writer) wording() formula.Wording         { return formula.Wording{Name: v.name, Clause: v.clause} }

// measure reads "8 hours (4 if you have trance)".
func (v writer) measure(f *formula.Formula, unit string) string {
	if f == nil {
		return ""
	}
	test, then, otherwise, branches := f.Settle(v.Known()).Branches()
	usual := strings.TrimSpace(v.settled(otherwise) + " " + unit)
	if !branches {
		return usual
	}
	return usual + " (" + v.settled(then) + " if " + v.test(test) + ")"
}

var presentNames = map[string]string{
	ruleset.NameMonster: "a monster", ruleset.NameActionPenalty: "the penalty on actions",
	ruleset.NameCastingPenalty: "the penalty on casting",
	ruleset.NameNatural:        "the natural roll", ruleset.NameMargin: "the margin", ruleset.NameRoll: "the roll",
	ruleset.NameAmount: "the amount", ruleset.NameFirstDie: "the first die", ruleset.NameInFight: "being in a fight",
	ruleset.NameCanAct: "being able to act",
	ruleset.NameDamage: "the damage", ruleset.NameExcess: "the damage left over", ruleset.NameBefore: "what you had before",
	ruleset.NameCritical: "a critical hit", ruleset.NameSubdue: "a blow to subdue",
}

func (v writer) name(id string) string {
	if other, turned := strings.CutPrefix(id, ruleset.TargetPrefix); turned {
		return "their " + v.name(other)
	}
	if kind, is := strings.CutPrefix(id, ruleset.DamagePrefix); is {
		return "the " + kind + " damage"
	}
	return cmp.Or(v.NameInWords(id), presentNames[id], spaced.Replace(id))
}

// when reads " if you are bleeding". It gives "" for a condition that is the same for everyone.
func (v writer) when(condition *formula.Formula) string {
	if condition == nil {
		return ""
	}
	settled := condition.Settle(v.Known())
	_, known := settled.Constant()
	return onlyIf(!known, " if "+v.test(settled))
}

func (v writer) span(s *ruleset.Span) string {
	if s == nil || s.Count == nil {
		return s.String()
	}
	if length, err := s.Length(v.Known(), v.RoundLength); err == nil {
		return length.String()
	}
	text := v.measure(s.Count, s.Unit)
	stat := v.Stat(s.Count.String())
	if _, _, _, branches := s.Count.Settle(v.Known()).Branches(); stat == nil {
		count := v.formula(s.Count)
		return either(branches || simple(count) || s.Unit == "", text, "a number of "+s.Unit+" equal to "+count)
	}
	// "hours of sleep needed hours" would not read.
	text = "your " + stat.Label
	if !strings.Contains(text, strings.TrimSuffix(s.Unit, "s")) {
		text += ", in " + s.Unit
	}
	return text + maybe(" (usually %s)", v.usual(stat.Default.Formula))
}

// usual is a default as it is for a character who was given nothing that it reads, where that is known.
func (v writer) usual(f *formula.Formula) string {
	if f != nil {
		if n, err := f.Number(v.Known()); err == nil {
			return n.String()
		}
	}
	return v.formula(f)
}

// doing reads "resting, meditating or asleep".
func doing(activities []ruleset.Activity) string {
	alive := ruleset.Activities[:slices.Index(ruleset.Activities, ruleset.Dying)]
	var words []string
	if len(activities) >= len(alive) && slices.Equal(activities[:len(alive)], alive) {
		words, activities = []string{"doing anything"}, activities[len(alive):]
	}
	return phrase.Join(append(words, lists.Map(activities, ruleset.Activity.Doing)...), "or")
}

// played reads "rmu@core power_level=heroic".
func played(book *ruleset.Book) string {
	return strings.Join(append([]string{book.ID}, lists.Map(book.Settings, ruleset.Setting.String)...), " ")
}

// Rule words one of a book's recovery rules in a line.
func Rule(book *ruleset.Book, rule *ruleset.Rule) string {
	return book.Pool(rule.Pool).Label + " while " + doing(rule.During) + ": " + writerFor(book, GM).rate(rule)
}

// Formula words one of a book's formulas for the GM.
func Formula(book *ruleset.Book, f *formula.Formula) string { return writerFor(book, GM).formula(f) }

func (v writer) allowed(stat *ruleset.Stat) string {
	usual := func(format string, d ruleset.Default) string {
		return maybe(format, cmp.Or(v.formula(d.Formula), d.Value))
	}
	forMonsters := onlyIf(!v.ForPlayers, usual("; for a monster, usually %s", stat.MonsterDefault))
	return Allowed(stat.Field) + usual(", usually %s", stat.Default) + forMonsters
}

var typeWords = map[ruleset.FieldType]string{
	ruleset.TypeSwitch: "on or off", ruleset.TypeDuration: "a length of time", ruleset.TypeKinds: "kinds of damage",
	ruleset.TypeImmunities: "conditions that you cannot be given",
	ruleset.TypeDice:       "dice", ruleset.TypeText: "any text, for the GM to read",
	ruleset.TypeWhole: "a whole number", ruleset.TypeNumber: "a number", ruleset.TypeShare: "a share",
}

// Allowed reads "on or off", "0% to 100%" or "average (5%) or superior (10%)".
func Allowed(field ruleset.Field) string {
	switch least, most := field.Range(); {
	case field.Type == ruleset.TypeChoice:
		choices := slices.Clone(field.Choices)
		for i, value := range field.Values {
			choices[i] += " (" + value.Shown + ")"
		}
		return phrase.Join(choices, "or")
	case !field.Type.Numeric():
	case field.Min != nil && field.Max != nil:
		return field.Show(least) + " to " + field.Show(most)
	case field.Min != nil:
		return field.Show(least) + " or more"
	case field.Max != nil:
		return "up to " + field.Show(most)
	}
	return typeWords[field.Type]
}
