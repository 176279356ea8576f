package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Group is one or more characters, as the GM's forms for all of them at once need them.
type Group struct {
	Members []Member
	Book    *ruleset.Book
	Blow    BlowForm
	// Everyone includes the members.
	Everyone []Member
	// HasTurn is true if any has a place in a fight.
	HasTurn, InFight bool
}

// Group takes ids as a form sends them, with commas between.
func (t Table) Group(ids string) (Group, error) {
	state := t.state
	group := Group{Book: state.Book, Blow: t.BlowForm(), Everyone: each(state.Characters, memberOf), InFight: t.InFight()}
	for id := range strings.SplitSeq(ids, ",") {
		found, err := t.Find(id)
		if err != nil {
			return Group{}, err
		}
		c := state.Character(found.ID)
		group.Members, group.HasTurn = append(group.Members, memberOf(c)), group.HasTurn || hasTurn(state, c)
	}
	return group, nil
}

// IDs is what Table.Group takes, and Who what a command does.
func (g Group) IDs() string {
	return strings.Join(lists.Map(g.Members, func(m Member) string { return string(m.ID) }), ",")
}

func (g Group) Who() string {
	return refsOf(lists.Map(g.Members, func(m Member) Named { return m.Named }))
}

// Title is a name, or "5 selected".
func (g Group) Title() string {
	if len(g.Members) == 1 {
		return g.Members[0].Name
	}
	return fmt.Sprint(len(g.Members), " selected")
}

// Monsters is true if all are, and Party if none is.
func (g Group) Monsters() bool {
	return !slices.ContainsFunc(g.Members, func(m Member) bool { return !m.Monster })
}

func (g Group) Party() bool {
	return !slices.ContainsFunc(g.Members, func(m Member) bool { return m.Monster })
}

func (g Group) Activities() []Choice { return activityChoices(g.Book, g.Who(), "") }

// Markable leaves out the ruleset's bookkeeping.
func (g Group) Markable() []*ruleset.Condition {
	return lists.Filter(g.Book.Conditions, func(c *ruleset.Condition) bool { return !c.Quiet && c.While == nil })
}

// Chip is a condition that is worth a button of its own.
type Chip struct {
	ruleset.Naming
	// Timed is true of one that does nothing without a length of time.
	Timed bool
}

// Chips are the conditions to which the rules give an icon or, under rules that give none, all that need no number.
func (g Group) Chips() []Chip {
	all := g.Markable()
	chosen := lists.Filter(all, func(c *ruleset.Condition) bool { return c.Icon != "" })
	if len(chosen) == 0 {
		chosen = lists.Filter(all, func(c *ruleset.Condition) bool { return c.Pips == 0 })
	}
	chosen = lists.Filter(chosen, func(c *ruleset.Condition) bool {
		return !slices.ContainsFunc(g.Book.Letters, func(letter ruleset.Letter) bool { return letter.Means == c.ID })
	})
	return lists.Map(chosen, func(c *ruleset.Condition) Chip { return Chip{c.Naming, c.HoldsClock} })
}

// Boostable lists what a boost can raise.
func (g Group) Boostable() (all []ruleset.Naming) {
	for _, pool := range g.Book.Pools {
		if !pool.Optional && !pool.Open {
			all = append(all, pool.Naming)
		}
	}
	for _, stat := range g.Book.Stats {
		if (stat.Type.Numeric() || stat.Type == ruleset.TypeKinds) && (g.Book.Uses(stat.ID) || stat.BesideName != "") && !stat.ListedIfSet {
			all = append(all, stat.Naming)
		}
	}
	return all
}

// Sheet is all that the side pane shows of one character.
type Sheet struct {
	Card
	Group      Group
	Uses       Uses
	Weaknesses []string
}

