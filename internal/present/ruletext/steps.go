package ruletext

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// steps gives a sentence for each step that has a test, and one for each run of those that have none.
func (v writer) steps(steps []*ruleset.Step, on person) (told []string) {
	var run []string
	var runner person
	flush := func() {
		if len(run) > 0 {
			told, run = append(told, runner.subject+" "+series(run)), nil
		}
	}
	for _, step := range v.merged(steps) {
		who := on
		if step.OnUser {
			who = you
		}
		when := v.when(step.When)
		if when != "" || who != runner {
			flush()
		}
		if runner = who; when != "" {
			told = append(told, strings.TrimSpace(when)+", "+who.subject+" "+v.step(step, who))
		} else {
			run = append(run, v.step(step, who))
		}
	}
	if flush(); len(told) == 0 {
		return []string{"nothing happens"}
	}
	return told
}

// series parts its items more strongly if any is a list itself.
func series(items []string) string {
	if last := len(items) - 1; last > 0 && strings.Contains(strings.Join(items, ""), " and ") {
		return strings.Join(items[:last], "; ") + "; and " + items[last]
	}
	return phrase.Join(items, "and")
}

// merged leaves out the steps that the options switch off, and makes one of neighbours that each fill some pools.
func (v writer) merged(steps []*ruleset.Step) (kept []*ruleset.Step) {
	fills := func(s *ruleset.Step) bool {
		return s.Verb == ruleset.DoHeal && s.Amount == nil && s.When == nil && !s.Natural && !s.OnUser
	}
	for _, step := range inPlay(v, steps) {
		if last := len(kept) - 1; last >= 0 && fills(step) && fills(kept[last]) {
			kept[last] = &ruleset.Step{Verb: ruleset.DoHeal, Pools: slices.Concat(kept[last].Pools, step.Pools)}
		} else {
			kept = append(kept, step)
		}
	}
	return kept
}

// step is what follows "you" or "they".
func (v writer) step(s *ruleset.Step, who person) string {
	amount := cmp.Or(v.measure(s.Amount, ""), "all")
	switch s.Verb {
	case ruleset.DoHeal:
		return "regain " + v.points(amount, s.Pools) + onlyIf(s.Natural, " by natural means")
	case ruleset.DoDamage:
		return v.blow(s, amount)
	case ruleset.DoSpend:
		return "lose " + v.points(amount, s.Pools)
	case ruleset.DoKill:
		return "die"
	case ruleset.DoTell:
		text := `are told "` + strings.ReplaceAll(s.Text, "{}", "N") + `"`
		return text + onlyIf(strings.Contains(s.Text, "{}"), ", where N is "+amount)
	case ruleset.DoKeep:
		return "work out " + spaced.Replace(s.Name) + " as " + amount
	case ruleset.DoAsk:
		return "must roll " + v.Action(s.Name).Label + maybe(", with an amount of %s", v.formula(s.Amount)) +
			maybe(" and a modifier of %s", v.formula(s.Modifier))
	case ruleset.DoInjure:
		return "suffer " + phrase.WithArticle(strings.TrimSpace(s.Kind+" injury")) + maybe(" called %s", s.Name) +
			", with a penalty of " + amount
	case ruleset.DoTreat:
		return "recover in " + either(simple(amount), amount+" days", "a number of days equal to "+amount)
	case ruleset.DoLeave:
		return either(amount == "0", "keep none of what a roll had made permanent", "keep a penalty of "+amount+" for good")
	case ruleset.DoStanch:
		return either(s.Amount == nil, "stop bleeding from that wound", "take "+amount+" off that wound's bleeding") +
			maybe(", though it can reopen for %s", v.span(s.For))
	case ruleset.DoReopen:
		return "bleed from that wound again"
	case ruleset.DoUnmark:
		return v.unmarking(s, amount, who)
	}
	return v.marking(s, either(s.Amount == nil, "1", amount), who) + v.ending(s, who)
}

