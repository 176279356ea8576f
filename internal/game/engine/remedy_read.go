package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// RemedyEffects are the settings that make a remedy, besides the names of conditions that it lowers.
var RemedyEffects = []string{
	"heal", "pool", "stanch", "unstun", "natural", "rounds", "treats", "up_to", "days", "days_as", "care", "mark", "raises", "for", "cost",
	"from",
}

// ReadRemedy makes a remedy of settings such as heal=2d6, as a line or a row of a spreadsheet gives them.
func (s *State) ReadRemedy(name string, settings []ruleset.Setting) (remedy Remedy, err error) {
	defer usererror.Catch(&err)
	remedy = Remedy{Name: cleanLabel("a remedy", name), Pool: s.Book.Damage.Pool}
	var given []string
	for _, setting := range settings {
		effect := strings.NewReplacer("staunch", "stanch", "-", "_").Replace(strings.ToLower(setting.Name))
		if slices.Contains(given, effect) {
			failf(usererror.Invalid, "%s is given twice: keep one", effect)
		}
		given = append(given, effect)
		s.readRemedyEffect(&remedy, effect, setting.Value)
	}
	for _, needs := range [][]string{
		{"rounds", "heal"}, {"from", "cost"}, {"for", "mark", "raises"},
		{"up_to", "treats"}, {"days", "treats"}, {"days_as", "treats"}, {"care", "treats"},
	} {
		if slices.Contains(given, needs[0]) && len(lists.Without(given, needs[1:]...)) == len(given) {
			failf(usererror.Invalid, "%s does nothing alone: give %s too", needs[0], phrase.Join(needs[1:], "or"))
		}
	}
	switch {
	case len(remedy.usable().Do) == 0:
		failf(usererror.Invalid, "%s would do nothing: give heal, stanch, unstun, treats, mark or raises", remedy.Name)
	case remedy.rollsRecovery() && s.Book.Treatment() == nil:
		failf(usererror.Invalid, "%s has no recovery roll: say how long the injury takes with days=N, or days=0 for at once", s.Book.Name)
	case !slices.Contains(given, "cost") || remedy.From != "":
	case s.Book.Spending == nil:
		fail(&usererror.Advice{
			Code: usererror.Invalid, Cause: s.Book.Name + " has no usual pool to pay from",
			Typed: "name one with from=POOL", Plain: "choose one", Fields: []string{"from="},
		})
	default:
		remedy.From = s.Book.Spending.Pool
	}
	return remedy, nil
}

func wordsOf(effect, list string) []string {
	words := lists.NonZero(lists.Map(strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ';' }), strings.TrimSpace)...)
	if len(words) == 0 || len(words) > limits.Effects {
		failf(usererror.Invalid, "%s takes from 1 to %d words: put commas between them", effect, limits.Effects)
	}
	return words
}

func (s *State) readRemedyEffect(remedy *Remedy, effect, value string) {
	whole := func(least int64) int64 { return must(exact.ParseWhole(effect, value, least, limits.Amount)) }
	someOrAll := func() int64 {
		if on, _ := ruleset.ReadSwitch(effect, value); on || strings.EqualFold(value, "all") {
			return Entirely
		}
		return whole(1)
	}
	switch effect {
	case "heal":
		if remedy.Heal = new(must(dice.ParseUnsigned(value))); remedy.Heal.IsFixed() && remedy.Heal.Plus == 0 {
			failf(usererror.Invalid, "healing must be at least 1")
		}
	case "pool":
		var pools []string
		for _, word := range wordsOf(effect, value) {
			pools = lists.Union(pools, []string{must(s.PoolCalled(word)).ID})
		}
		remedy.Pool, remedy.MorePools = pools[0], pools[1:]
	case "from":
		remedy.From = must(s.PoolCalled(value)).ID
	case "stanch":
		remedy.Stanch = someOrAll()
	case "unstun":
		remedy.Unstun = someOrAll()
	case "natural":
		remedy.Natural = must(ruleset.ReadSwitch(effect, value))
	case "rounds":
		remedy.Rounds = whole(1)
	case "cost":
		remedy.Cost = whole(0)
	case "treats", "up_to", "days", "days_as", "care":
		s.readTreatment(remedy, effect, value)
	case "mark":
		written := s.Book.ConditionCalled(value)
		if checkMarkable(written); written == nil {
			fail(usererror.Unknown("condition", value, ruleset.IDs(s.Book.Conditions)))
		}
		remedy.Mark = written.ID
	case "raises":
		for _, raise := range wordsOf(effect, value) {
			target, by, _ := strings.Cut(strings.Replace(raise, "=", ":", 1), ":")
			if by == "" {
				failf(usererror.Invalid, "raises needs a pool or a stat, and an amount: write it like raises=%s:10", s.Book.Damage.Pool)
			}
			remedy.Raises = append(remedy.Raises, readEffect(s.Book, ruleset.Setting{Name: target, Value: by}))
		}
	case "for":
		if remedy.For = must(gametime.Parse(value, s.Book.RoundLength)); remedy.For == 0 {
			failf(usererror.Invalid, "for must be at least 1s: give a longer time, or leave it out")
		}
	default:
		written := s.Book.ConditionCalled(effect)
		if checkMarkable(written); written == nil {
			numbered := lists.Filter(s.Book.Conditions, func(c *ruleset.Condition) bool { return c.Combine == ruleset.AddUp })
			fail(usererror.Unknown("effect", effect, append(slices.Clone(RemedyEffects), ruleset.IDs(numbered)...)))
		}
		remedy.Lowers = append(remedy.Lowers, Lowering{written.ID, someOrAll()})
	}
}

func (s *State) readTreatment(remedy *Remedy, effect, value string) {
	switch effect {
	case "treats":
		remedy.Treats = lists.Map(wordsOf(effect, value), func(word string) string {
			if word = strings.ToLower(word); word == AnyInjury || word == "all" {
				return AnyInjury
			}
			var injury Condition
			injury.setType(s.Book, word)
			return cmp.Or(injury.Kind, HeadWord)
		})
	case "up_to":
		remedy.UpTo = must(exact.ParseWhole(effect, strings.TrimPrefix(exact.Minus.Replace(value), "-"), 1, limits.Amount))
	case "days":
		remedy.Days = new(must(exact.ParseWhole(effect, value, 0, limits.Years*365)))
	case "days_as":
		unit, known := gametime.Unit(value, s.Book.RoundLength)
		if !known || unit > gametime.Day {
			fail(usererror.Unknown("unit for days_as", value, []string{"days", "hours", "minutes", "rounds"}))
		}
		remedy.DayLength = unit % gametime.Day
	default:
		if roll := s.Book.Treatment(); roll == nil || roll.Choice == nil {
			failf(usererror.Invalid, "%s has no kinds of care: leave care out", s.Book.Name)
		}
		remedy.Care = must(s.Book.Treatment().Choice.Read(value))
	}
}
