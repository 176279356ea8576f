package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
)

// Condition is anything that is on a character, with what is left of it.
type Condition struct {
	// ID is for the GM alone, since a gap would tell a player of a condition that the rules keep quiet.
	ID   engine.ConditionID `json:"id,omitempty"`
	Kind engine.Sort        `json:"kind"`
	// Name is what the command that takes it off calls it; stun and plain bleeding have none.
	Name  string `json:"name,omitempty"`
	Label string `json:"label"`
	// Number is a mark's own, or the points a round of bleeding or of mending. Pips, if not 0, is how many marks show it.
	Number int64 `json:"number,omitempty"`
	Pips   int64 `json:"pips,omitempty"`
	// Penalty is negative, but for a bonus.
	Penalty int64 `json:"penalty,omitempty"`
	// DamageKind is that of a bleeding wound, where the rules heal it differently.
	DamageKind string `json:"damage_kind,omitempty"`
	// Effects is what a boost does, such as "hits +5, pp x1.5".
	Effects string `json:"effects,omitempty"`
	// At most one of these says what is left. UntilTurn is a name, and is for the GM alone.
	Left      gametime.Duration `json:"left,omitempty"`
	Rounds    int64             `json:"rounds,omitempty"`
	Turns     int64             `json:"turns,omitempty"`
	UntilTurn string            `json:"until_turn,omitempty"`
	Untreated bool              `json:"untreated,omitempty"`
	// UntilTurnEnd is true if it lasts to the end of that turn.
	UntilTurnEnd bool `json:"until_turn_end,omitempty"`
	// InjuryType and Head are an injury's, and Leaves the penalty that will stay, as a negative number.
	InjuryType string `json:"injury_type,omitempty"`
	Head       bool   `json:"head,omitempty"`
	Leaves     int64  `json:"leaves,omitempty"`
	// SwitchedOff is true of a boost that does nothing just now.
	SwitchedOff bool `json:"off,omitempty"`
	// Against is what an owed roll must reach, if the rules say.
	Against int64 `json:"against,omitempty"`

	// Text reads "must parry, 2 turns left".
	Text string `json:"text"`
	Tone Tone   `json:"-"`
	Tag  Tag    `json:"-"`
	// Public is true if companions' players see it too.
	Public bool `json:"-"`
}

// Tone is how a remark is to be taken.
type Tone string

const (
	Alarm   Tone = "alarm"
	Ailment Tone = "ailment"
	Boon    Tone = "boon"
	Aside   Tone = "aside"
)

// conditionsOf leaves out the ruleset's bookkeeping.
func conditionsOf(state *engine.State, c *engine.Character, awaited map[engine.ID]string) (all []Condition) {
	for _, held := range c.Conditions {
		seen := Condition{
			ID: held.ID, Kind: held.Sort, Name: held.Name, Label: held.Label(state.Book), Number: held.Number, Penalty: -held.Penalty,
			Left: max(held.Ends-state.Clock.Elapsed, 0), Rounds: held.Rounds, Turns: held.Turns, Untreated: held.Untreated(), Tone: Ailment,
			Public: held.Sort == engine.Bleeding || held.Sort == engine.Stunned, Effects: held.Summary(), DamageKind: held.Kind,
			UntilTurn: awaited[held.Until], UntilTurnEnd: held.UntilEnd, Head: held.Head, Leaves: -held.Leaves, SwitchedOff: held.Off,
		}
		switch held.Sort {
		case engine.Injured:
			seen.DamageKind, seen.InjuryType = "", held.InjuryType(state.Book)
		case engine.Owed:
			// Reading the character has already succeeded, and this reads no more than that.
			question, _ := state.Owing(c, held)
			seen.Against, seen.Text = question.N, sentence.Say(question)
		}
		written := held.Declared(state.Book)
		if written != nil {
			if written.Quiet {
				continue
			}
			if seen.Public, seen.Pips = written.Seen, written.Pips; written.HoldsClock {
				seen.Tone = Alarm
			}
		}
		seen.word(held)
		seen.Tag = Tag{iconOf(held, written), seen.short(state.Book.RoundLength)}
		all = append(all, seen)
	}
	return all
}

