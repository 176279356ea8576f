package diff

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Rate is a change in what one pool regains in one activity.
// Recovery is compared this way because the same rates can be shared out among rules in many ways.
type Rate struct {
	Pool     string
	Activity ruleset.Activity
	// From and To are the rules that differ or, if some only come or go, all that run.
	From, To []*Entry
	// Counting is true if the rules differ only in which activities count towards one period or limit.
	Counting bool
}

// simplify drops a limit that never applies, and gives a smooth rule its rate: an eighth each hour is a quarter each two.
func (r Rules) simplify(e *Entry, rule *ruleset.Rule) {
	if r.Never(rule.LimitWhen) || rule.DailyLimit == nil {
		e.drop("daily limit", "limit when", "limit waits", "limit gap")
	}
	if rule.Pay != ruleset.Smooth {
		return
	}
	if per, err := rule.Per.Length(r.Known(), r.RoundLength); err == nil {
		e.drop("per")
		amount := slices.IndexFunc(e.Keys, func(key Key) bool { return key.Path == "amount" })
		e.Keys[amount].meaning = r.meaning(rule.Amount.Settle(r.Known()).Times(exact.Int(1).Div(per.Number())))
	}
}

// isPlain is true of a rule that pays a set amount, whatever else has been paid.
func isPlain(e *Entry) bool {
	rule := e.Rule()
	return rule.Pay != ruleset.TopUp && rule.Amount != nil && !readsPoints(rule, "") && !slices.ContainsFunc(e.Keys, func(key Key) bool {
		return !slices.Contains([]string{"pool", "runs", "amount", "per", "pay", "when"}, key.Path)
	})
}

// runningIn gives the rules for an activity. Which others they run in is left out, unless counting and they keep a count.
func runningIn(rules []*Entry, activity ruleset.Activity, counting bool) (running []*Entry) {
	for _, e := range rules {
		if slices.Contains(e.Rule().Runs, activity) {
			alone := *e
			if alone.Keys = slices.Clone(e.Keys); !counting || isPlain(e) && !e.Rule().Pay.Counts() {
				alone.drop("runs")
			}
			running = append(running, &alone)
		}
	}
	return running
}

func (d *Diff) compareRecovery(from, to Rules, before, after []*Entry) {
	for _, pool := range lists.Union(ruleset.IDs(to.Pools), ruleset.IDs(from.Pools)) {
		ofPool := func(e *Entry) bool { return e.Rule().Pool == pool }
		was, is := lists.Filter(before, ofPool), lists.Filter(after, ofPool)
		activities := lists.Union(from.distinctActivities(was), to.distinctActivities(is))
		// A rule that runs in one more activity is also counted in one more, and the first says it better.
		found := rates(pool, activities, was, is, false)
		if len(found) == 0 {
			found = rates(pool, activities, was, is, true)
		}
		d.Rates = append(d.Rates, found...)
	}
	var moved []Change
	for _, activity := range lists.Union(from.allActivities(), to.allActivities()) {
		is := runningIn(after, activity, false)
		moved = append(moved, swapped(match(runningIn(before, activity, false), is, true), is)...)
	}
	d.addOrder(moved, before, after)
}

// distinctActivities leaves out a declared one in which the same rules run as in the one that it counts as.
func (r Rules) distinctActivities(rules []*Entry) []ruleset.Activity {
	return slices.DeleteFunc(r.allActivities(), func(activity ruleset.Activity) bool {
		base := r.Base(activity)
		return base != activity && slices.EqualFunc(runningIn(rules, activity, false), runningIn(rules, base, false), (*Entry).playsLike)
	})
}

func rates(pool string, activities []ruleset.Activity, before, after []*Entry, counting bool) (found []Rate) {
	for _, activity := range activities {
		was, is := runningIn(before, activity, counting), runningIn(after, activity, counting)
		rate := Rate{Pool: pool, Activity: activity, Counting: counting}
		for _, p := range match(was, is, true) {
			if p.From == nil || p.To == nil || !p.From.playsLike(p.To) {
				rate.From, rate.To = append(rate.From, lists.NonZero(p.From)...), append(rate.To, lists.NonZero(p.To)...)
			}
		}
		if len(rate.From)+len(rate.To) == 0 {
			continue
		}
		if len(rate.From) == 0 || len(rate.To) == 0 {
			rate.From, rate.To = was, is
		}
		found = append(found, rate)
	}
	return found
}
