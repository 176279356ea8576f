package ruleset

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Book is a ruleset with its options chosen: what a table plays by. It is immutable.
type Book struct {
	*Ruleset
	// Text is the files that the ruleset was made from.
	Text Text
	// Settings has every option, in the ruleset's order.
	Settings    []Setting
	RoundLength gametime.Duration
	values      []formula.Value
	*index

	partyDefaults, monsterDefaults func() Figures
}

// Setting is a value given to an option or a stat.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (s Setting) String() string { return s.Name + "=" + s.Value }

// Open checks the text and chooses its options; those not given take their defaults.
func (t Text) Open(settings []Setting) (*Book, error) { return t.Reopen(settings, nil) }

// Reopen is Open for text that has been opened before. It spares every command the checks of the files that it is told are sound.
func (t Text) Reopen(settings []Setting, sound []string) (*Book, error) {
	ruleset, err := t.compile(sound)
	if err != nil {
		return nil, err
	}
	return (&Book{Ruleset: ruleset, Text: t, index: newIndex(ruleset)}).With(settings)
}

// With gives the same book with some options changed.
func (b *Book) With(settings []Setting) (*Book, error) {
	chosen := lists.Map(b.Options, func(option *Option) Setting { return Setting{option.ID, option.Default} })
	copy(chosen, b.Settings)
	for _, setting := range settings {
		option, err := b.OptionCalled(setting.Name)
		if err != nil {
			return nil, err
		}
		chosen[slices.Index(b.Options, option)].Value = setting.Value
	}
	next := &Book{Ruleset: b.Ruleset, Text: b.Text, Settings: chosen, index: b.index}
	for i, option := range b.Options {
		value, err := option.Value(chosen[i].Value)
		if err != nil {
			return nil, err
		}
		chosen[i].Value = value.Text
		next.values = append(next.values, value)
	}
	next.partyDefaults = sync.OnceValue(func() Figures { return next.workOutDefaults(false) })
	next.monsterDefaults = sync.OnceValue(func() Figures { return next.workOutDefaults(true) })
	var err error
	if next.RoundLength, err = b.Round.Length.Length(next.Scope(), 0); err != nil {
		return nil, usererror.New(usererror.BadRules, "the round's length %v", err)
	}
	return next, nil
}

// Inherit takes the options that an earlier book had chosen, and then applies the settings given.
// An option that was left at its default is no choice, so it follows this book's default.
func (b *Book) Inherit(earlier *Book, settings []Setting) (*Book, error) {
	kept := slices.DeleteFunc(earlier.Chosen(), func(s Setting) bool { return b.Option(s.Name) == nil })
	return b.With(append(kept, settings...))
}

// Chosen lists the options that are not at their defaults.
func (b *Book) Chosen() []Setting {
	return lists.Filter(b.Settings, func(s Setting) bool { return s.Value != b.Option(s.Name).Usual() })
}

// Lookup gives an option's value to a formula.
func (b *Book) Lookup(name string) (formula.Value, error) {
	if m := b.Meaning(name); m.Option != nil {
		return b.values[m.Place], nil
	}
	return needsCharacter(name)
}

func needsCharacter(name string) (formula.Value, error) {
	return formula.Value{}, fmt.Errorf("reads %s, and so needs a character", name)
}

// Scope lets a formula read the options and nothing else.
func (b *Book) Scope() formula.Scope { return formula.Scope{Lookup: b.Lookup} }

// MayHold is false only for a condition that these options rule out for everyone.
func (b *Book) MayHold(when *formula.Formula) bool {
	holds, err := when.Holds(b.Scope())
	return holds || err != nil
}

// Uses reports whether a stat can make any difference under these options.
func (b *Book) Uses(stat string) bool {
	if (b.Weakness != nil && b.Weakness.Stat == stat) || (b.Monsters != nil && b.Monsters.KilledBy == stat) {
		return true
	}
	written := cmp.Or(b.Stat(stat), &Stat{})
	return written.Type == TypeText || written.Type == TypeImmunities || slices.Contains(b.kindsStats, stat) || b.Reads(stat)
}

// Reroll says what a new round does to initiative: RerollAuto, RerollAsk, or some other word for nothing.
func (b *Book) Reroll() string {
	if b.Initiative == nil {
		return ""
	}
	value, _ := b.Lookup(b.Initiative.Reroll)
	return value.Text
}

// OnlyInitiativeReads reports whether a stat bears on nothing but the roll for initiative.
func (b *Book) OnlyInitiativeReads(stat string) bool {
	return b.Initiative != nil && b.Initiative.Roll.Reads(stat) && len(b.readers[stat]) == 1
}
