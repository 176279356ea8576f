package engine

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// happening is what has just changed a character's hits, as far as its state cares.
type happening struct {
	// natural is a smooth or period rule.
	natural bool
	subdue  bool
	fatal   bool
}

// settle reads the state afresh, and drops what no longer holds.
func (s *sheet) settle(cause happening) {
	if s.health >= 0 {
		hits := s.hits()
		s.become(s.stateAt(hits, hits < s.hitsSeen, cause), cause)
		s.hitsSeen, s.lowest = hits, min(s.lowest, hits)
	} else if s.State.Alive() {
		s.become(OK, cause)
	}
	if s.limbRegrowth == 0 || !s.State.Alive() {
		for i, limb := range s.Limbs {
			if limb.Regrows != 0 {
				s.ledger.event(s.now(), "will now never regrow the "+limb.Name)
			}
			s.Limbs[i].Regrows = 0
		}
	}
	s.dropIdleCarries()
	if doing := s.Effective(); doing != s.doing {
		s.loseCounts(doing)
		s.doing = doing
	}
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
	case s.dying.crossedBy(hits) && s.Monster && s.book.Dying.MonstersDie:
		return s.deathBy(cause)
	case fell && s.unconscious.crossedBy(hits) && s.diesWhenFelled(cause):
		return s.deathBy(cause)
	case s.dying.crossedBy(hits):
		return Dying
	case s.unconscious.crossedBy(hits):
		return Unconscious
	}
	return OK
}

func (s *sheet) diesWhenFelled(cause happening) bool {
	hardy := s.regenerates || len(s.killedBy) > 0
	return s.Monster && s.book.Monsters != nil && !cause.subdue && (!hardy || cause.fatal)
}

func (s *sheet) deathBy(cause happening) Vitality {
	if s.regenerates && cause.fatal {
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
	s.ledger.event(s.now(), passage(s.State, state, sleepsOn))
	s.State, s.DyingRounds = state, 0
	if sleepsOn {
		s.Activity, s.Lapses = rules.Sleep, false
	}
	if !state.Alive() {
		s.Bleeding = 0
	}
}

func passage(from, to Vitality, sleepsOn bool) string {
	switch {
	case sleepsOn:
		return "comes round, and sleeps on"
	case to == OK && from == Dead:
		return "is back from the dead"
	case to == OK:
		return "comes round"
	case to == Unconscious && from == OK:
		return "falls unconscious"
	case to == Unconscious:
		return "is no longer " + string(from) + ", but unconscious"
	case to == Dying:
		return "is dying"
	case to == Dead:
		return "dies"
	}
	return "is destroyed, for good"
}

// loseCounts ends the periods that do not run in the activity now taken up.
func (s *sheet) loseCounts(next rules.Activity) {
	for _, r := range s.rules {
		tally := &s.Tallies[r.index]
		if tally.Count == 0 || r.runsIn(next) {
			continue
		}
		if r.canPay() && s.room(r) > 0 {
			s.ledger.broken(r, tally.Count, s.doing)
		}
		tally.Count, tally.Offered = 0, exact.Number{}
	}
}
