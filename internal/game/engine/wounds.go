package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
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
	apart := name == "" && s.book.Injuries.WoundsApart && len(s.Having(Bleeding)) < mostWoundsApart
	switch i := slices.IndexFunc(s.Conditions, same); {
	case rate == 0:
	case i >= 0 && !apart:
		s.Conditions[i].Number += rate
	default:
		s.put(Condition{Sort: Bleeding, Name: name, Number: rate, Kind: wound.Kind, Weakness: wound.Weakness})
	}
	s.startBleeding(rate)
}

// mostWoundsApart keeps a trigger that opens a wound in every round from reaching the limit on wounds.
const mostWoundsApart = 20

func (s *sheet) startBleeding(rate int64) {
	if s.Bleeding() > limits.Amount {
		failf(usererror.TooLarge, "%s would bleed too fast: the limit is %d a round", s.Name, limits.Amount)
	}
	if s.tellBleeding(); rate > 0 {
		s.raise(event{on: ruleset.OnBleeding, amount: rate})
	}
	s.followGauges()
}

// stanchByStep stops some of one wound's bleeding: for good or, for as long as the step says, only until it is reopened.
func (p stepPlayer) stanchByStep(rate int64, m *moment) {
	wound := p.subject(m)
	if wound == nil {
		return
	}
	held := *wound
	held.ID, held.Sort, held.About, held.Detail, held.Number = 0, Held, wound.ID, p.from.Label, min(rate, wound.Number)
	if wound.Number -= held.Number; wound.Number == 0 {
		p.drop(p.indexOf(held.About))
	}
	if time := p.length(p.from.Label, p.step.For, m); time > 0 {
		p.put(held.ending(End{For: time}, p.now()))
	}
	p.tellStanched()
	p.followGauges()
}

// reopen gives held bleeding back to the wounds that it came from.
func (s *sheet) reopen(chosen func(Condition) bool) {
	var rate int64
	for _, held := range lists.Filter(s.Having(Held), chosen) {
		s.drop(slices.IndexFunc(s.Conditions, held.equal))
		if rate += held.Number; s.indexOf(held.About) >= 0 {
			s.Conditions[s.indexOf(held.About)].Number += held.Number
		} else {
			s.put(Condition{ID: held.About, Sort: Bleeding, Name: held.Name, Number: held.Number, Kind: held.Kind, Weakness: held.Weakness})
		}
	}
	if rate > 0 {
		s.startBleeding(rate)
	}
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
	s.tellStanched()
	s.followGauges()
}

// tellStanched is for bleeding that has just been lessened, so that what is left does not read like a new wound.
func (s *sheet) tellStanched() {
	if s.Bleeding() > 0 {
		s.tell(Fact{Kind: "still_bleeds", N: s.Bleeding()})
	} else {
		s.tellBleeding()
	}
}

func (s *sheet) tellBleeding() { s.tell(Fact{Kind: "bleeds", N: s.Bleeding()}) }

func (s *sheet) stun(rounds, penalty int64) {
	if like := s.book.Condition(s.book.Stun.Like); s.isImmuneTo(like) {
		s.tell(Fact{Kind: "immune", Name: like.Label})
		return
	}
	// A round of stun should cost a turn, and this round's is already under way.
	var spared int64
	could := s.canAct()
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
	if s.tellStun(); s.book.Stun.Incapacitates {
		s.noteUnable(could)
		s.react()
	}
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
