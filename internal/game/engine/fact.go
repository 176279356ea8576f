package engine

import (
	"encoding/json"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Fact is one thing that the engine has to tell: an event, a note, a cause or a reason. Package wording has a sentence for each
// kind, which shows what its fields stand for. It holds names and labels as they were at the time, so that it still reads
// correctly after the rules change or a character is renamed or removed.
type Fact struct {
	Kind Kind `json:"kind,omitempty"`
	// Text is for a Fact with no kind, and is shown as it is: a GM's note, a ruleset's message, or anything stored in format 1 or 2.
	Text string `json:"text,omitempty"`

	Name  string   `json:"name,omitempty"`
	Other string   `json:"other,omitempty"`
	Names []string `json:"names,omitempty"`

	N     int64        `json:"n,omitempty"`
	Of    int64        `json:"of,omitempty"`
	Value exact.Number `json:"value,omitzero"`
	Rolls []dice.Roll  `json:"rolls,omitempty"`

	Time  gametime.Duration `json:"time,omitempty"`
	Total gametime.Duration `json:"total,omitempty"`

	State      Vitality           `json:"state,omitempty"`
	Activity   ruleset.Activity   `json:"activity,omitempty"`
	Activities []ruleset.Activity `json:"activities,omitempty"`

	// Parts are its details, such as how long a condition lasts.
	Parts []Fact `json:"parts,omitempty"`
}

// Kind is stored in campaigns, so a released one must keep its sentence and the meaning of its fields.
type Kind string

// These are the kinds that code looks for. The rest are only ever worded, and a test checks that each has a sentence.
const (
	KindNamed        Kind = "named"
	KindDamage       Kind = "damage"
	KindHealed       Kind = "healed"
	KindSpent        Kind = "spent"
	KindFloor        Kind = "floor"
	KindRestFinished Kind = "rest_finished"
	KindRestUnderWay Kind = "rest_under_way"
	KindAndSoOn      Kind = "and_so_on"
	KindUses         Kind = "uses"
	KindRolls        Kind = "rolls"
	KindCost         Kind = "cost"
	KindCounterSet   Kind = "counter_set"
	KindCheckResult  Kind = "check_result"
	KindBleeding     Kind = "bleeding"
	KindInitiative   Kind = "initiative"
	KindOrder        Kind = "order"
	KindFightOver    Kind = "fight_over"
	KindFightEmpty   Kind = "fight_empty"
	// These four say how a fight stands, and their N is the round.
	KindTurn           Kind = "turn"
	KindInitiativeOwed Kind = "initiative_owed"
	KindRoundPlayed    Kind = "round_played"
	KindNobodyStanding Kind = "nobody_standing"
	// KindRemedyStays is the one note of an adoption that players may not read, since the remedy may be a secret.
	KindRemedyStays Kind = "remedy_stays"
)

// named is a cause that needs only its name, such as a potion or a long rest.
func named(name string) Fact { return Fact{Kind: KindNamed, Name: name} }

func (f *Fact) Equal(g *Fact) bool {
	sameRoll := func(a, b dice.Roll) bool { return a.Dice == b.Dice && slices.Equal(a.Faces, b.Faces) }
	return f.Kind == g.Kind && f.Text == g.Text && f.Name == g.Name && f.Other == g.Other && slices.Equal(f.Names, g.Names) &&
		f.N == g.N && f.Of == g.Of && f.Value.Equal(g.Value) && slices.EqualFunc(f.Rolls, g.Rolls, sameRoll) &&
		f.Time == g.Time && f.Total == g.Total && f.State == g.State && f.Activity == g.Activity &&
		slices.Equal(f.Activities, g.Activities) && slices.EqualFunc(f.Parts, g.Parts, func(a, b Fact) bool { return a.Equal(&b) })
}

// Note is a Fact about the table as a whole.
type Note struct{ Fact }

// UnmarshalJSON also reads the plain strings that formats 1 and 2 stored.
func (n *Note) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &n.Text)
	}
	return json.Unmarshal(data, &n.Fact)
}

// Verbatim makes notes of sentences that were written outside the engine.
func Verbatim(texts ...string) []Note {
	return lists.Map(texts, func(text string) Note { return Note{Fact{Text: text}} })
}
