package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// bottomless is the floor of a pool that has none.
const bottomless = -2 * limits.Points

func because(why Fact) Cause { return Cause{Fact: why} }

func (c Cause) of(amount int64) Cause {
	c.Amount = amount
	return c
}

// record must follow every change to a pool's points, in a trial too. The tests hold that the causes add up to the change.
func (s *sheet) record(pool string, cause Cause) {
	s.pointsMoved += max(cause.Amount, -cause.Amount)
	s.ledger.record(pool, cause)
}

func (s *sheet) wound(i int, wound Wound, why Fact) { s.take(i, wound, because(why)) }

func (s *sheet) take(i int, wound Wound, why Cause) (excess int64) {
	pool, profile := &s.Pools[i], &s.pools[i]
	belowZero := min(wound.Points, wound.Points-pool.Current())
	if profile.open {
		excess = max(belowZero, 0)
		s.resize(i, excess-wound.Points, why)
	} else {
		pool.take(wound, s.book)
		s.record(pool.Name, why.of(-wound.Points))
		excess = s.stopAtFloor(i)
	}
	if pool.Taken() > limits.Points {
		failf(usererror.TooLarge, "%s would have taken too much: the limit is %d", s.Name, int64(limits.Points))
	}
	if belowZero > 0 && profile.spills >= 0 {
		spill := event{on: ruleset.OnDamage, amount: belowZero, before: s.hits(), subdue: s.Spared}
		spill.excess = s.take(profile.spills, Wound{Points: belowZero}, because(Fact{Kind: "below_zero", Name: s.book.LabelOf(pool.Name)}))
		if profile.spills == s.health {
			s.raise(spill)
		}
	}
	return excess
}

func (s *sheet) stopAtFloor(i int) int64 {
	pool, floor := &s.Pools[i], s.pools[i].floor
	if pool.Current() >= floor {
		return 0
	}
	cut := pool.cutTo(pool.Max - floor)
	s.record(pool.Name, because(Fact{Kind: KindFloor, N: floor}).of(cut))
	return cut
}

// resize moves an open-ended pool, which is always full.
func (s *sheet) resize(i int, by int64, why Cause) {
	if by == 0 {
		return
	}
	pool := &s.Pools[i]
	unboosted, _ := s.values.lookup(pool.Name)
	if pool.EnteredMax != nil {
		unboosted = formula.Int(*pool.EnteredMax)
	}
	by = min(by, limits.Amount-pool.Max)
	pool.Max, pool.EnteredMax = pool.Max+by, new(unboosted.Number.Whole()+by)
	s.record(pool.Name, why.of(by))
}

// heal gives the points that the pool could use.
func (s *sheet) heal(i int, points int64, natural bool, why Cause) (healed int64) {
	if s.pools[i].open {
		s.resize(i, points, why)
		return points
	}
	heals := anyKind
	if natural {
		heals = func(class string) bool { return class != ruleset.WeaknessKind }
	}
	healed = s.Pools[i].heal(points, heals)
	s.record(s.Pools[i].Name, why.of(healed))
	s.settle(happening{})
	return healed
}

// spendable is the most that can be spent from a pool.
func (s *sheet) spendable(i int) int64 {
	if s.pools[i].spills >= 0 {
		return limits.Points
	}
	return s.Pools[i].Current() - s.pools[i].floor
}

func (s *sheet) spend(i int, points int64, why Cause) {
	s.take(i, Wound{Points: points}, why)
	if points > 0 {
		s.raise(event{on: ruleset.OnSpending, subject: s.Pools[i].Name, amount: points})
	}
	s.settle(happening{})
}

// affords refuses to spend more than is there. Nobody chooses to spend the hits that keep them alive.
func (s *sheet) affords(i int, points int64) error {
	left := s.spendable(i)
	if i == s.health {
		left = s.hits()
	}
	if points <= left {
		return nil
	}
	return refusal("%s has only %d %s, not %d: spend fewer, or recover first", s.Name, left, s.book.LabelOf(s.Pools[i].Name), points)
}

// hit is the part of a blow that is of one type.
type hit struct {
	Wound
	why Cause
}

