package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// bleed adds to the wound of that name and kind. Either may be "".
func (s *sheet) bleed(name, kind string, rate int64) {
	wound := s.woundOf(kind, rate)
	// A kind that heals like any other would only split the bleeding into more wounds to read.
	if !wound.Weakness && !s.book.HealsDifferently(kind) {
		wound.Kind = ""
	}
	same := func(c Condition) bool {
		return c.Sort == Bleeding && Fold(c.Name) == Fold(name) && c.Kind == wound.Kind && c.Weakness == wound.Weakness
	}
	switch i := slices.IndexFunc(s.Conditions, same); {
	case rate == 0:
	case i >= 0:
		s.Conditions[i].Number += rate
	default:
		s.put(Condition{Sort: Bleeding, Name: name, Number: rate, Kind: wound.Kind, Weakness: wound.Weakness})
	}
	if s.Bleeding() > limits.Amount {
		failf(usererror.TooLarge, "%s would bleed too fast: the limit is %d a round", s.Name, limits.Amount)
	}
	s.tellBleeding()
	s.followBleeding()
}

// stanch closes the worst wounds first.
func (s *sheet) stanch(rate int64) {
	for rate > 0 && s.Bleeding() > 0 {
		worst := slices.MaxFunc(s.Having(Bleeding), func(a, b Condition) int { return cmp.Compare(a.Number, b.Number) })
		i := slices.IndexFunc(s.Conditions, func(c Condition) bool { return c.Sort == Bleeding && c.Number == worst.Number })
		part := min(rate, worst.Number)
		rate, s.Conditions[i].Number = rate-part, worst.Number-part
		if part == worst.Number {
			s.drop(i)
		}
	}
	s.tellBleeding()
	s.followBleeding()
}

func (s *sheet) tellBleeding() { s.tell(Fact{Kind: "bleeds", N: s.Bleeding()}) }

func (s *sheet) stun(rounds, penalty int64) {
	// A round of stun should cost a turn, and this round's is already under way.
	var spared int64
	if s.turnBegun {
		spared = rounds
	}
	switch i := s.worstStun(func(c *Condition) bool { return c.Penalty == penalty }); {
	case i >= 0:
		s.Conditions[i].Rounds += rounds
		s.Conditions[i].Spared += spared
	case rounds > 0:
		s.put(Condition{Sort: Stunned, Penalty: penalty, Rounds: rounds, Spared: spared})
	}
	s.tellStun()
}

// unstun takes rounds off the worst stun first.
func (s *sheet) unstun(rounds int64) {
	for i := s.worstStun(anyCondition); i >= 0 && rounds > 0; i = s.worstStun(anyCondition) {
		stun := &s.Conditions[i]
		part := min(rounds, stun.Rounds)
		rounds, stun.Rounds = rounds-part, stun.Rounds-part
		stun.Spared = min(stun.Spared, stun.Rounds)
		if stun.Rounds == 0 {
			s.drop(i)
		}
	}
	s.tellStun()
}

func (s *sheet) tellStun() { s.tell(Fact{Kind: "stunned", N: s.StunnedFor()}) }

// wearOff counts a round off the worst stun that is not spared, and off every remedy at work.
func (tt turnTaker) wearOff() {
	if i := tt.worstStun(func(c *Condition) bool { return c.Rounds > c.Spared }); i >= 0 {
		tt.Conditions[i].Rounds--
	}
	for i := range tt.Conditions {
		tt.Conditions[i].Spared = 0
		if tt.Conditions[i].Sort == Healing {
			tt.Conditions[i].Rounds--
		}
	}
	tt.runOut(func(c *Condition) bool { return (c.Sort == Stunned || c.Sort == Healing) && c.Rounds == 0 })
}

// treat sets an injury fading over the days that the GM gives, as the character's own pace makes them.
func (s *sheet) treat(injury *Condition, days int64) Fact {
	if factor := s.book.Injuries.TimeFactor; factor != nil {
		days = exact.Int(days).Mul(s.number("injuries", factor, s.present())).Ceil().Whole()
	}
	days = min(max(days, 1), limits.Years*365)
	injury.Ends = s.now() + gametime.Duration(days)*gametime.Day
	injury.Slowest, injury.Paced, injury.Earned = exact.Number{}, false, exact.Number{}
	injury.Fades = min(s.now()+s.book.Injuries.FadeEvery, injury.Ends)
	return Fact{Kind: "fading", N: injury.Penalty, Of: injury.Leaves, Time: injury.Ends - s.now()}
}

// notePace is called as time is about to pass.
func (t *timeline) notePace() {
	if !slices.ContainsFunc(t.Conditions, isFading) {
		return
	}
	pace := exact.Min(exact.Max(t.number("injuries", t.book.Injuries.Pace, t.present()), exact.Number{}), exact.Int(limits.Effects))
	for i := range t.Conditions {
		if injury := &t.Conditions[i]; injury.Fades != 0 && (!injury.Paced || pace.Cmp(injury.Slowest) < 0) {
			injury.Slowest, injury.Paced = pace, true
		}
	}
}

// fade shrinks an injury's penalty by what is left over the fadings left, rounded up. The last point waits for the last of them,
// or a small injury would be gone long before its days were up.
func (t *timeline) fade(injury *Condition) {
	every := t.book.Injuries.FadeEvery
	steps := int64(1)
	if injury.Paced {
		earned := injury.Earned.Add(injury.Slowest)
		steps, injury.Earned = earned.Whole(), earned.Sub(earned.Floor())
	}
	if steps == 0 {
		injury.Ends += every
	}
	for nth := range steps {
		if nth > 0 {
			injury.Ends = max(injury.Ends-every, t.now())
		}
		fadings := 1 + int64((injury.Ends-t.now()+every-1)/every)
		if left := injury.Penalty - injury.Leaves; left > 1 || fadings == 1 {
			injury.Penalty -= (left + fadings - 1) / fadings
		}
	}
	injury.Fades, injury.Slowest, injury.Paced = min(t.now()+every, injury.Ends), exact.Number{}, false
	switch {
	case injury.Penalty > injury.Leaves:
	case injury.Leaves == 0:
		injury.Ends = t.now()
	default:
		injury.Ends, injury.Fades, injury.Earned = 0, 0, exact.Number{}
		t.tell(Fact{Kind: "injury_lasts", Name: injury.Name, N: injury.Leaves})
	}
}