var spaced = strings.NewReplacer("_", " ")

// simple reports whether an amount can stand before a noun, as 3 and 2d6 can.
func simple(amount string) bool {
	return amount == "all" || strings.Trim(amount, "0123456789d") == ""
}

// points reads "1 hit", "2d6 hits" or "hits equal to level + 1".
func (v writer) points(amount string, pools []string) string {
	names := v.pools(pools, "and")
	switch {
	case !simple(amount):
		return names + " equal to " + amount
	case len(pools) > 1 && amount != "all":
		return amount + " each of " + names
	case amount == "1" && !strings.HasSuffix(names, "ss"):
		return "1 " + strings.TrimSuffix(names, "s")
	}
	return amount + " " + names
}

func (v writer) blow(s *ruleset.Step, amount string) string {
	damage := strings.TrimSpace(s.Kind + " damage")
	if !slices.Equal(s.Pools, []string{v.Damage.Pool}) {
		damage += " to " + v.pools(s.Pools, "and")
	}
	if amount == "all" {
		amount = "all that is left"
	}
	return "take " + either(simple(amount), amount+" "+damage, damage+" equal to "+amount)
}

func (v writer) unmarking(s *ruleset.Step, amount string, who person) string {
	switch condition := v.Condition(s.Condition); {
	case s.Amount != nil:
		return "take " + amount + " off " + who.owner + " " + v.name(s.Condition)
	case s.Condition == ruleset.NameBleeding:
		return "stop bleeding"
	case s.Condition == ruleset.NameStun:
		return "are no longer stunned"
	case numbered(condition):
		return "clear " + who.owner + " " + v.name(s.Condition)
	default:
		return "are no longer " + marked(condition)
	}
}

func (v writer) marking(s *ruleset.Step, amount string, who person) string {
	switch condition := v.Condition(s.Condition); {
	case s.Condition == ruleset.NameBleeding:
		return "start to bleed " + either(simple(amount), amount+" a round", "at a rate equal to "+amount)
	case s.Condition == ruleset.NameStun:
		return "are stunned for " + amount + either(amount == "1", " round", " rounds")
	case condition.Combine == ruleset.AddUp:
		return "add " + amount + " to " + who.owner + " " + v.name(s.Condition)
	case s.Amount != nil:
		return "are " + marked(condition) + either(simple(amount), " ", ", at ") + amount
	default:
		return "are " + marked(condition)
	}
}

func (v writer) ending(s *ruleset.Step, who person) string {
	return cmp.Or(
		maybe(" for %s", v.span(s.For)),
		onlyIf(s.AsksFor, " for the time that is given, if one is"),
		maybe(" for %s of %s turns", v.formula(s.Turns), who.owner),
		onlyIf(s.Until == ruleset.NewDay, " until "+timeOfDay(v.Day.Begins)),
		onlyIf(s.Until == ruleset.TurnStart, " until your next turn"),
		onlyIf(s.Until == ruleset.TurnEnd, " until the end of your next turn"),
	)
}

// pools tells three or more whose ids count up, as slot1 to slot9 do, by the first and the last.
func (v writer) pools(ids []string, conjunction string) string {
	var labels []string
	for len(ids) > 0 {
		run := 1
		for run < len(ids) && follows(ids[run-1], ids[run]) {
			run++
		}
		if run < 3 {
			labels, ids = append(labels, v.LabelOf(ids[0])), ids[1:]
		} else {
			labels, ids = append(labels, v.LabelOf(ids[0])+" to "+v.LabelOf(ids[run-1])), ids[run:]
		}
	}
	return phrase.Join(labels, conjunction)
}

func follows(id, next string) bool {
	stem := strings.TrimRight(id, "0123456789")
	number, err := strconv.Atoi(id[len(stem):])
	return err == nil && next == stem+strconv.Itoa(number+1)
}
