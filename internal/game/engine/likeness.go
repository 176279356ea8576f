package engine

import (
	"encoding/binary"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// AppendLikeness adds to a key all that can bear on a character's hits and state in the rounds to come.
// A test fails if Character, or any part of it, gains a field that this does not consider.
func (t *Trial) AppendLikeness(key []byte) []byte {
	s := t.sheet
	// With nothing that reads the present, only bleeding, regeneration and what ends by rounds can matter.
	acting := len(s.book.Triggers)+len(s.book.Resistances) > 0
	number := func(n int64) { key = binary.AppendVarint(key, n) }
	word := func(text string) { key = append(append(key, text...), 0) }
	word(string(s.Doing()))
	number(s.DyingRounds)
	key = strconv.AppendBool(key, s.Spared)
	for i := range s.Pools {
		pool := &s.Pools[i]
		if !acting && !s.bearsOnHits(i) {
			continue
		}
		number(pool.Max)
		number(int64(len(pool.Wounds)))
		for _, wound := range pool.Wounds {
			word(wound.class())
			number(wound.Points)
		}
	}
	for i := range s.Tallies {
		if points := s.Tallies[i].PointsToday; !points.IsZero() {
			number(int64(i))
			number(points.Whole())
		}
	}
	for i := range s.Conditions {
		c := &s.Conditions[i]
		if !acting && (c.Sort == Stunned || !c.byRounds()) {
			continue
		}
		word(string(c.Sort))
		word(c.Name)
		word(string(c.Until))
		word(c.Kind)
		key = strconv.AppendBool(key, c.Weakness)
		for _, n := range [...]int64{c.Number, c.Penalty, c.Rounds, c.Spared, c.Turns, int64(max(c.Ends-s.now(), 0))} {
			number(n)
		}
		key = strconv.AppendBool(key, c.Counting)
	}
	return key
}

func (s *sheet) bearsOnHits(i int) bool {
	if i == s.health || s.pools[i].absorbs >= 0 || s.pools[i].spills >= 0 {
		return true
	}
	for _, r := range s.rules {
		if r.Pay == ruleset.PerRound && r.source >= 0 && (r.pool == i || r.source == i) {
			return true
		}
	}
	return false
}
