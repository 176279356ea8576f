// Package ruletext tells what a ruleset says: as a reference, as a difference from another, and as a history of decisions.
package ruletext

import (
	"cmp"
	"slices"
	"strings"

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

// writer words one book's rules for one audience.
type writer struct {
	*ruleset.Book
	audience Audience
}

func (v writer) rules() diff.Rules {
	return diff.Rules{Book: v.Book, ForPlayers: v.audience == Players}
}
func (v writer) scope() formula.Scope { return v.rules().Known() }

// usually also knows the stats whose default is a plain number.
func (v writer) usually() formula.Scope {
	return formula.Scope{Lookup: func(name string) (value formula.Value, err error) {
		if stat := v.Stat(name); stat != nil && stat.Default.Formula != nil {
			value.Number, err = stat.Default.Formula.Number(v.scope())
			return value, err
		}
		return v.Lookup(name)
	}}
}

func (v writer) formula(f *formula.Formula) string { return v.settled(f.Settle(v.scope())) }

func (v writer) settled(f formula.Settled) string { return f.Say(v.wording()) }
func (v writer) test(f formula.Settled) string    { return f.SayTest(v.wording()) }
func (v writer) wording() formula.Wording         { return formula.Wording{Name: v.name, Clause: v.clause} }

// measure reads "8 hours (4 if you have trance)".
func (v writer) measure(f *formula.Formula, unit string) string {
	settled := f.Settle(v.scope())
	test, then, otherwise, branches := settled.Branches()
	if !branches {
		return strings.TrimSpace(v.settled(settled) + " " + unit)
	}
	usual := strings.TrimSpace(v.settled(otherwise) + " " + unit)
	return usual + " (" + v.settled(then) + " if " + v.test(test) + ")"
}

var presentNames = map[string]string{
	ruleset.NameMonster: "a monster", ruleset.NameActionPenalty: "the penalty on actions",
	ruleset.NameCastingPenalty: "the penalty on casting",
	ruleset.NameNatural:        "the natural roll", ruleset.NameMargin: "the margin", ruleset.NameRoll: "the roll",
	ruleset.NameAmount: "the amount",
	ruleset.NameDamage: "the damage", ruleset.NameExcess: "the damage left over", ruleset.NameBefore: "what you had before",
	ruleset.NameCritical: "a critical hit", ruleset.NameSubdue: "a blow to subdue",
}

func (v writer) name(id string) string {
	if other, turned := strings.CutPrefix(id, ruleset.TargetPrefix); turned {
		return "their " + v.name(other)
	}
	name, part, _ := strings.Cut(id, ".")
	switch stat, pool := v.Stat(id), v.Pool(name); {
	case stat != nil:
		return stat.Label
	case pool != nil && part == ruleset.NameCurrent:
		return pool.Label + " left"
	case pool != nil && part == ruleset.NameTaken:
		return pool.Label + " lost"
	case pool != nil:
		return "max " + pool.Label
	case v.Condition(id) != nil:
		return v.Condition(id).Label
	}
	return cmp.Or(presentNames[id], id)
}

func (v writer) pool(id string) string { return v.Pool(id).Label }

// condition gives "" for one that always holds, and false for one that never does.
func (v writer) condition(when *formula.Formula) (text string, possible bool) {
	if when == nil {
		return "", true
	}
	settled := when.Settle(v.scope())
	if n, known := settled.Constant(); known {
		return "", !n.IsZero()
	}
	return " if " + v.test(settled), true
}

func (v writer) span(s *ruleset.Span) string {
	if length, err := s.Length(v.scope(), v.RoundLength); err == nil {
		return length.String()
	}
	if s.Count == nil {
		return s.Fixed.String()
	}
	text := v.measure(s.Count, s.Unit)
	stat := v.Stat(s.Count.String())
	if stat == nil {
		return text
	}
	// "hours of sleep needed hours" would not read.
	text = "your " + stat.Label
	if !strings.Contains(text, strings.TrimSuffix(s.Unit, "s")) {
		text += ", in " + s.Unit
	}
	if usual := stat.Default.Formula; usual != nil {
		text += " (usually " + v.formula(usual) + ")"
	}
	return text
}

// doing reads "resting, meditating or asleep".
func doing(activities []ruleset.Activity) string {
	alive := ruleset.Activities[:slices.Index(ruleset.Activities, ruleset.Dying)]
	var words []string
	if len(activities) >= len(alive) && slices.Equal(activities[:len(alive)], alive) {
		words, activities = []string{"doing anything"}, activities[len(alive):]
	}
	for _, activity := range activities {
		words = append(words, activity.Doing())
	}
	return phrase.Join(words, "or")
}

// played reads "rmu@core power_level=heroic".
func played(book *ruleset.Book) string {
	words := []string{book.ID}
	for _, setting := range book.Settings {
		words = append(words, setting.String())
	}
	return strings.Join(words, " ")
}

// Rule words one of a book's recovery rules in a line.
func Rule(book *ruleset.Book, rule *ruleset.Rule) string {
	return book.Pool(rule.Pool).Label + " while " + doing(rule.During) + ": " + writer{Book: book}.rate(rule)
}

// Formula words one of a book's formulas for the GM.
func Formula(book *ruleset.Book, f *formula.Formula) string { return writer{Book: book}.formula(f) }
