package ruletext

import (
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func (v writer) restFacts() (facts []fact) {
	for _, rest := range v.Rests {
		when, possible := v.condition(rest.When)
		if !possible {
			continue
		}
		name, subject := withArticle(rest.Label), topic{"Rests." + rest.ID, rest.ID + " rest", "the " + rest.Label}
		facts = append(facts, fact{restsSection, subject, phrase.Capital(name) + " ", v.rest(rest, when), rest.Note})
		if len(rest.Do) > 0 {
			lead, cited := "After "+name+", ", ruleset.Note{Source: rest.Source, Link: rest.Link}
			subject = topic{subject.entry, "end of the " + subject.subject, "the end of " + subject.label}
			facts = append(facts, fact{restsSection, subject, lead, sentences(v.steps(rest.Do, you)), cited})
		}
	}
	for _, drain := range v.Drains {
		if when, possible := v.condition(drain.When); possible {
			loss := v.step(drain.Do[0], you)
			value := fmt.Sprintf("for each %s %s%s, you %s", v.span(drain.Length), doing(drain.During), when, loss)
			lead := phrase.Capital(drain.Label) + ": "
			facts = append(facts, fact{drain.Do[0].Pools[0], titled("Drains", drain.ID, drain.Label), lead, value, drain.Note})
		}
	}
	return facts
}

// some gives "" for a length that is absent, or that comes to nothing.
func (v writer) some(span *ruleset.Span) string {
	if span == nil || (span.Count == nil && span.Fixed == 0) || v.rules().Nothing(span.Count) {
		return ""
	}
	return v.span(span)
}

func (v writer) rest(r *ruleset.Stretch, when string) string {
	parts := []string{"takes " + v.span(r.Length) + " while " + doing(r.During) + v.exceptions(r.During, r.Runs)}
	if sleep := v.some(r.Sleep); sleep != "" && r.Asleep != nil {
		parts = append(parts, "it needs "+sleep+" in which "+v.test(r.Asleep.Settle(v.scope())))
	} else if sleep != "" {
		parts = append(parts, "it needs "+sleep+" asleep")
	}
	if when != "" {
		parts = append(parts, "it counts only"+when)
	}
	if begins, possible := v.condition(r.BeginsWhen); !possible {
		parts = append(parts, "it never begins by itself")
	} else if begins != "" {
		parts = append(parts, "it begins only"+begins)
	}
	parts = append(parts, v.interruptions(r)...)
	if gap := v.some(r.Gap); gap != "" {
		parts = append(parts, "from the end of one, "+gap+" must pass before the next "+either(r.GapToStart, "begins", "ends"))
	}
	if !r.Repeats {
		parts = append(parts, "one stretch counts once")
	}
	return sentences(parts)
}

var interrupting = map[ruleset.Event]string{
	ruleset.OnDamage: "taking damage", ruleset.OnDropping: "dropping",
	ruleset.OnInitiative: "rolling initiative", ruleset.OnSpending: "spending anything",
}

func (v writer) interruptions(r *ruleset.Stretch) (parts []string) {
	var causes []string
	for _, event := range r.InterruptedBy {
		causes = append(causes, interrupting[event])
	}
	if r.Tolerates != nil {
		causes = append(causes, "a total of "+v.span(r.Tolerates)+" doing anything else")
	}
	if len(r.SpendingFrom) > 0 {
		causes = append(causes, "spending "+v.pools(r.SpendingFrom, "or"))
	}
	if len(causes) > 0 && r.Adds != nil {
		parts = append(parts, "it grows by "+v.span(r.Adds)+" after "+phrase.Join(causes, "or"))
	} else if len(causes) > 0 {
		parts = append(parts, "it starts again after "+phrase.Join(causes, "or"))
	}
	if r.LongestBreak != nil {
		parts = append(parts, "a break of over "+v.span(r.LongestBreak)+" starts it again")
	} else if r.Tolerates == nil {
		parts = append(parts, "it must be unbroken")
	}
	return parts
}

// exceptions reads " (but not on watch)".
func (v writer) exceptions(during, runs []ruleset.Activity) string {
	var left []ruleset.Activity
	for _, pursuit := range v.Pursuits {
		if activity := ruleset.Activity(pursuit.ID); slices.Contains(during, pursuit.CountsAs) && !slices.Contains(runs, activity) {
			left = append(left, activity)
		}
	}
	if len(left) == 0 {
		return ""
	}
	return " (but not " + doing(left) + ")"
}
