package ruletext

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// running lists a pool's rules, less those that the options switch off or bring to nothing.
func (v writer) running(pool string) []*ruleset.Rule {
	return slices.DeleteFunc(slices.Clone(v.Recovery), func(rule *ruleset.Rule) bool {
		return rule.Pool != pool || v.rules().SwitchedOff(rule)
	})
}

func (v writer) amount(rule *ruleset.Rule) string {
	if rule.Amount == nil {
		return "all"
	}
	text := v.formula(rule.Amount)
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
	if length, err := rule.Per.Length(v.scope(), v.RoundLength); err == nil {
		per = phrase.Per(length)
	} else if usual, err := rule.Per.Length(v.usually(), v.RoundLength); err == nil {
		var names []string
		for _, name := range rule.Per.Count.Names() {
			names = append(names, v.name(name))
		}
		per = usual.String() + " (or by " + phrase.Join(names, "and") + ")"
	}
	text := v.amount(rule) + " per " + per
	if rule.Pay.Counts() {
		text += " unbroken"
	}
	if rule.Pay == ruleset.TopUp {
		text = "a top-up to " + text
	}
	return text + v.provisos(rule)
}

func (v writer) sentence(rule *ruleset.Rule) string {
	lead, amount := "While "+doing(rule.During)+v.exceptions(rule.During, rule.Runs)+", ", v.amount(rule)
	if rule.Amount == nil {
		amount = "everything"
	}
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
	return lead + gain + v.provisos(rule) + "."
}

func (v writer) over(rule *ruleset.Rule, fixed, varying string) string {
	if length, err := rule.Per.Length(v.scope(), v.RoundLength); err == nil {
		return fixed + phrase.Per(length)
	}
	return varying + v.span(rule.Per)
}

// provisos are all that limits a rule, each after a comma.
func (v writer) provisos(rule *ruleset.Rule) string {
	parts := []string{""}
	if when, _ := v.condition(rule.When); when != "" {
		parts = append(parts, "only"+when)
	}
	if when, limited := v.limit(rule); limited {
		limit := v.dailyLimit(rule)
		if rule.LimitGap > 0 {
			limit += " and at least " + rule.LimitGap.String() + " apart"
		}
		parts = append(parts, limit+when)
		if rule.LimitWaits {
			parts = append(parts, "with a sleeper's new day put off until waking")
		}
	}
	if rule.Ceiling != nil {
		parts = append(parts, "up to "+v.formula(rule.Ceiling)+" of max")
	}
	if rule.From != "" {
		parts = append(parts, "paid for from "+v.pool(rule.From))
	}
	if len(rule.OnlyHeals) > 0 {
		parts = append(parts, "for "+phrase.Join(rule.OnlyHeals, "and")+" damage only")
	}
	if len(rule.CannotHeal) > 0 {
		parts = append(parts, "but not for "+phrase.Join(rule.CannotHeal, "or")+" damage")
	}
	return strings.Join(parts, ", ")
}

func (v writer) limit(rule *ruleset.Rule) (when string, limited bool) {
	when, possible := v.condition(rule.LimitWhen)
	return when, possible && rule.DailyLimit != nil
}

func (v writer) dailyLimit(rule *ruleset.Rule) string {
	switch most := v.formula(rule.DailyLimit); {
	case !rule.Pay.Counts():
		return "at most " + most + " a day"
	case most == "1":
		return "once a day at most"
	case most == "2":
		return "twice a day at most"
	default:
		return most + " times a day at most"
	}
}
