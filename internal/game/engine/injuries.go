package engine

import (
	"cmp"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func (s *sheet) injure(injury Condition, days int64) {
	injury.Began = s.now()
	progress := Fact{Kind: "untreated", N: injury.Penalty}
	if days > 0 {
		progress = s.treat(&injury, exact.Int(days), gametime.Day, false)
	}
	s.put(injury)
	told := Fact{Kind: "injured", Name: injuryCalled(s.book, injury.Name), Parts: []Fact{progress}}
	if told.Name != injury.Name {
		told.Kind = "injured_by_type"
	}
	if injury.Head && injury.Name != HeadWord {
		told.Other = HeadWord
	}
	s.tell(told)
	s.raiseInjured(len(s.Conditions) - 1)
}

// injuryCalled is an injury's name as it reads in a sentence. One that goes by its type is "bone injury", and not just "bone".
func injuryCalled(book *ruleset.Book, name string) string {
	if kind := book.InjuryTypeCalled(name); name == HeadWord || (kind != nil && kind.ID == name) {
		return name + " " + string(Injured)
	}
	return name
}

func (s *sheet) raiseInjured(i int) {
	if len(s.book.TriggersOn(ruleset.OnInjured)) > 0 {
		s.NumberConditions(s.entry)
		s.raise(event{on: ruleset.OnInjured, about: new(s.Conditions[i])})
	}
	s.react()
}

// injureByStep worsens an untreated injury of the same name, so that a trigger does not leave a long list of small ones.
func (p stepPlayer) injureByStep(penalty int64) {
	name := cmp.Or(p.step.Name, p.step.Kind, string(Injured))
	i := slices.IndexFunc(p.Conditions, func(c Condition) bool { return c.Untreated() && c.Name == name })
	if i < 0 {
		p.injure(Condition{Sort: Injured, Name: name, Kind: p.step.Kind, Penalty: min(penalty, limits.Amount)}, 0)
		return
	}
	p.Conditions[i].Penalty = min(p.Conditions[i].Penalty+penalty, limits.Amount)
	if p.ledger != nil {
		p.ledger.latest(p.now(), Fact{Kind: "injury_worse", Name: injuryCalled(p.book, name), N: p.Conditions[i].Penalty})
	}
	p.raiseInjured(i)
}

// subject gives the injury or the wound that the steps are about, or nil if it has gone.
func (p stepPlayer) subject(m *moment) *Condition {
	if m.about == nil || p.step.OnUser || p.indexOf(m.about.ID) < 0 {
		return nil
	}
	return &p.Conditions[p.indexOf(m.about.ID)]
}

func (p stepPlayer) treatByStep(days exact.Number, m *moment) {
	if injury := p.subject(m); injury != nil && days.Sign() <= 0 {
		p.ease(p.indexOf(injury.ID), allOf)
	} else if injury != nil {
		p.tellTreated(injury, p.treat(injury, days, cmp.Or(m.dayLength, gametime.Day), true))
	}
}

func (s *sheet) tellTreated(injury *Condition, progress Fact) {
	s.tell(Fact{Kind: "treated", Name: injuryCalled(s.book, injury.Name), Parts: []Fact{progress}})
}

// leftByRules is the Detail of an injury whose permanent part a step has set.
const leftByRules = "rules"

// leave makes some of an injury permanent. A late answer brings back what has faded since.
// A penalty of 0 takes back what an earlier step has left, but never what the GM has.
func (p stepPlayer) leave(penalty int64, m *moment) {
	if m.about == nil || p.step.OnUser {
		return
	}
	if penalty == 0 {
		if injury := p.subject(m); injury != nil && injury.Detail == leftByRules && injury.Leaves > 0 {
			injury.Leaves, injury.Detail = 0, ""
			p.tell(Fact{Kind: "will_mend", Name: injuryCalled(p.book, injury.Name)})
			p.shareClock(nil)
		}
		return
	}
	if p.subject(m) == nil {
		p.put(Condition{ID: m.about.ID, Sort: Injured, Name: m.about.Name, Began: p.now()})
	}
	injury := p.subject(m)
	injury.Leaves, injury.Detail = min(penalty, limits.Amount), leftByRules
	if injury.Penalty <= injury.Leaves {
		injury.Penalty = injury.Leaves
		injury.stopFading()
	}
	p.tell(Fact{Kind: "will_leave", Name: injuryCalled(p.book, injury.Name), N: injury.Leaves})
	p.shareClock(nil)
}

// ease lowers an injury's penalty, and ends the injury with the last of it.
func (s *sheet) ease(i int, by int64) {
	injury := &s.Conditions[i]
	if by >= injury.Penalty {
		id := injury.ID
		s.tell(Fact{Kind: "injury_healed", Name: injuryCalled(s.book, injury.Name)})
		s.drop(i)
		s.forgetOwedAbout(id)
	} else {
		if injury.Penalty -= by; injury.Penalty <= injury.Leaves {
			injury.Leaves = injury.Penalty
			injury.stopFading()
		}
		s.tell(Fact{Kind: "injury_eased", Name: injuryCalled(s.book, injury.Name), N: injury.Penalty})
	}
	s.shareClock(nil)
}

func (c *Condition) stopFading() {
	c.Ends, c.Fades, c.Every, c.Alone, c.Rate = 0, 0, 0, 0, exact.Number{}
	c.Slowest, c.Paced, c.Earned = exact.Number{}, false, exact.Number{}
}

// treat sets an injury fading over some days, as the character's own pace makes them. Days that are not whole are rounded up,
// except on the shared clock.
func (s *sheet) treat(injury *Condition, days exact.Number, dayLength gametime.Duration, mayShare bool) Fact {
	if factor := s.book.Injuries.TimeFactor; factor != nil {
		days = days.Mul(s.number("injuries", factor, s.present()))
	}
	days = exact.Min(days, exact.Int(limits.Years*365))
	time := gametime.Duration(max(days.Ceil().Whole(), 1)) * dayLength
	if injury.stopFading(); dayLength != gametime.Day {
		injury.Every = dayLength
	} else if mayShare && s.book.Injuries.SharedClock != nil {
		time = max(gametime.Duration(days.Mul(dayLength.Number()).Ceil().Whole()), gametime.Second)
		injury.Alone = time
	}
	injury.Ends = s.now() + time
	injury.Fades = min(s.now()+s.fadesEvery(injury), injury.Ends)
	progress := Fact{Kind: "fading", N: injury.Penalty, Of: injury.Leaves, Time: time}
	if injury.Alone == 0 {
		s.shareClock(nil)
	} else if s.shareClock(injury); !injury.Rate.IsZero() {
		progress.Kind, progress.Total = "fading_together", injury.Ends-s.now()
	}
	return progress
}

func (s *sheet) fadesEvery(injury *Condition) gametime.Duration {
	return cmp.Or(injury.Every, s.book.Injuries.FadeEvery)
}

func (s *sheet) onSharedClock() (injuries []*Condition) {
	for i := range s.Conditions {
		if s.Conditions[i].Alone > 0 {
			injuries = append(injuries, &s.Conditions[i])
		}
	}
	return injuries
}

// shareClock works the shared clock out again after a change, with an injury that joins it or with nil.
// Once the clock has run, what is left on it counts as one injury.
func (s *sheet) shareClock(joins *Condition) {
	share, members := s.book.Injuries.SharedClock, lists.Without(s.onSharedClock(), joins)
	if share == nil || len(members) == 0 {
		return
	}
	together := func(times []gametime.Duration) gametime.Duration {
		var others exact.Number
		for _, time := range times {
			others = others.Add(time.Number())
		}
		longest := slices.Max(times)
		return min(longest+gametime.Duration(others.Sub(longest.Number()).Mul(*share).Ceil().Whole()), gametime.Longest)
	}
	times, fades := lists.Map(members, func(c *Condition) gametime.Duration { return c.Alone }), members[0].Fades
	if left := members[0].Ends - s.now(); together(times) > left {
		times = []gametime.Duration{left}
	}
	if joins != nil {
		times, members, fades = append(times, joins.Alone), append(members, joins), s.now()+s.book.Injuries.FadeEvery
	}
	time, rate := together(times), exact.Number{}
	if len(members) > 1 && time > 0 {
		if rate = exact.Int(leftToFade(members)).Mul(s.book.Injuries.FadeEvery.Number()).Div(time.Number()); rate.Whole() > 0 {
			rate = rate.Floor()
		}
	}
	for _, c := range members {
		c.Ends, c.Fades, c.Rate = s.now()+time, min(fades, s.now()+time), rate
		c.Slowest, c.Paced, c.Earned = exact.Number{}, false, exact.Number{}
	}
}

func leftToFade(injuries []*Condition) (penalty int64) {
	for _, injury := range injuries {
		penalty += injury.Penalty - injury.Leaves
	}
	return penalty
}