func (h *hit) explain(step Fact) { h.why.Parts = append(h.why.Parts, step) }

// hurt is a blow past any defence. Each part meets resistances, then buffers, then the pool, and the triggers hear of the whole.
func (s *sheet) hurt(i int, parts []hit, blow happening) {
	s.together(func() {
		e := event{
			on: ruleset.OnDamage, subject: parts[0].Kind, before: s.hits(), critical: blow.critical, subdue: blow.subdue || s.Spared,
			qualities: blow.qualities,
		}
		var absorbed []Cause
		for _, part := range parts {
			if i == s.health {
				part.Points, part.why = s.resist(part.Wound, part.why, e, &absorbed)
			}
			if e.amount += part.Points; len(s.book.Triggers) > 0 {
				e.parts = append(e.parts, part.Wound)
			}
			e.excess += s.takePastBuffers(i, part)
			blow.fatal = blow.fatal || s.isFatal(part.Kind)
		}
		if blow.contact != nil {
			blow.contact()
		}
		for _, why := range absorbed {
			s.record(s.Pools[i].Name, why.of(s.Pools[i].heal(why.Amount, anyKind)))
		}
		if i == s.health && e.before > 0 && s.hits() <= 0 && s.isKeptUp(e) {
			e.excess = 0
		}
		s.settle(blow)
		if e.amount > 0 && i == s.health {
			s.Subdued = blow.subdue && s.State != OK && s.State.Alive()
			s.raise(e)
		}
	})
}

// isKeptUp plays the triggers of a fall at once, until one has given some hits back.
func (s *sheet) isKeptUp(blow event) bool {
	blow.on = ruleset.OnFalling
	for _, trigger := range s.book.TriggersOn(ruleset.OnFalling) {
		if m := (&moment{who: s, event: blow}); s.hits() <= 0 && s.setsOff(trigger, m) {
			s.fire(trigger, m)
		}
	}
	return s.hits() > 0
}

func (s *sheet) takePastBuffers(i int, part hit) (excess int64) {
	for buffer := range s.Pools {
		if s.pools[buffer].absorbs == i && s.Pools[buffer].Current() > 0 {
			absorbed := part.Wound
			absorbed.Points = min(part.Points, s.Pools[buffer].Current())
			s.take(buffer, absorbed, part.why)
			part.Points -= absorbed.Points
		}
	}
	return s.take(i, part.Wound, part.why)
}

// resist adds to absorbed the points by which the blow heals instead.
func (s *sheet) resist(wound Wound, why Cause, e event, absorbed *[]Cause) (int64, Cause) {
	points := wound.Points
	var met []Fact
	var groups []string
	for _, resistance := range s.book.Resistances {
		e.amount = points
		m := &moment{who: s, event: e}
		if slices.Contains(groups, resistance.Group) || !s.values.among(wound.Kind, resistance.Kinds, resistance.KindsStat) ||
			!s.holds(resistance.Label, resistance.When, m) {
			continue
		}
		points = max(s.number(resistance.Label, resistance.Becomes, m).Whole(), 0)
		met = append(met, Fact{Kind: "resistance", Name: resistance.Label, N: points})
		if resistance.Group != "" {
			groups = append(groups, resistance.Group)
		}
		if resistance.Heals && points < e.amount && s.State.Alive() {
			*absorbed = append(*absorbed, because(named(resistance.Label)).of(e.amount-points))
		}
	}
	if len(met) == 0 {
		return points, why
	}
	why.Parts = append(slices.Clip(why.Parts), Fact{Kind: "resisted", N: wound.Points, Parts: met})
	if points == 0 {
		s.tell(Fact{Kind: "unhurt", Parts: []Fact{why.Fact}})
	}
	return points, why
}

func (s *sheet) kill(kind string, why Fact) {
	cause := happening{fatal: s.isFatal(kind)}
	if hits := s.hits(); hits > 0 {
		s.wound(s.health, s.woundOf(kind, hits), why)
	}
	if s.State != Destroyed {
		s.become(s.deathBy(cause), cause)
	}
	s.settle(cause)
}
