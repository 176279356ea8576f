package view

import (
	"fmt"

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
}

type Subject struct {
	Member
	// Pools have only their names, labels and maximums.
	Pools []Pool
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
	return Subjects{each(t.state.Characters, t.subject), each(t.state.Present(), t.subject), t.state.Kinds(),
		append(form.Used, form.Unused...)}
}

func (t Table) subject(c *engine.Character) Subject {
	book := t.state.Book
	subject := Subject{Member: memberOf(c)}
	subject.Pools = each(c.Pools, func(pool engine.Pool) Pool {
		return Pool{Name: pool.Name, Label: book.LabelOf(pool.Name), Max: pool.Max}
	})
	if pool := c.Pool(book.Damage.Pool); pool != nil {
		const steps = 8
		step := max(pool.Max/steps, 1)
		from := pool.Max - min(steps/2, max(pool.Current()-1, 0)/step)*step
		subject.HealthRange = fmt.Sprint(from, from+steps*step, step)
	}
	return subject
}
