package engine

import (
	"cmp"
	"slices"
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
	s.countFromTurn(&boost)
	if !s.makeWayFor(&boost) {
		s.tell(Fact{Kind: "boost_outdone", Name: boost.Name})
		return
	}
	s.put(boost)
	s.tell(Fact{Kind: "boosted", Name: boost.Name, Other: boost.Summary(), Parts: s.ending(&boost)})
	s.restate(named(boost.Name))
}

// makeWayFor drops the boosts that a new one replaces. Where the strongest counts, one that is stronger or lasts longer
// stays, and the answer is false if that leaves the new one nothing to do.
func (s *sheet) makeWayFor(boost *Condition) bool {
	strongest, name := s.book.Boosts != nil && s.book.Boosts.Strongest, Fold(boost.Name)
	for i := len(s.Conditions) - 1; i >= 0; i-- {
		old := &s.Conditions[i]
		if old.Sort != Boosted || Fold(old.Name) != name {
			continue
		}
		stronger, like := compareBoosts(old, boost)
		switch longer := cmp.Compare(s.timeLeft(old), s.timeLeft(boost)); {
		case !strongest || !like || old.Off || (stronger <= 0 && longer <= 0):
			s.drop(i)
		case stronger >= 0 && longer >= 0:
			return false
		default:
			boost.Name = old.Name
		}
	}
	return true
}

// compareBoosts tells which is stronger, of two that are alike in moving the same figures the same way.
func compareBoosts(a, b *Condition) (stronger int, like bool) {
	if len(a.Effects) != len(b.Effects) {
		return 0, false
	}
	for _, own := range a.Effects {
		i := slices.IndexFunc(b.Effects, func(other Effect) bool {
			return other.Target == own.Target && other.Words == own.Words && other.Multiplies == own.Multiplies &&
				other.change().Sign() == own.change().Sign()
		})
		if i < 0 {
			return 0, false
		}
		stronger = cmp.Or(stronger, own.change().Cmp(b.Effects[i].change())*own.change().Sign())
	}
	return stronger, true
}

// namesakes gives the places of the boosts that a word means, last first. A name means all that have it, and an id only one.
func (s *sheet) namesakes(i int, word string) (places []int) {
	_, byID := ConditionRef(word)
	for j, c := range slices.Backward(s.Conditions) {
		if j == i || (!byID && c.Sort == Boosted && c.Name == s.Conditions[i].Name) {
			places = append(places, j)
		}
	}
	return places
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
		for _, j := range s.namesakes(i, a.Name) {
			s.Conditions[j].Off = !a.On
		}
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
		for _, j := range s.namesakes(i, a.Name) {
			s.drop(j)
		}
		s.tell(Fact{Kind: "boost_ended", Name: name})
		s.restate(Fact{Kind: "ended", Names: []string{name}})
	})
}
