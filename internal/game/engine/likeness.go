package engine

import (
	"encoding/binary"
	"reflect"
	"slices"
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
		number(pool.Lost)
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
		word(c.Detail)
		key = strconv.AppendBool(key, c.Weakness)
		for _, n := range [...]int64{c.Number, c.Penalty, c.Rounds, c.Spared, c.Turns, c.Modifier, int64(max(c.Ends-s.now(), 0))} {
			number(n)
		}
		key = strconv.AppendBool(strconv.AppendBool(key, c.Counting), c.UntilEnd)
	}
	return key
}

func (p *profile) bearsOnHits(i int) bool {
	paysOrIsPaid := func(r *rule) bool {
		return r.Pay == ruleset.PerRound && r.source >= 0 && (r.pool == i || r.source == i)
	}
	return i == p.health || p.pools[i].absorbs >= 0 || p.pools[i].spills >= 0 || slices.ContainsFunc(p.rules, paysOrIsPaid)
}

// Time is skipped only over days or rounds that were seen to leave a character as they found it. That is decided by comparing
// the character before and after, so a new mechanism has nothing to announce. A test fails if equal misses a field.

// turnover is what such a comparison cannot see, because it can happen and leave no trace on the character.
type turnover struct {
	// points is all that has gone into or out of any pool, as when a drain takes 3 and a rest gives them back.
	points int64
	// messages counts the tell steps that have been played.
	messages int
	// profile is a new one whenever the rules have been worked out again.
	profile *profile
}

func (s *sheet) turnover() turnover { return turnover{s.pointsMoved, s.messages, s.profile} }

func (c *Character) equal(d *Character) bool {
	return slices.Equal(c.Rests, d.Rests) && slices.EqualFunc(c.Pools, d.Pools, Pool.equal) &&
		slices.EqualFunc(c.Conditions, d.Conditions, Condition.equal) && slices.EqualFunc(c.Tallies, d.Tallies, Tally.equal) &&
		slices.Equal(c.Stats, d.Stats) && slices.Equal(c.Doses, d.Doses) &&
		c.ID == d.ID && c.Name == d.Name && c.Monster == d.Monster && c.Hidden == d.Hidden && c.SeenAs == d.SeenAs &&
		c.Away == d.Away && c.Deals == d.Deals && c.Activity == d.Activity && c.Pursuit == d.Pursuit && c.Paused == d.Paused &&
		c.Since == d.Since && c.Timed == d.Timed && c.State == d.State && c.DyingRounds == d.DyingRounds &&
		c.Subdued == d.Subdued && c.Spared == d.Spared && c.Rolls == d.Rolls && c.Note == d.Note && c.Origin == d.Origin &&
		(c.Upload == d.Upload || reflect.DeepEqual(c.Upload, d.Upload)) &&
		(c.Task == d.Task || reflect.DeepEqual(c.Task, d.Task))
}

func (p Pool) equal(q Pool) bool {
	entered := p.EnteredMax == q.EnteredMax || (p.EnteredMax != nil && q.EnteredMax != nil && *p.EnteredMax == *q.EnteredMax)
	return entered && p.Name == q.Name && p.Back == q.Back && p.Max == q.Max && p.Lost == q.Lost &&
		slices.Equal(p.Wounds, q.Wounds) && p.Carry.Equal(q.Carry)
}

func (t Tally) equal(u Tally) bool {
	return t.Rule == u.Rule && t.Pool == u.Pool && slices.Equal(t.During, u.During) && t.Per == u.Per && t.Count == u.Count &&
		t.Offered.Equal(u.Offered) && t.PaymentsToday == u.PaymentsToday && t.PointsToday.Equal(u.PointsToday) && t.NotBefore == u.NotBefore
}

func (c Condition) equal(d Condition) bool {
	return c.ID == d.ID && c.Sort == d.Sort && c.Name == d.Name && c.Number == d.Number && c.Penalty == d.Penalty &&
		slices.Equal(c.Effects, d.Effects) && c.Ends == d.Ends && c.Rounds == d.Rounds && c.Spared == d.Spared && c.Turns == d.Turns &&
		c.Counting == d.Counting && c.Until == d.Until && c.Fades == d.Fades && c.Leaves == d.Leaves && c.Slowest.Equal(d.Slowest) &&
		c.Paced == d.Paced && c.Earned.Equal(d.Earned) && c.Kind == d.Kind && c.Weakness == d.Weakness &&
		c.Pool == d.Pool && c.Natural == d.Natural && c.Off == d.Off && c.UntilEnd == d.UntilEnd && c.Worn == d.Worn &&
		c.Began == d.Began && c.Every == d.Every && c.Head == d.Head && c.Alone == d.Alone && c.Rate.Equal(d.Rate) &&
		c.About == d.About && c.Detail == d.Detail && c.Modifier == d.Modifier && c.From == d.From
}
