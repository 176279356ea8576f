package view

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Columns are those that a game's rows have besides the ones that every game has.
type Columns struct {
	// Pool is the main pool's label, and Figures those of the stats that stand beside a name.
	Pool    string
	Figures []string
	// Wordy is true if the Figures need more room than two numbers.
	Penalty, Wordy bool
	// Defends is true if a blow is lessened by defence.
	Defends bool
}

func columnsOf(book *ruleset.Book) Columns {
	columns := Columns{
		Pool: book.LabelOf(book.Damage.Pool), Defends: book.Damage.Defense != nil,
		Penalty: slices.ContainsFunc([]ruleset.BlowPart{ruleset.BlowStun, ruleset.BlowInjury, ruleset.BlowPenalty}, book.Labels.Carries),
	}
	for _, stat := range book.Stats {
		if stat.BesideName != "" {
			columns.Figures = append(columns.Figures, stat.BesideName)
			columns.Wordy = columns.Wordy || stat.Type.IsList() || len(columns.Figures) > 2
		}
	}
	return columns
}

func (t Table) Columns() Columns { return columnsOf(t.state.Book) }

// Roster gives everyone, with the party first or, in a fight, in turn order. Those who have no turn come after those who have.
func (t Table) Roster() []CardSource {
	known, fight := KnownNames(t.state), t.state.Fight
	sources := make([]CardSource, len(t.state.Characters))
	ranks := make(map[engine.ID]int, len(sources))
	for i, c := range t.state.Characters {
		sources[i] = t.cardSource(c)
		place := &sources[i].place
		if known[c.ID] != c.Name {
			place.KnownAs = known[c.ID]
		}
		if ranks[c.ID] = len(sources); c.Monster {
			ranks[c.ID]++
		}
		if fight == nil {
			continue
		}
		place.Fighting, place.Turn, place.Left = true, fight.Current == c.ID, fight.HasLeft(c.ID)
		if rank := slices.IndexFunc(fight.Order, func(turn engine.Turn) bool { return turn.Who == c.ID }); rank >= 0 {
			turn := fight.Order[rank]
			if ranks[c.ID], place.Acted = rank, turn.Acted && !place.Turn; !turn.Owed {
				place.Initiative = fmt.Sprint(turn.Initiative)
			}
		} else if place.Left || c.Away || !c.State.Alive() {
			ranks[c.ID] += 2
		}
	}
	slices.SortStableFunc(sources, func(a, b CardSource) int { return ranks[a.ID()] - ranks[b.ID()] })
	return sources
}

// Row is a combatant in the GM's fight. It has no forecast and no offers, which are most of the work of a card.
type Row struct {
	Card
	Columns Columns
	// Main is nil for one who lacks the main pool.
	Main *Gauge
}

func (s CardSource) Row() (Row, error) {
	book := s.state.Book
	seen, err := characterOf(s.state, s.state.Characters[0], s.waitsFor)
	if err != nil {
		return Row{}, err
	}
	row := Row{Card: Card{Character: seen, Place: s.place, Book: book, Gauges: seen.gauges(book)}, Columns: columnsOf(book)}
	if i := slices.IndexFunc(row.Gauges, func(g Gauge) bool { return g.Main }); i >= 0 {
		row.Main = &row.Gauges[i]
	}
	return row, nil
}

// Values has one for each of the columns' Figures, with a dash where there is none. It is empty if all are.
func (r Row) Values() []string {
	if len(r.BesideName) == 0 {
		return nil
	}
	return lists.Map(r.Columns.Figures, func(label string) string {
		if i := slices.IndexFunc(r.BesideName, func(f Figure) bool { return f.Label == label }); i >= 0 {
			return r.BesideName[i].Value
		}
		return "–"
	})
}

// Tags are what matters in a fight. What is carried does not, and what is owed has a prompt.
func (r Row) Tags() []Remark {
	tags := slices.DeleteFunc(r.Remarks(), func(remark Remark) bool { return remark.Dose != "" || remark.IsOwed() })
	if r.Main != nil && r.Main.Quick() {
		tags = append(tags, Remark{Text: r.Main.Next.Text, Tag: Tag{"healing", "Regenerating"}})
	}
	for _, g := range r.Gauges {
		if g.Open {
			text := fmt.Sprint(g.Current, " ", g.Label)
			tags = append(tags, Remark{Text: text, Tag: Tag{"shield", text}})
		}
	}
	return tags
}

// Counters are those of a standing monster's pools that are counted in marks, and have some spent.
func (r Row) Counters() []Gauge {
	const mostMarks = 5
	return lists.Filter(r.Gauges, func(g Gauge) bool {
		return r.Monster && r.State == engine.OK && g.Pips && g.Taken > 0 && g.Max <= mostMarks
	})
}
