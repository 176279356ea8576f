package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Pool stores what was taken, so that a change of maximum moves the current value.
type Pool struct {
	Name string `json:"name"`
	// EnteredMax is the maximum that the GM gave; it is nil where the ruleset works it out.
	EnteredMax *int64 `json:"given,omitempty"`
	// Max includes boosts.
	Max int64 `json:"max"`
	// Lost is what reductions have taken off Max, in a pool whose maximum only caps it.
	Lost int64 `json:"lost,omitempty"`
	// Wounds are kept hardest to heal first.
	Wounds []Wound      `json:"wounds,omitempty"`
	Carry  exact.Number `json:"carry,omitzero"`
	// Back is when a counter fills again, and "" for a pool of the ruleset.
	Back string `json:"back,omitempty"`
}

// Wound is the points taken by one kind of damage; ordinary damage and spending have no kind.
type Wound struct {
	Kind string `json:"kind,omitempty"`
	// Weakness is settled when the damage is dealt.
	Weakness bool  `json:"weakness,omitempty"`
	Points   int64 `json:"points"`
}

// class is the kind that rules see.
func (w Wound) class() string {
	if w.Weakness {
		return ruleset.WeaknessKind
	}
	return w.Kind
}

// Label is "fire", "silver (weakness)", or "" for ordinary damage.
func (w Wound) Label() string {
	if w.Weakness {
		return w.Kind + " (weakness)"
	}
	return w.Kind
}

func (p *Pool) Current() int64 { return p.Max - p.Taken() }

func (p *Pool) Taken() (points int64) {
	for i := range p.Wounds {
		points += p.Wounds[i].Points
	}
	return points
}

func anyKind(string) bool { return true }

func (p *Pool) curable(heals func(class string) bool) (points int64) {
	for _, wound := range p.Wounds {
		if heals(wound.class()) {
			points += wound.Points
		}
	}
	return points
}

// take adds a wound in its place among the others.
func (p *Pool) take(wound Wound, book *ruleset.Book) {
	if wound.Points == 0 {
		return
	}
	for i, old := range p.Wounds {
		if old.Kind == wound.Kind && old.Weakness == wound.Weakness {
			p.Wounds[i].Points += wound.Points
			return
		}
	}
	p.Wounds = append(p.Wounds, wound)
	p.sortWounds(book)
}

// sortWounds needs no list from the ruleset: the more rules that cannot heal a kind, the harder it is.
func (p *Pool) sortWounds(book *ruleset.Book) {
	hardness := func(wound Wound) (score int) {
		const named, weakness = 1 << 10, 1 << 20
		if wound.Weakness {
			return weakness
		}
		for _, rule := range book.Recovery {
			switch {
			case rule.Pool != p.Name:
			case slices.Contains(rule.CannotHeal, wound.Kind):
				score += named
			case !rule.Heals(wound.Kind):
				score++
			}
		}
		return score
	}
	slices.SortStableFunc(p.Wounds, func(a, b Wound) int { return cmp.Compare(hardness(b), hardness(a)) })
}

// heal takes the hardest kinds first, and gives the points healed.
func (p *Pool) heal(points int64, heals func(class string) bool) (healed int64) {
	for i, wound := range p.Wounds {
		if heals(wound.class()) {
			part := min(points-healed, wound.Points)
			p.Wounds[i].Points -= part
			healed += part
		}
	}
	p.dropHealed()
	return healed
}

// cutTo forgets the easiest kinds first until no more than most is taken, and gives the points cut.
func (p *Pool) cutTo(most int64) int64 {
	excess := max(p.Taken()-most, 0)
	left := excess
	for i, wound := range slices.Backward(p.Wounds) {
		part := min(left, wound.Points)
		p.Wounds[i].Points -= part
		left -= part
	}
	p.dropHealed()
	return excess
}

func (p *Pool) dropHealed() {
	p.Wounds = slices.DeleteFunc(p.Wounds, func(w Wound) bool { return w.Points == 0 })
}
