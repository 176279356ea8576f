package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Together plays several actions as one.
type Together []Action

func (a Together) play(g *game) {
	for _, part := range a {
		part.play(g)
	}
}

// Figures are what a file says of one character.
type Figures struct {
	Name string `json:"name"`
	// Summary reads "Fighter 3, 25 HP".
	Summary  string            `json:"summary"`
	Settings []ruleset.Setting `json:"settings"`
	Counters []Counter         `json:"counters,omitempty"`
	// EmptyLists are the stats, such as resistant, in which the file says that there is nothing.
	EmptyLists []string `json:"empty_lists,omitempty"`
	// Levels, such as hits.taken, and Marks say how the character stands. Unmarked are the conditions that it does not have.
	Levels   []ruleset.Setting `json:"levels,omitempty"`
	Marks    []NumberedMark    `json:"marks,omitempty"`
	Unmarked []string          `json:"unmarked,omitempty"`
	Notes    []string          `json:"notes,omitempty"`
}

// Counter is one that a character comes with. Back is as in SetCounter.
type Counter struct {
	Name string `json:"name"`
	Max  int64  `json:"max"`
	Back string `json:"back"`
	// Spent is nil where that is not known.
	Spent *int64 `json:"spent,omitempty"`
}

type NumberedMark struct {
	Condition string `json:"condition"`
	Number    int64  `json:"number,omitempty"`
}

// Import adds a character or, if Updates is not "", changes that one. It then keeps its wounds and conditions, unless Current is set.
type Import struct {
	Figures
	Updates          ID
	Monster, Current bool
}

func (a Import) play(g *game) {
	if a.Updates != "" {
		a.dropWhatIsGone(g)
	}
	current := a.Current || a.Updates == ""
	recruit := Recruit{
		Name: a.Name, Monster: a.Monster, Settings: a.Settings, Counters: a.Counters, Listed: true, Updates: a.Updates, Current: current,
	}
	if current {
		recruit.Settings = slices.Concat(a.Settings, a.Levels)
	}
	Add{Recruits: []Recruit{recruit}, Notes: a.Notes}.play(g)
	if !current {
		return
	}
	who := lists.NonZero(a.Updates)
	if a.Updates == "" {
		who = IDs(g.Characters[len(g.Characters)-1:])
	}
	for _, mark := range a.Marks {
		// The file gives the whole number, where a mark may add to what is there.
		switch had := g.need(who[0]).MarkNumber(mark.Condition); {
		case had == max(mark.Number, 1):
			continue
		case had > 0:
			Unmark{Who: who, Condition: mark.Condition}.play(g)
		}
		Mark{Who: who, Condition: mark.Condition, Number: new(dice.Fixed(mark.Number)), WithBlow: true}.play(g)
	}
}

// dropWhatIsGone comes before the levels are set, since a condition may be holding a maximum down.
func (a Import) dropWhatIsGone(g *game) {
	who := []ID{a.Updates}
	for _, stat := range a.EmptyLists {
		if had, _ := g.need(a.Updates).Stat(stat); ruleset.Kinds(had) != nil {
			Set{who, []ruleset.Setting{{Name: stat, Value: ruleset.None}}}.play(g)
		}
	}
	for _, condition := range a.Unmarked {
		if a.Current && g.need(a.Updates).MarkNumber(condition) > 0 {
			Unmark{Who: who, Condition: condition}.play(g)
		}
	}
}

// Upload keeps a player's figures on their character, in place of any earlier ones, until the GM has seen them.
type Upload struct {
	Who ID
	Figures
}

func (a Upload) play(g *game) {
	g.each([]ID{a.Who}, func(s *sheet) {
		s.Upload = &a.Figures
		s.tell(Fact{Kind: "uploaded", Name: a.Name, Other: a.Summary})
	})
}

// AnswerUpload takes the figures that players have uploaded, or drops them.
type AnswerUpload struct {
	Who             []ID
	Accept, Current bool
}

func (a AnswerUpload) play(g *game) {
	waiting := lists.Filter(a.Who, func(id ID) bool { return g.need(id).Upload != nil })
	if len(waiting) == 0 {
		refuse("no such sheet is waiting: status shows those that players have uploaded")
	}
	g.each(waiting, func(s *sheet) {
		figures := *s.Upload
		if s.Upload = nil; a.Accept {
			s.tell(Fact{Kind: "upload_accepted", Other: figures.Summary})
			Import{Figures: figures, Updates: s.ID, Current: a.Current}.play(g)
		} else {
			s.tell(Fact{Kind: "upload_declined"})
		}
	})
}

// Figure gives a character's stat, or a pool's maximum without boosts, as a whole number. It is 0 for one that it lacks.
func (s *State) Figure(c *Character, id string) int64 {
	value, _ := newValues(s.Book, c).lookup(id)
	return value.Number.Whole()
}
