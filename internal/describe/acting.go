package describe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/rules"
)

const (
	conditionsSection = "Conditions"
	restsSection      = "Rests"
	actionsSection    = "Actions"
	triggersSection   = "What follows by itself"
)

// actingFacts tells of all that has steps.
func (v voice) actingFacts() (facts []fact) {
	for _, pursuit := range v.Pursuits {
		value := "counts as " + pursuit.CountsAs.Doing()
		if pursuit.Idle {
			value += ", but nothing comes back during it"
		}
		facts = append(facts, fact{timeSection, "activity " + pursuit.ID, "Time " + rules.Activity(pursuit.ID).Doing() + " ", value, pursuit.Note})
	}
	for _, condition := range v.Conditions {
		told := fact{conditionsSection, "condition " + condition.ID, "The GM can mark you " + condition.Label, v.traits(condition), condition.Note}
		if condition.Quiet {
			told.section = ""
		}
		facts = append(facts, told)
	}
	for _, resistance := range v.Resistances {
		if when, possible := v.condition(resistance.When); possible {
			blow := "a blow" + v.ofKinds(resistance.Kinds, resistance.KindsStat)
			value := blow + " becomes " + v.formula(resistance.Becomes) + when
			facts = append(facts, fact{harmSection, resistance.ID, capital(resistance.Label) + ": ", value, resistance.Note})
		}
	}
	for _, rest := range v.Rests {
		if when, possible := v.condition(rest.When); possible {
			lead := "A " + rest.Label + " "
			facts = append(facts, fact{restsSection, rest.ID + " rest", lead, v.rest(rest, when), rest.Note})
			if len(rest.Do) > 0 {
				facts = append(facts, fact{restsSection, "after a " + rest.ID + " rest", "After a " + rest.Label + ", ", v.steps(rest.Do, "you"), rest.Note})
			}
		}
	}
	for _, drain := range v.Drains {
		if when, possible := v.condition(drain.When); possible && len(drain.Do[0].Pools) > 0 {
			value := fmt.Sprintf("while %s, %s for each %s%s", doing(drain.During), v.steps(drain.Do, "you"), v.span(drain.Length), when)
			facts = append(facts, fact{drain.Do[0].Pools[0], "drain " + drain.ID, capital(drain.Label) + ": ", value, drain.Note})
		}
	}
	for _, action := range v.Actions {
		if _, possible := v.condition(action.When); possible {
			facts = append(facts, fact{actionsSection, "action " + action.ID, capital(action.Label) + " (" + action.ID + "): ", v.action(action), action.Note})
		}
	}
	for _, trigger := range v.Triggers {
		if when, possible := v.condition(trigger.When); possible {
			facts = append(facts, fact{triggersSection, "trigger " + trigger.ID, "When ", v.trigger(trigger, when), trigger.Note})
		}
	}
	return facts
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

var combining = map[rules.Combine]string{
	rules.AddUp: "its numbers add up", rules.KeepHigher: "of two, the higher or longer is kept", rules.StayApart: "each one runs by itself",
}

// traits gives "" for a condition that is only a name.
func (v voice) traits(c *rules.Condition) string {
	var parts []string
	add := func(holds bool, text string) {
		if holds {
			parts = append(parts, text)
		}
	}
	if c.Penalty != nil {
		add(true, "the penalty"+scopeOf(c.AppliesTo)+" is "+v.formula(c.Penalty))
	}
	for _, change := range c.Changes {
		add(change.Multiplies, v.name(change.Target)+" is multiplied by "+v.formula(change.By))
		add(!change.Multiplies, v.name(change.Target)+" changes by "+v.formula(change.By))
	}
	add(c.KeepsCurrent, "what you have left stays, as far as it fits")
	add(c.Combine != rules.Replace, combining[c.Combine])
	add(len(c.LastsWhile) > 0, "it lasts only while "+doing(c.LastsWhile))
	add(c.HoldsClock, "time then goes only by rounds")
	add(c.OffWatch, "no plan puts you on watch")
	add(c.Seen && v.strict, "seen")
	if len(parts) == 0 {
		return ""
	}
	return ": " + strings.Join(parts, "; ")
}

func scopeOf(scope rules.Scope) string {
	if scope == rules.Everything {
		return ""
	}
	return " on " + string(scope)
}

func (v voice) ofKinds(kinds []string, stat string) string {
	switch {
	case stat != "":
		return " of a kind among your " + v.name(stat)
	case len(kinds) > 0:
		return " of " + phrase.Join(kinds, "or")
	}
	return ""
}

// some gives "" for a length that is absent, or that comes to nothing.
func (v voice) some(span *rules.Span) string {
	if span == nil || (span.Count == nil && span.Fixed == 0) {
		return ""
	}
	if span.Count != nil {
		if n, known := span.Count.Settle(v.scope()).Constant(); known && n.Sign() <= 0 {
			return ""
		}
	}
	return v.span(span)
}

func (v voice) rest(r *rules.Stretch, when string) string {
	text := "takes " + v.span(r.Length) + " " + doing(r.During) + v.exceptions(r.During, r.Runs)
	if sleep := v.some(r.Sleep); sleep != "" && r.Asleep != nil {
		text += ", with " + sleep + " in which " + v.formula(r.Asleep)
	} else if sleep != "" {
		text += ", with " + sleep + " of it asleep"
	}
	parts := []string{text}
	if when != "" {
		parts = append(parts, "it counts only"+when)
	}
	if begins, _ := v.condition(r.BeginsWhen); begins != "" {
		parts = append(parts, "it begins only"+begins)
	}
	parts = append(parts, v.interruptions(r)...)
	if gap := v.some(r.Gap); gap != "" && r.GapToStart {
		parts = append(parts, gap+" must pass before the next begins")
	} else if gap != "" {
		parts = append(parts, gap+" must pass before the next ends")
	}
	if !r.Repeats {
		parts = append(parts, "one stretch counts once")
	}
	return strings.Join(parts, "; ")
}

func (v voice) interruptions(r *rules.Stretch) (parts []string) {
	var causes []string
	for _, event := range r.InterruptedBy {
		causes = append(causes, string(event))
	}
	if len(r.SpendingFrom) > 0 {
		causes = append(causes, "spending "+v.pools(r.SpendingFrom, "or"))
	}
	if r.Tolerates != nil {
		causes = append(causes, v.span(r.Tolerates)+" of anything else in all")
	}
	if len(causes) > 0 && r.Adds != nil {
		parts = append(parts, phrase.Join(causes, "or")+" adds "+v.span(r.Adds))
	} else if len(causes) > 0 {
		parts = append(parts, phrase.Join(causes, "or")+" starts it again")
	}
	if r.LongestBreak != nil {
		parts = append(parts, "a break of over "+v.span(r.LongestBreak)+" starts it again")
	} else if r.Tolerates == nil {
		parts = append(parts, "it must be unbroken")
	}
	return parts
}

// exceptions reads " (but not on watch)".
func (v voice) exceptions(during, runs []rules.Activity) string {
	var left []rules.Activity
	for _, pursuit := range v.Pursuits {
		if activity := rules.Activity(pursuit.ID); slices.Contains(during, pursuit.CountsAs) && !slices.Contains(runs, activity) {
			left = append(left, activity)
		}
	}
	if len(left) == 0 {
		return ""
	}
	return " (but not " + doing(left) + ")"
}

func (v voice) pools(ids []string, conjunction string) string {
	labels := make([]string, len(ids))
	for i, id := range ids {
		labels[i] = v.pool(id)
	}
	return phrase.Join(labels, conjunction)
}

func (v voice) action(a *rules.Action) string {
	who, parts := "you", []string(nil)
	if a.Target != rules.OnSelf {
		who, parts = "they", []string{map[rules.Target]string{rules.OnOther: "on someone else", rules.OnAnyone: "on anyone"}[a.Target]}
	}
	if when, _ := v.condition(a.When); when != "" {
		parts = append(parts, "only"+when)
	}
	if a.Takes != nil {
		parts = append(parts, "it takes "+v.span(a.Takes))
	}
	if a.Cost != nil {
		parts = append(parts, "it costs "+v.formula(a.Cost)+" of your "+v.pool(a.CostPool))
	}
	if a.Amount != nil {
		parts = append(parts, "the amount is "+v.formula(a.Amount)+" unless another is given")
	}
	if a.Check != nil && a.Against != nil {
		parts = append(parts, "roll "+v.formula(a.Check)+" against "+v.formula(a.Against))
	} else if a.Check != nil {
		parts = append(parts, "roll "+v.formula(a.Check))
	}
	if len(a.Do) > 0 {
		parts = append(parts, v.steps(a.Do, who))
	}
	for _, outcome := range a.Outcomes {
		when, _ := v.condition(outcome.When)
		parts = append(parts, fmt.Sprintf("%s (%s): %s", strings.TrimSpace(cmp.Or(when, "otherwise")), outcome.Label, v.steps(outcome.Do, who)))
	}
	if rest := v.Rest(a.Completes); rest != nil {
		parts = append(parts, who+" finish a "+rest.Label+" at once")
	}
	if a.WhileDown {
		parts = append(parts, "you need not be conscious")
	}
	if !a.Players {
		parts = append(parts, "the GM plays it")
	}
	return strings.Join(parts, "; ")
}

func (v voice) trigger(t *rules.Trigger, when string) string {
	var events []string
	for _, event := range t.On {
		events = append(events, v.event(t, event))
	}
	var parts []string
	if len(t.Do) > 0 {
		parts = append(parts, v.steps(t.Do, "you"))
	}
	if t.Use != nil {
		parts = append(parts, "you use "+t.Use.Label+" if you can")
	}
	if when != "" {
		when = ", and" + strings.TrimPrefix(when, " if")
	}
	return phrase.Join(events, "or") + when + ": " + strings.Join(parts, "; then ")
}

var plainEvents = map[rules.Event]string{
	rules.OnDropping: "you drop", rules.OnHealing: "you are healed", rules.OnInitiative: "you roll initiative",
	rules.OnTurnStart: "your turn begins", rules.OnTurnEnd: "your turn ends", rules.OnRoundEnd: "a round ends",
}

func (v voice) event(t *rules.Trigger, event rules.Event) string {
	subjects := func(none string, word func(string) string) string {
		var words []string
		for _, subject := range t.Subjects {
			words = append(words, word(subject))
		}
		return cmp.Or(phrase.Join(words, "or"), none)
	}
	switch event {
	case rules.OnDamage:
		return "you take damage" + v.ofKinds(t.Subjects, t.KindsStat)
	case rules.OnSpending:
		return "you spend " + subjects("anything", v.pool)
	case rules.OnActivity:
		return "you begin to be " + subjects("doing something else", func(id string) string { return rules.Activity(id).Doing() })
	case rules.OnRest:
		return "you finish a " + subjects("rest", func(id string) string { return v.Rest(id).Label })
	case rules.OnUnmarked:
		return subjects("", v.mark) + " is taken off"
	case rules.OnRunningOut:
		return subjects("", v.mark) + " runs out"
	case rules.OnMarked:
		if t.Reaches > 0 {
			return fmt.Sprintf("your %s comes to %d", subjects("", v.mark), t.Reaches)
		}
		return "you are marked " + subjects("", v.mark)
	}
	return plainEvents[event]
}

func (v voice) mark(id string) string {
	if written := v.Condition(id); written != nil && !v.strict {
		return written.Label
	}
	return id
}

// steps reads "you regain 1d6 hits; you are marked bound for 1 h".
func (v voice) steps(steps []*rules.Step, who string) string {
	var parts []string
	for _, step := range steps {
		subject := who
		if step.OnUser {
			subject = "you"
		}
		if when, possible := v.condition(step.When); possible && when != "" {
			parts = append(parts, strings.TrimSpace(when)+", "+subject+" "+v.step(step))
		} else if possible {
			parts = append(parts, subject+" "+v.step(step))
		}
	}
	return cmp.Or(strings.Join(parts, "; "), "nothing happens")
}

func (v voice) step(s *rules.Step) string {
	amount := "all"
	if s.Amount != nil {
		if amount = v.formula(s.Amount); strings.Contains(amount, " ") && !v.strict {
			amount = "[" + amount + "]"
		}
	}
	switch s.Verb {
	case rules.DoHeal:
		if s.Natural {
			return "regain " + amount + " " + v.pools(s.Pools, "and") + " by natural means"
		}
		return "regain " + amount + " " + v.pools(s.Pools, "and")
	case rules.DoDamage:
		return strings.Join(strings.Fields("take "+amount+" "+s.Kind+" damage to "+v.pools(s.Pools, "and")), " ")
	case rules.DoSpend:
		return "lose " + amount + " " + v.pools(s.Pools, "and")
	case rules.DoKill:
		return "die"
	case rules.DoTell:
		return "are told: " + strings.ReplaceAll(s.Text, "{}", amount)
	case rules.DoUnmark:
		if s.Amount != nil {
			return "lose " + amount + " of " + v.mark(s.Condition)
		}
		return "are rid of " + v.mark(s.Condition)
	}
	text := "are marked " + v.mark(s.Condition)
	if s.Amount != nil {
		text += " " + amount
	}
	switch {
	case s.For != nil:
		text += " for " + v.span(s.For)
	case s.Turns != nil:
		text += " for " + v.formula(s.Turns) + " of your turns"
	case s.UntilNewDay:
		text += " until " + timeOfDay(v.Day.Begins)
	}
	return text
}