// Sheet takes an id as a form sends it.
func (t Table) Sheet(id string) (sheet Sheet, err error) {
	state := t.state
	if sheet.Group, err = t.Group(id); err != nil {
		return Sheet{}, err
	}
	c := state.Character(sheet.Group.Members[0].ID)
	standing, err := state.Standing(c)
	if err != nil {
		return Sheet{}, err
	}
	detail := FullForecast
	if t.InFight() && c.State == engine.OK {
		detail = NoForecast
	}
	if sheet.Card, err = t.cardSource(c).Card(detail); err != nil {
		return Sheet{}, err
	}
	if known := KnownNames(state)[c.ID]; known != c.Name {
		sheet.KnownAs = known
	}
	sheet.Weaknesses, sheet.Block = standing.Weaknesses, StatBlockOf(state, c.Origin)
	if t.InFight() {
		sheet.Offers = slices.DeleteFunc(sheet.Offers, func(offer Offer) bool {
			action := state.Book.Action(offer.Name)
			return action != nil && action.Completes != ""
		})
	}
	sheet.Uses, err = usesOf(state, c, sheet.Offers, lists.Without(state.Characters, c), true)
	return sheet, err
}

// Chips leaves out what it is under already, unless a second adds to the first.
func (s Sheet) Chips() []Chip {
	return slices.DeleteFunc(s.Group.Chips(), func(chip Chip) bool {
		return s.Book.ConditionCalled(chip.ID).Combine != ruleset.AddUp &&
			slices.ContainsFunc(s.Under, func(held Condition) bool { return held.Kind == engine.Marked && held.Name == chip.ID })
	})
}

// Subtitle reads "Level 3 · OB 60 scimitar · DB 15", or "Huge dragon · CR 15 · AC 19".
func (s Sheet) Subtitle() string {
	var parts []string
	if s.Block != nil {
		parts = append(parts, s.Block.Size+" "+s.Block.Type, "CR "+s.Block.Challenge)
	}
	for _, stat := range s.Stats {
		if s.Book.Stat(stat.Name).IsClass && stat.Value != "0" {
			parts = append(parts, phrase.Capital(stat.Name)+" "+stat.Value)
		}
	}
	shown := lists.Filter(s.Stats, func(stat ruleset.Setting) bool {
		declared := s.Book.Stat(stat.Name)
		return stat.Value != ruleset.None && stat.Value != "0" &&
			(declared.BesideName != "" || declared.Type == ruleset.TypeText || (declared.Type == ruleset.TypeChoice && s.Block == nil))
	})
	return strings.Join(lists.NonZero(append(parts, figureLine(s.Book, shown, ""))...), " · ")
}

// Defences are its lists, such as resistances, that are not empty and do not stand beside its name.
func (s Sheet) Defences() (all []Figure) {
	for _, stat := range s.Stats {
		if declared := s.Book.Stat(stat.Name); declared.Type.IsList() && declared.BesideName == "" && stat.Value != ruleset.None {
			all = append(all, Figure{phrase.Capital(declared.Label), strings.Join(ruleset.Kinds(stat.Value), ", ")})
		}
	}
	return all
}

// Injury is the one that a form has named by its id, or nil.
func (s Sheet) Injury(id string) *Condition {
	if i := slices.IndexFunc(s.Under, func(held Condition) bool { return held.Kind == engine.Injured && held.ID.Ref() == id }); i >= 0 {
		return &s.Under[i]
	}
	return nil
}

// EditForm is a character's figures as they were given.
type EditForm struct {
	Group
	Member
	Note   string
	Fields StatForm
}

func (t Table) EditForm(id string) (EditForm, error) {
	group, err := t.Group(id)
	if err != nil {
		return EditForm{}, err
	}
	c := t.state.Character(group.Members[0].ID)
	return EditForm{group, group.Members[0], c.Note, statFormOf(t.state.Book, c)}, nil
}

// AddForm is what the form for adding a character starts with.
type AddForm struct {
	Name            string
	Monster, Hidden bool
	Fields          StatForm
}

func (t Table) AddForm(monster bool) AddForm {
	form := AddForm{Monster: monster, Fields: statFormOf(t.state.Book, &engine.Character{})}
	if !monster {
		form.Fields = form.Fields.markNeeded(t.state.Book)
	}
	return form
}

// CopyForm starts from a character whose id a form has sent.
func (t Table) CopyForm(id string) (AddForm, error) {
	found, err := t.Find(id)
	if err != nil {
		return AddForm{}, err
	}
	c := t.state.Character(found.ID)
	stem, _, _ := engine.Numbered(c.Name)
	return AddForm{t.state.Numbering().Another(stem), c.Monster, c.Hidden, statFormOf(t.state.Book, c)}, nil
}
