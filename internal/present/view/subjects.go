package view

import (
	"fmt"
	"math"
	"slices"

	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// Subjects is what the forms for forecast, plan, compare and odds can ask about.
type Subjects struct {
	Characters []Subject
	// Party are those of the party who are present.
	Party []Subject
	Kinds []string
	// Stats start from the best-described member of the party, so that most rulesets can play them as they stand.
	Stats []Field
	// Hurt is true if any of the party has something to get back.
	Hurt bool
	// Weakest is whoever of the party is standing with the least of their health, or else the first character.
	Weakest engine.ID
}

type Subject struct {
	Member
	// Short are the pools that are not full and that rest can fill. They have only their names, labels and values.
	Short []Pool
	// Attack would drop it in about four rounds. It is "" for one who is down.
	Attack string
	// HealthRange is the start, end and step of a sweep around its maximum, at all of which it is still standing.
	HealthRange string
}

func (t Table) Subjects() Subjects {
	model := &engine.Character{}
	for _, c := range t.state.Present() {
		if len(c.Stats)+len(c.Pools) > len(model.Stats)+len(model.Pools) {
			model = c
		}
	}
	form := statFormOf(t.state.Book, model)
	all := Subjects{
		Characters: each(t.state.Characters, t.subject), Party: each(t.state.Present(), t.subject), Kinds: t.state.Kinds(),
		Stats: append(form.Used, form.Unused...), Weakest: t.weakest(),
	}
	all.Hurt = slices.ContainsFunc(all.Party, func(s Subject) bool { return len(s.Short) > 0 })
	return all
}

func (t Table) weakest() (id engine.ID) {
	least := math.Inf(1)
	for _, c := range t.state.Characters {
		// Anyone will do if none of the party is standing.
		share := math.MaxFloat64
		if pool := c.Pool(t.state.Book.Damage.Pool); pool != nil && pool.Current() > 0 && !c.Monster {
			share = float64(pool.Current()) / float64(max(pool.Max, 1))
		}
		if share < least {
			id, least = c.ID, share
		}
	}
	return id
}

func (t Table) subject(c *engine.Character) Subject {
	book := t.state.Book
	subject := Subject{Member: memberOf(c)}
	for _, pool := range c.Pools {
		if c.State.Alive() && pool.NeedsRest() && pool.Current() < pool.Max {
			short := Pool{Name: pool.Name, Label: book.LabelOf(pool.Name), Current: pool.Current(), Max: pool.Max}
			subject.Short = append(subject.Short, short)
		}
	}
	if pool := c.Pool(book.Damage.Pool); pool != nil {
		if c.State == engine.OK {
			const fourRoundsOfADie, mostDice = 14, 20
			subject.Attack = fmt.Sprintf("%dd6", min(max((pool.Current()+fourRoundsOfADie/2)/fourRoundsOfADie, 1), mostDice))
		}
		const steps = 8
		step := max(pool.Max/steps, 1)
		from := pool.Max - min(steps/2, max(pool.Current()-1, 0)/step)*step
		subject.HealthRange = fmt.Sprint(from, from+steps*step, step)
	}
	return subject
}
