package ruletext

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func (v *factSheet) rests() {
	for _, rest := range v.Rests {
		if v.Never(rest.When) {
			continue
		}
		name := phrase.WithArticle(rest.Label)
		subject := topic{entry: "Rests." + rest.ID, subject: rest.ID + " rest", label: "the " + rest.Label}
		v.tell(restsSection, subject, phrase.Capital(name)+" ", v.rest(rest), rest.Note)
		if len(rest.Do) > 0 {
			end := topic{entry: subject.entry, subject: "end of the " + subject.subject, label: "the end of " + subject.label}
			cited := ruleset.Note{Source: rest.Source, Link: rest.Link}
			v.tell(restsSection, end, "After "+name+", ", sentences(v.steps(rest.Do, you)...), cited)
		}
	}
	for _, drain := range inPlay(v.writer, v.Drains) {
		loss := drain.Do[0]
		value := fmt.Sprintf("for each %s %s%s, you %s", v.span(drain.Length), doing(drain.During), v.when(drain.When), v.step(loss, you))
		v.tell(loss.Pools[0], titled("Drains", drain.ID, drain.Label), phrase.Capital(drain.Label)+": ", value, drain.Note)
	}
}

// some gives "" for a length that is absent, or that comes to nothing.
func (v writer) some(span *ruleset.Span) string {
	if span == nil || (span.Count == nil && span.Fixed == 0) || v.Nothing(span.Count) {
		return ""
	}
	return v.span(span)
}

func (v writer) rest(r *ruleset.Stretch) string {
	asleep := "asleep"
	if r.Asleep != nil {
		test := r.Asleep.Settle(v.Known())
		asleep = "in which " + v.test(test)
		if _, known := test.Constant(); known {
			asleep = either(v.Never(r.Asleep), "of sleep, and nothing counts as sleep", "of sleep, and all of it counts as sleep")
		}
	}
	causes := v.interruptions(r)
	return sentences(
		"takes "+v.span(r.Length)+" while "+v.during(r.During, r.Runs),
		maybe("it needs %s %s", v.some(r.Sleep), asleep),
		maybe("it counts only%s", v.when(r.When)),
		either(v.Never(r.BeginsWhen), "it never begins by itself", maybe("it begins only%s", v.when(r.BeginsWhen))),
		cmp.Or(maybe("it grows by %s after %s", v.span(r.Adds), causes), maybe("it starts again after %s", causes)),
		cmp.Or(maybe("a break of over %s starts it again", v.span(r.LongestBreak)), onlyIf(r.Tolerates == nil, "it must be unbroken")),
		maybe("from the end of one, %s must pass before the next %s", v.some(r.Gap), either(r.GapToStart, "begins", "ends")),
		onlyIf(!r.Repeats, "one stretch counts once"),
	)
}

var interrupting = map[ruleset.Event]string{
	ruleset.OnDamage: "taking damage", ruleset.OnDropping: "dropping",
	ruleset.OnInitiative: "rolling initiative", ruleset.OnSpending: "spending anything",
}

func (v writer) interruptions(r *ruleset.Stretch) string {
	causes := append(lists.Map(r.InterruptedBy, func(event ruleset.Event) string { return interrupting[event] }),
		maybe("a total of %s doing anything else", v.span(r.Tolerates)), maybe("spending %s", v.pools(r.SpendingFrom, "or")))
	return phrase.Join(lists.NonZero(causes...), "or")
}

// during reads "resting (but not on watch)".
func (v writer) during(during, runs []ruleset.Activity) string {
	left := lists.Filter(lists.Without(v.OwnActivities(), runs...), func(activity ruleset.Activity) bool {
		return v.Pursuit(activity) != nil && slices.Contains(during, v.Base(activity))
	})
	return doing(during) + maybe(" (but not %s)", doing(left))
}
