package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Field is an input for a pool's maximum, a stat or an option.
type Field struct {
	ID, Label, Value, Hint, Why string
	Choices                     []string
	// Optional lets a list of choices be left blank.
	Optional bool
	// Needed marks one without which nobody joins the party.
	Needed bool
	// Group is the heading that it stands under, or "". Leads is true of one that every character has, such as hits.
	Group string
	Leads bool
}

// Brief is its label less any word of its group's heading: "wizard" for "wizard level" under "class levels".
func (f Field) Brief() string {
	inHeading := func(word string) bool { return strings.Contains(f.Group, word) }
	return cmp.Or(strings.Join(slices.DeleteFunc(strings.Fields(f.Label), inHeading), " "), f.Label)
}

// FieldGroup is the stats that a ruleset puts under one heading.
type FieldGroup struct {
	Title  string
	Fields []Field
}

func (form StatForm) all() []Field { return slices.Concat(form.Used, form.Pools, form.Unused) }

func (form StatForm) Groups() (groups []FieldGroup) {
	for _, f := range form.all() {
		i := slices.IndexFunc(groups, func(group FieldGroup) bool { return group.Title == f.Group })
		if f.Group != "" && i < 0 {
			groups = append(groups, FieldGroup{f.Group, []Field{f}})
		} else if f.Group != "" {
			groups[i].Fields = append(groups[i].Fields, f)
		}
	}
	return groups
}

// Split gives the fields outside any group: those that are asked for at once, and those that are folded away.
// Rules that have groups work most other figures out from those.
func (form StatForm) Split() (split struct{ First, Folded []Field }) {
	grouped := len(form.Groups()) > 0
	for i, f := range form.all() {
		switch {
		case f.Group != "":
		case f.Leads || f.Needed || f.Value != "" || (i < len(form.Used) && !grouped):
			split.First = append(split.First, f)
		default:
			split.Folded = append(split.Folded, f)
		}
	}
	return split
}

// StatForm puts first what makes a difference under these rules.
type StatForm struct{ Used, Pools, Unused []Field }

const mostPools = 6

func FieldOf(declared ruleset.Field, value string) Field {
	f := Field{ID: declared.ID, Label: declared.Label, Value: value, Choices: declared.Choices}
	switch declared.Type {
	case ruleset.TypeSwitch:
		f.Choices = []string{"on", "off"}
	case ruleset.TypeDice:
		f.Hint = "such as 1d8"
	case ruleset.TypeKinds:
		f.Hint = "such as fire"
	}
	return f
}

// statFormOf holds what was given to a character, so that defaults stay defaults.
func statFormOf(book *ruleset.Book, c *engine.Character) (form StatForm) {
	for _, pool := range book.Pools {
		f := Field{ID: pool.ID, Label: pool.Label, Leads: pool.ID == book.Damage.Pool}
		if pool.Max != nil {
			f.Hint = "by the rules"
		}
		if held := c.Pool(pool.ID); held != nil && held.EnteredMax != nil {
			f.Value = fmt.Sprint(*held.EnteredMax)
		}
		switch {
		case pool.Open:
		// Of many pools that only some have, a form starts with the usual ones.
		case len(book.Pools) > mostPools && pool.Example == 0 && f.Value == "":
			form.Pools = append(form.Pools, f)
		default:
			form.Used = append(form.Used, f)
		}
	}
	for _, stat := range book.Stats {
		value, _ := c.Stat(stat.ID)
		f := FieldOf(stat.Field, value)
		f.Group, f.Leads = stat.Heading, stat.BesideName != ""
		if f.Optional = true; f.Hint == "" && stat.Default.Formula != nil {
			f.Hint = "by the rules"
			if len(stat.Default.Formula.Names()) == 0 {
				f.Hint = stat.Default.Formula.String()
			}
		} else if f.Hint == "" {
			f.Hint = stat.Default.Value
		}
		if book.Uses(stat.ID) {
			form.Used = append(form.Used, f)
		} else {
			form.Unused = append(form.Unused, f)
		}
	}
	return form
}

// markNeeded asks the engine what a newcomer with nothing but hits would lack.
func (form StatForm) markNeeded(book *ruleset.Book) StatForm {
	hits := book.Pool(book.Damage.Pool)
	recruit := engine.Recruit{Name: "Newcomer", Settings: []ruleset.Setting{{Name: hits.ID, Value: "1"}}}
	add := func() (*engine.State, error) {
		state, _, err := engine.Apply(&engine.State{Book: book}, engine.Add{Recruits: []engine.Recruit{recruit}}, "")
		return state, err
	}
	var lacking, wanted []string
	state, err := add()
	if lack, lacks := errors.AsType[*engine.Lack](err); lacks {
		lacking = lack.Stats
		for _, stat := range lacking {
			recruit.Settings = append(recruit.Settings, ruleset.Setting{Name: stat, Value: "1"})
		}
		state, err = add()
	}
	if err == nil {
		standing, _ := state.Standing(state.Characters[0])
		wanted = standing.Wanted
	}
	for i, f := range form.Used {
		form.Used[i].Needed = (f.ID == hits.ID && hits.Max == nil) || slices.Contains(lacking, f.ID) || slices.Contains(wanted, f.ID)
		if slices.Contains(wanted, f.ID) {
			form.Used[i].Why = "It decides when they die."
		} else if hits.Max != nil && hits.Max.Reads(f.ID) && f.Hint == "" {
			form.Used[i].Needed, form.Used[i].Why = true, "It gives the "+hits.Label+", unless you type them."
		}
	}
	return form
}
