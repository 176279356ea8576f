package ruletext

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const (
	conditionsSection = "Conditions"
	restsSection      = "Rests"
	actionsSection    = "Actions"
	triggersSection   = "What follows by itself"
)

// acting tells of all that has steps.
func (v *factSheet) acting() {
	for _, pursuit := range v.Pursuits {
		lead := "Time " + ruleset.Activity(pursuit.ID).Doing() + " "
		value := "counts as " + pursuit.CountsAs.Doing() + onlyIf(pursuit.Idle, ", but nothing comes back during it")
		v.tell(timeSection, titled("Pursuits", pursuit.ID, pursuit.Label), lead, value, pursuit.Note)
	}
	for _, r := range inPlay(v.writer, v.Resistances) {
		value := "a blow" + v.ofKinds(r.Kinds, r.KindsStat) + " becomes " + v.formula(r.Becomes) + v.when(r.When) +
			onlyIf(r.Heals, ", and you regain what it would have dealt") + maybe("; only one %s counts for a blow", r.Group)
		v.tell(harmSection, titled("Resistances", r.ID, r.Label), phrase.Capital(r.Label)+": ", value, r.Note)
	}
	v.conditions()
	v.library()
	v.rests()
	for _, a := range inPlay(v.writer, v.Actions) {
		v.tell(actionsSection, titled("Actions", a.ID, a.Label), labelled(a.Naming)+": ", v.action(a), a.Note)
	}
	for _, t := range inPlay(v.writer, v.Triggers) {
		v.tell(triggersSection, titled("Triggers", t.ID, t.Label), phrase.Capital(t.Label)+": ", v.trigger(t), t.Note)
	}
}

// sentences leaves the first without its capital and the last without its stop, as a fact's value is. It skips the empty ones.
func sentences(parts ...string) string {
	parts = lists.NonZero(parts...)
	for i := 1; i < len(parts); i++ {
		parts[i] = phrase.Capital(parts[i])
	}
	return strings.Join(parts, ". ")
}

func (v writer) ofKinds(kinds []string, stat string) string {
	return cmp.Or(maybe(" of a kind among your %s", v.name(stat)), maybe(" of %s", phrase.Join(kinds, "or")))
}

var targets = map[ruleset.Target]string{ruleset.OnOther: " on someone else", ruleset.OnAnyone: " on anyone"}

var aboutWords = map[ruleset.Subject]string{ruleset.AnInjury: ", for one injury", ruleset.AWound: ", for one bleeding wound"}

var unanswered = map[ruleset.Unanswered]string{
	ruleset.Rolled:  "if it is owed and nobody rolls, Recoup rolls it",
	ruleset.Dropped: "if it is owed and nobody rolls, it is dropped",
	ruleset.Stays:   "it stays owed until it is rolled or dismissed",
}

func (v writer) choice(a *ruleset.Action) string {
	if a.Choice == nil {
		return ""
	}
	return "the " + a.Choice.Label + " is " + Allowed(*a.Choice) + "; if you do not say, it is " +
		cmp.Or(a.DefaultChoice, "the first that is allowed")
}

func (v writer) howUsed(a *ruleset.Action) string {
	switch {
	case a.ID == v.Injuries.Treatment:
		return "it is rolled when one of your injuries is treated" + onlyIf(a.Players, ", and you can use it yourself")
	case a.OnlyWhenAsked:
		return either(a.Players, "you roll it", "the GM rolls it for you") + " only when the rules ask for it" + aboutWords[a.About]
	}
	return either(a.Players, "you can use it", "the GM plays it for you") + targets[a.Target] + aboutWords[a.About]
}

