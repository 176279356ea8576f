package ruletext

import (
	"cmp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// running lists a pool's rules, less those that the options switch off or bring to nothing.
func (v writer) running(pool string) []*ruleset.Rule {
	return inPlay(v, lists.Filter(v.Recovery, func(rule *ruleset.Rule) bool { return rule.Pool == pool }))
}

func (v writer) amount(rule *ruleset.Rule) string {
	text := cmp.Or(v.formula(rule.Amount), "all")
	// In "2 if marked inn, else 1 per hour", the hour would seem to be the else's alone.
	if strings.Contains(text, ", else ") && !strings.HasSuffix(text, ")") {
		return "(" + text + ")"
	}
	return text
}

// rate reads "10% of max per 2 h".
func (v writer) rate(rule *ruleset.Rule) string {
	if rule.Pay == ruleset.PerRound {
		return v.amount(rule) + " each round" + v.provisos(rule)
	}
	per := rule.Per.String()
	if length, err := rule.Per.Length(v.Known(), v.RoundLength); err == nil {
		per = phrase.Per(length)
	} else if usual, err := rule.Per.Length(v.usually(), v.RoundLength); err == nil {
		per = usual.String() + " (or by " + phrase.Join(lists.Map(rule.Per.Count.Names(), v.name), "and") + ")"
	}
	topUp := onlyIf(rule.Pay == ruleset.TopUp, "a top-up to ")
	return topUp + v.amount(rule) + " per " + per + onlyIf(rule.Pay.Counts(), " unbroken") + v.provisos(rule)
}

func (v writer) sentence(rule *ruleset.Rule) string {
	amount := either(rule.Amount == nil, "everything", v.amount(rule))
	var gain string
	switch rule.Pay {
	case ruleset.PerRound:
		gain = "you regenerate " + amount + " each round"
	case ruleset.Smooth:
		gain = "you regain " + amount + " " + v.over(rule, "per ", "over ") + ", bit by bit"
	case ruleset.TopUp:
		gain = "what you regained in each unbroken " + v.over(rule, "", "stretch of ") + " is made up to " + amount
	default:
		gain = "you regain " + amount + " after each unbroken " + v.over(rule, "", "stretch of ")
	}
	return "While " + v.during(rule.During, rule.Runs) + ", " + gain + v.provisos(rule) + "."
}

func (v writer) over(rule *ruleset.Rule, fixed, varying string) string {
	if length, err := rule.Per.Length(v.Known(), v.RoundLength); err == nil {
		return fixed + phrase.Per(length)
	}
	return varying + v.span(rule.Per)
}

// provisos are all that limits a rule, each after a comma.
func (v writer) provisos(rule *ruleset.Rule) string {
	return maybe(", only%s", v.when(rule.When)) +
		onlyIf(v.limited(rule), v.limit(rule)) +
		maybe(", up to %s of max", v.formula(rule.Ceiling)) +
		maybe(", paid for from %s", v.LabelOf(rule.From)) +
		maybe(", for %s damage only", phrase.Join(rule.OnlyHeals, "and")) +
		maybe(", but not for %s damage", phrase.Join(rule.CannotHeal, "or"))
}

func (v writer) limited(rule *ruleset.Rule) bool {
	return rule.DailyLimit != nil && !v.Never(rule.LimitWhen)
}

var times = map[string]string{"1": "once", "2": "twice"}

func (v writer) limit(rule *ruleset.Rule) string {
	most := v.formula(rule.DailyLimit)
	daily := either(rule.Pay.Counts(), cmp.Or(times[most], most+" times")+" a day at most", "at most "+most+" a day")
	gap := onlyIf(rule.LimitGap > 0, " and at least "+rule.LimitGap.String()+" apart")
	return ", " + daily + gap + v.when(rule.LimitWhen) + onlyIf(rule.LimitWaits, ", with a sleeper's new day put off until waking")
}
