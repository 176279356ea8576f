package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// happening is what has just changed a character's hits, as far as its state cares.
type happening struct {
	// natural is a smooth or period rule.
	natural bool
	// regrown is regeneration, which is no more a healing than natural recovery is.
	regrown          bool
	subdue, critical bool
	qualities        []string
	// contact, if set, is what else a blow does before the state is read.
	contact func()
	fatal   bool
}

// settle reads the state afresh, and drops what no longer holds.
func (s *sheet) settle(cause happening) {
	if s.health >= 0 {
		hits, before, was := s.hits(), s.hitsSeen, s.State
		cause.subdue = cause.subdue || s.Spared
		s.become(s.stateAt(hits, hits < before, cause), cause)
		s.hitsSeen, s.lowest = s.hits(), min(s.lowest, hits)
		if was == OK && s.State != OK {
			s.raise(event{on: ruleset.OnDropping, before: before, subdue: cause.subdue})
			s.raise(event{on: ruleset.OnIncapacitated})
		}
		if hits > before && !cause.natural && !cause.regrown {
			s.raise(event{on: ruleset.OnHealing, before: before, amount: hits - before})
		}
	} else if s.State.Alive() && s.knockedOut() {
		s.become(Unconscious, cause)
	} else if s.State.Alive() {
		s.become(OK, cause)
	}
	if s.limbRegrowth == 0 || !s.State.Alive() {
		for i := range s.Conditions {
			if limb := &s.Conditions[i]; limb.Sort == Maimed && limb.Ends != 0 {
				s.tell(Fact{Kind: "never_regrows", Name: limb.Name})
				limb.Ends = 0
			}
		}
	}
	s.dropIdleCarries()
	s.followActivity()
	s.react()
}

func (s *sheet) stateAt(hits int64, fell bool, cause happening) Vitality {
	switch {
	case s.State == Destroyed:
		return Destroyed
	case s.State == Dead && s.regenerates && fell && cause.fatal:
		return Destroyed
	case s.State == Dead && (!s.regenerates || hits <= 0):
		return Dead
	case s.death.crossedBy(hits):
		return s.deathBy(cause)
	case s.dying.crossedBy(hits) && s.Monster && s.book.Dying.MonstersDie && !s.Spared:
		return s.deathBy(cause)
	case fell && s.unconscious.crossedBy(hits) && s.diesWhenFelled(cause):
		return s.deathBy(cause)
	case s.dying.crossedBy(hits):
		return Dying
	case s.unconscious.crossedBy(hits) || s.knockedOut():
		return Unconscious
	}
	return OK
}

func (s *sheet) diesWhenFelled(cause happening) bool {
	hardy := s.regenerates || len(s.killedBy) > 0
	return s.Monster && s.book.Monsters != nil && !cause.subdue && (!hardy || cause.fatal)
}

func (p *profile) deathBy(cause happening) Vitality {
	if p.regenerates && cause.fatal {
		return Destroyed
	}
	return Dead
}

func (s *sheet) isFatal(kind string) bool {
	return slices.Contains(s.killedBy, kind) || (s.regenerates && s.stopsRegeneration(kind))
}

// stopsRegeneration is for one who regenerates.
func (s *sheet) stopsRegeneration(kind string) bool {
	return slices.Contains(s.book.Regeneration.FatalKinds, kind) || slices.Contains(s.weaknesses, kind)
}

func (s *sheet) become(state Vitality, cause happening) {
	if state == s.State {
		return
	}
	sleepsOn := state == OK && cause.natural
	s.ledger.stateChanged(s.now(), s.State, state, sleepsOn, s.triggers.depth > 0)
	s.State, s.DyingRounds = state, 0
	if state != OK {
		s.breakOffTask()
	}
	downAlive := state != OK && state.Alive()
	s.Subdued, s.Spared = s.Subdued && downAlive, s.Spared && downAlive
	if sleepsOn {
		s.Activity, s.Pursuit, s.Timed = ruleset.Sleep, "", false
	}
	if !state.Alive() {
		s.endWithLife()
	}
}

// endWithLife drops the conditions that only the living have.
func (s *sheet) endWithLife() {
	shapes := s.values.readBleeding
	s.Conditions = slices.DeleteFunc(s.Conditions, func(c Condition) bool {
		if written := c.Declared(s.book); written != nil && (written.HoldsClock || written.KnocksOut || written.EndsAtDeath) {
			shapes = shapes || written.Shapes
			return true
		}
		return c.Sort == Bleeding || c.Sort == Healing || c.Sort == Held || c.Sort == Owed
	})
	if shapes {
		s.reshape(Fact{Kind: "death"})
	}
}

// noteDeathless says who cannot die for want of a stat, as they join, as the rules change, and as they fall below zero.
func (g *game) noteDeathless(bookBefore *ruleset.Book) {
	var who, stats []string
	for _, c := range g.Characters {
		s := g.sheets[c.ID]
		if s == nil || len(s.deathless) == 0 || s.health < 0 || !s.State.Alive() {
			continue
		}
		before := s.ledger.before
		if before == nil || bookBefore.Ruleset != g.Book.Ruleset ||
			(s.hits() < 0 && s.hits() < before.Pool(g.Book.Damage.Pool).part(ruleset.NameCurrent)) {
			who, stats = append(who, c.Name), s.deathless
		}
	}
	if len(who) > 0 {
		lacking := lists.Map(stats, func(id string) Fact { return Fact{Kind: "stat", Name: g.Book.LabelOf(id), Other: id} })
		g.note(Fact{Kind: "deathless", Names: who, Parts: lacking})
	}
}