func (v writer) action(a *ruleset.Action) string {
	on := you
	if a.Target != ruleset.OnSelf {
		on = they
	}
	parts := []string{
		v.howUsed(a) + onlyIf(a.WhileDown, ", "+either(a.DownOnlySelf, "and on yourself ", "")+"even while you are down") +
			maybe(",%s", v.when(a.When)),
		onlyIf(a.Recovers, "the command recover may use it"), unanswered[a.Unanswered], v.choice(a),
		maybe("it takes %s", v.span(a.Takes)) + onlyIf(a.AtStart, ", but its effect comes at once"),
		maybe("it costs %s of your %s", v.formula(a.Cost), v.LabelOf(a.CostPool)),
		maybe("the amount is %s, unless another is given", v.formula(a.Amount)),
		onlyIf(a.AsksAmount, "say the amount"),
		maybe("roll %s", v.formula(a.Check)) + maybe(" against %s", v.formula(a.Against)),
		onlyIf(a.FailedBy > 0, fmt.Sprint("a failure that is given with no roll falls short by ", a.FailedBy)),
	}
	if len(a.Do) > 0 {
		parts = append(parts, v.steps(a.Do, on)...)
	}
	for i, outcome := range inPlay(v, a.Outcomes) {
		lead := strings.TrimSpace(onlyIf(i > 0, "otherwise") + v.when(outcome.When))
		parts = append(parts, maybe("%s, ", lead)+strings.Join(v.steps(outcome.Do, on), "; ")+maybe(", and it takes %s",
			v.span(outcome.Takes))+" ("+outcome.Label+")")
	}
	if len(a.BrokenOff) > 0 {
		parts = append(parts, "if it is broken off, "+strings.Join(v.steps(a.BrokenOff, on), "; "))
	}
	if a.Completes != "" {
		parts = append(parts, on.subject+" finish "+phrase.WithArticle(v.Rest(a.Completes).Label)+" at once")
	}
	return sentences(parts...)
}

func (v writer) trigger(t *ruleset.Trigger) string {
	events := lists.Map(t.On, func(event ruleset.Event) string { return v.event(t, event) })
	var parts []string
	if len(t.Do) > 0 {
		parts = v.steps(t.Do, you)
	}
	if t.Use != nil {
		parts = append(parts, "you use "+t.Use.Label+" if you can")
	}
	for i := 1; i < len(parts); i++ {
		parts[i] = either(strings.HasPrefix(parts[i], "if "), "then, ", "then ") + parts[i]
	}
	parts[0] = "when " + phrase.Join(events, "or") + maybe(",%s", v.when(t.When)) + ", " + parts[0]
	return sentences(parts...)
}

var plainEvents = map[ruleset.Event]string{
	ruleset.OnDropping: "you drop", ruleset.OnHealing: "you are healed", ruleset.OnInitiative: "you roll initiative",
	ruleset.OnTurnStart: "your turn begins", ruleset.OnTurnEnd: "your turn ends", ruleset.OnRoundEnd: "a round ends",
	ruleset.OnFightEnd: "your fight ends", ruleset.OnInjured: "you are injured", ruleset.OnBleeding: "you start to bleed",
	ruleset.OnIncapacitated: "you become unable to act", ruleset.OnRevived: "you are revived",
}

func (v writer) event(t *ruleset.Trigger, event ruleset.Event) string {
	subjects := func(none string, word func(string) string) string {
		return cmp.Or(phrase.Join(lists.Map(t.Subjects, word), "or"), none)
	}
	switch event {
	case ruleset.OnDamage:
		return "you take " + strings.TrimSpace(phrase.Join(t.Subjects, "or")+" damage") + v.ofKinds(nil, t.KindsStat)
	case ruleset.OnFalling:
		return "a blow" + v.ofKinds(t.Subjects, t.KindsStat) + " takes your last " + v.LabelOf(v.Damage.Pool) + ", but before you fall"
	case ruleset.OnEvery:
		return "you have spent another " + v.span(t.Every.Length) + " " + doing(t.Every.During)
	case ruleset.OnSpending:
		return "you spend " + subjects("anything", v.LabelOf)
	case ruleset.OnActivity:
		return "you start being " + subjects("doing something else", func(id string) string { return ruleset.Activity(id).Doing() })
	case ruleset.OnRest:
		return "you finish " + subjects("a rest", func(id string) string { return phrase.WithArticle(v.Rest(id).Label) })
	case ruleset.OnUnmarked:
		return subjects("", v.name) + " is taken off"
	case ruleset.OnRunningOut:
		return subjects("", v.name) + " runs out"
	case ruleset.OnMarked:
		if t.Reaches > 0 {
			return fmt.Sprintf("you reach %[2]d in %[1]s", subjects("", v.name), t.Reaches)
		}
		return "you are marked " + subjects("", v.name)
	}
	return plainEvents[event]
}