func (c *Condition) word(held engine.Condition) {
	switch c.Kind {
	case engine.Bleeding:
		c.Tone, c.Text = Alarm, strings.TrimSpace(fmt.Sprintf("%s bleeding %d a round", c.Name, c.Number))
		if c.DamageKind != "" {
			c.Text += " from " + c.DamageKind
		}
	case engine.Stunned:
		c.Text = "stunned for " + phrase.Count(c.Rounds, "round")
		if c.Penalty != 0 {
			c.Text += fmt.Sprintf(" (%d)", c.Penalty)
		}
	case engine.Injured:
		c.Text = fmt.Sprintf("%s %d%s, %s", c.Name, c.Penalty, injuryDetails(*c, held), injuryProgress(*c, held))
		if c.Leaves != 0 && c.Leaves != c.Penalty {
			c.Text += fmt.Sprintf(", and %d will stay", c.Leaves)
		}
	case engine.Held:
		c.Tone, c.Text = Aside, strings.TrimSpace(fmt.Sprintf("%s bleeding %d held by %s", c.Name, c.Number, held.Detail))
	case engine.Owed:
		c.Tone = Alarm
	case engine.Maimed:
		if c.Text = c.Name + " lost"; c.Left > 0 {
			c.Text = fmt.Sprintf("%s regrows in %s", c.Name, c.Left)
		}
	case engine.Boosted:
		c.Tone, c.Text = Boon, fmt.Sprintf("%s (%s%s)", c.Name, c.Effects, c.remainder(held))
		if c.SwitchedOff {
			c.Tone, c.Text = Aside, c.Text+", switched off"
		}
	case engine.Healing:
		c.Tone, c.Text = Boon, fmt.Sprintf("%s heals %d a round, %s left", c.Name, c.Number, phrase.Count(c.Rounds, "round"))
	default:
		if c.Text = c.Label; c.Number > 0 {
			c.Text += fmt.Sprintf(" %d", c.Number)
		}
		if c.Penalty != 0 {
			c.Text += fmt.Sprintf(" %+d", c.Penalty)
		}
		if c.Text += c.remainder(held); c.Penalty > 0 {
			c.Tone = Boon
		}
	}
}

// injuryDetails reads " (bone, head)". It leaves out what the name says, and a type that nobody gave.
func injuryDetails(c Condition, held engine.Condition) string {
	var details []string
	if held.Kind != "" {
		details = append(details, c.InjuryType)
	}
	if c.Head {
		details = lists.Union(details, []string{engine.HeadWord})
	}
	if details = lists.Without(details, "", c.Name); len(details) == 0 {
		return ""
	}
	return " (" + strings.Join(details, ", ") + ")"
}

func injuryProgress(c Condition, held engine.Condition) string {
	switch {
	case c.Untreated:
		return "untreated"
	case c.Left == 0:
		return "for good"
	case held.Every > 0 || c.Left < gametime.Day && held.Alone > 0:
		return c.Left.String() + " left"
	}
	return phrase.Count(daysIn(c.Left), "day") + " left"
}

func daysIn(time gametime.Duration) int64 { return int64((time + gametime.Day - 1) / gametime.Day) }

func (c *Condition) remainder(held engine.Condition) string {
	switch {
	case c.Left > 0:
		return ", " + c.Left.String() + " left"
	case c.Turns > 0:
		return ", " + phrase.Count(c.Turns, "turn") + " left"
	case c.UntilTurn != "" && c.UntilTurnEnd:
		return ", until the end of " + c.UntilTurn + "'s turn"
	case c.UntilTurn != "":
		return ", until " + c.UntilTurn + "'s turn"
	case held.Until != "":
		return ", until a later turn"
	}
	return ""
}

// Off gives the line that takes just this one off its bearer, who is named by a word of a command.
func (c Condition) Off(bearer string) string {
	verb := "cure"
	switch c.Kind {
	case engine.Marked:
		verb = "unmark"
	case engine.Boosted:
		verb = "unboost"
	case engine.Bleeding:
		verb = "stanch"
	case engine.Owed:
		verb = "dismiss"
	}
	return verb + " " + phrase.Typed(bearer) + " " + c.ID.Ref()
}

