package engine

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// GiveBoost adds a boost, or replaces the one of that name.
type GiveBoost struct {
	Who  []ID
	Name string
	// Settings have values like 5, -2 or x1.5.
	Settings []ruleset.Setting
	End      End
}

func (a GiveBoost) play(g *game) {
	name := cleanLabel("a boost", a.Name)
	boost := Condition{Sort: Boosted, Name: name}.ending(a.End, g.Clock.Elapsed)
	if len(a.Settings) > limits.Effects {
		failf(usererror.TooLarge, "a boost may have up to %d effects: split it", limits.Effects)
	}
	for _, setting := range a.Settings {
		boost.Effects = append(boost.Effects, readEffect(g.Book, setting))
	}
	g.each(a.Who, func(s *sheet) {
		s.boost(boost)
	})
}

func (s *sheet) boost(boost Condition) {
	for _, effect := range boost.Effects {
		if effect.Words != "" {
			editor{s}.tellStrangeKinds(s.book.Stat(effect.Target), ruleset.Kinds(effect.Words))
		} else if _, err := s.values.lookup(effect.Target); err != nil {
			fail(s.toSet(s.Name+" has no "+effect.Target+" to boost", effect.Target))
		}
	}
	if i := s.Find(Boosted, boost.Name); i >= 0 {
		s.drop(i)
	}
	s.put(boost)
	s.tell(Fact{Kind: "boosted", Name: boost.Name, Other: boost.Summary(), Parts: s.ending(&boost)})
	s.restate(named(boost.Name))
}

// SwitchBoost turns a boost off, or on again. Its time goes on running.
type SwitchBoost struct {
	Who  []ID
	Name string
	On   bool
}

func (a SwitchBoost) play(g *game) {
	g.holders(a.Who, "boost", a.Name, []Sort{Boosted}, func(s *sheet, i int) {
		boost := &s.Conditions[i]
		boost.Off = !a.On
		told := Fact{Kind: "boost_off", Name: boost.Name}
		if a.On {
			told.Kind = "boost_on"
		}
		s.tell(told)
		s.restate(named(boost.Name))
	})
}

func readEffect(book *ruleset.Book, setting ruleset.Setting) Effect {
	pool, stat, err := book.PoolOrStatCalled(setting.Name)
	check(err)
	var effect Effect
	whole := true
	switch {
	case pool != nil:
		effect.Target = pool.ID
	case stat.Type.Numeric():
		effect.Target, whole = stat.ID, stat.Type == ruleset.TypeWhole
	case stat.Type.IsList():
		return Effect{Target: stat.ID, Words: must(stat.Read(setting.Value))}
	default:
		failf(usererror.Invalid, "%s is not a number, so a boost cannot add to it: change it with set", stat.ID)
	}
	text := setting.Value
	for _, times := range []string{"x", "X", "×", "*"} {
		if rest, found := strings.CutPrefix(setting.Value, times); found {
			text, effect.Multiplies = rest, true
		}
	}
	effect.By = must(exact.Parse(text))
	switch size := effect.By.Whole(); {
	case max(size, -size) > limits.Amount:
		failf(usererror.TooLarge, "%s is too large a boost: the limit is %d", setting, limits.Amount)
	case effect.Multiplies && effect.By.Sign() < 0:
		failf(usererror.Invalid, "%s multiplies by less than nothing: to halve, write x0.5", setting)
	case !effect.Multiplies && whole && (!effect.By.IsWhole() || strings.HasSuffix(text, "%")):
		failf(usererror.Invalid, "%s must add whole points: to multiply, write %s=x1.5", setting, effect.Target)
	}
	return effect
}

// Unboost ends a boost for those named who have it.
type Unboost struct {
	Who  []ID
	Name string
}

func (a Unboost) play(g *game) {
	g.holders(a.Who, "boost", a.Name, []Sort{Boosted}, func(s *sheet, i int) {
		name := s.Conditions[i].Name
		s.drop(i)
		s.tell(Fact{Kind: "boost_ended", Name: name})
		s.restate(Fact{Kind: "ended", Names: []string{name}})
	})
}