// Having gives its conditions of one kind.
func (c Character) Having(kind engine.Sort) []Condition {
	return lists.Filter(c.Under, func(held Condition) bool { return held.Kind == kind })
}

// NeedsID reports whether a condition shares its name with another, so that only its id can tell a command which is meant.
func (c Character) NeedsID(held *Condition) bool {
	return held != nil && held.ID != 0 && slices.ContainsFunc(c.Under, func(other Condition) bool {
		return other.ID != held.ID && other.Kind == held.Kind && engine.Fold(other.Name) == engine.Fold(held.Name)
	})
}

// Remark is something that ails or aids a character, besides its pools' numbers.
type Remark struct {
	Tone Tone
	Text string
	Tag
	// Condition is nil for a remark that is about none.
	Condition *Condition
	// Task is true of the one that says what the character is busy with.
	Task bool
	// Dose names the remedy, in one that counts doses.
	Dose string
}

// Reopens is true of a wound that first aid holds.
func (r Remark) Reopens() bool { return r.Condition != nil && r.Condition.Kind == engine.Held }

func (r Remark) IsOwed() bool { return r.Condition != nil && r.Condition.Kind == engine.Owed }

func (r Remark) Treatable() bool {
	return r.Condition != nil && (r.Condition.Kind == engine.Injured || r.Condition.Kind == engine.Maimed)
}

// Remarks puts the most pressing first.
func (c Character) Remarks() (remarks []Remark) {
	if c.Spared {
		remarks = append(remarks, Remark{Tone: Boon, Text: "spared", Tag: Tag{"bound", "Spared"}})
	}
	if c.Busy != nil {
		remarks = append(remarks, Remark{
			Tone: Ailment, Text: fmt.Sprintf("busy with %s, %s left", c.Busy.Label, c.Busy.Left), Task: true,
			Tag: Tag{"time", fmt.Sprintf("%s · %s", phrase.Capital(c.Busy.Label), c.Busy.Left)},
		})
	}
	if c.DiesIn > 0 {
		text := "dies in " + phrase.Count(c.DiesIn, "round")
		remarks = append(remarks, Remark{Tone: Alarm, Text: text, Tag: Tag{"skull", phrase.Capital(text)}})
	}
	for i, held := range c.Under {
		remarks = append(remarks, Remark{Tone: held.Tone, Text: held.Text, Tag: held.Tag, Condition: &c.Under[i]})
	}
	for _, pool := range c.InOrder() {
		for _, wound := range pool.Wounds {
			if wound.Kind != "" {
				text := phrase.Points(wound.Points, pool.Label) + " from " + engine.Wound(wound).Label()
				remarks = append(remarks, Remark{Tone: Aside, Text: text, Tag: Tag{"mark", text}})
			}
		}
	}
	for _, dose := range c.Doses {
		remarks = append(remarks, Remark{
			Tone: Boon, Text: phrase.Count(dose.Count, "dose") + " of " + dose.Remedy, Dose: dose.Remedy,
			Tag: Tag{"herb", fmt.Sprint(dose.Count, " × ", dose.Remedy)},
		})
	}
	tones := []Tone{Alarm, Ailment, Boon, Aside}
	slices.SortStableFunc(remarks, func(a, b Remark) int { return slices.Index(tones, a.Tone) - slices.Index(tones, b.Tone) })
	return remarks
}

// PenaltyParts reads "hits -10, cracked rib -15".
func (c Character) PenaltyParts() string {
	return strings.Join(each(c.Penalties, func(p Penalty) string {
		if p.Kind == engine.FromPool {
			p.Name = c.Pools[p.Name].Label
		}
		return fmt.Sprintf("%s %+d", p.Name, p.Value)
	}), ", ")
}

// Splits reports whether the penalties for actions and for casting are worth telling apart.
func (c Character) Splits() bool {
	return c.CastingPenalty != c.Penalty && c.Casts || c.ActionPenalty != c.Penalty
}
