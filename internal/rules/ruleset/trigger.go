package ruleset

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Event is something that happens to a character, and that triggers can follow.
type Event string

const (
	OnDamage     Event = "damage"
	OnDropping   Event = "dropping"
	OnHealing    Event = "healing"
	OnSpending   Event = "spending"
	OnInitiative Event = "initiative"
	OnTurnStart  Event = "turn-start"
	OnTurnEnd    Event = "turn-end"
	OnRoundEnd   Event = "round-end"
	OnActivity   Event = "activity"
	OnRest       Event = "rest"
	OnMarked     Event = "marked"
	OnUnmarked   Event = "unmarked"
	OnRunningOut Event = "runs-out"
	OnFightEnd   Event = "fight-end"
	OnInjured    Event = "injured"
	OnBleeding   Event = "bleeding"
	// OnFalling comes when a blow has taken the last hits, and before the state is read, so its steps can keep someone up.
	OnFalling       Event = "falling"
	OnIncapacitated Event = "incapacitated"
	OnRevived       Event = "revived"
	// OnEvery comes again and again, after so much time in some activities.
	OnEvery Event = "every"
)

// eventKind has the key that narrows an event to some subjects, and the names that its formulas may read.
type eventKind struct {
	Event
	subject string
	names   []string
}

var events = []eventKind{
	{OnDamage, "kinds", []string{NameDamage, NameExcess, NameBefore, NameCritical, NameSubdue}},
	{OnDropping, "", []string{NameBefore, NameSubdue}},
	{OnHealing, "", []string{NameBefore, NameAmount}},
	{OnSpending, "pool", []string{NameAmount}},
	{OnInitiative, "", nil},
	{OnTurnStart, "", nil},
	{OnTurnEnd, "", nil},
	{OnRoundEnd, "", nil},
	{OnActivity, "activity", nil},
	{OnRest, "rest", nil},
	{OnMarked, "condition", nil},
	{OnUnmarked, "condition", nil},
	{OnRunningOut, "condition", nil},
	{OnFightEnd, "", nil},
	{OnInjured, "", nil},
	{OnBleeding, "", []string{NameAmount}},
	{OnFalling, "kinds", []string{NameDamage, NameExcess, NameBefore, NameCritical, NameSubdue}},
	{OnIncapacitated, "", nil},
	{OnRevived, "", nil},
	{OnEvery, "", nil},
}

// ByRounds reports whether the event comes with every round.
func (e Event) ByRounds() bool { return e == OnTurnStart || e == OnTurnEnd || e == OnRoundEnd }

// Trigger is steps that follow an event.
type Trigger struct {
	Naming
	On []Event
	// Subjects, if any, are the only kinds, pools, activities, rests or conditions that set it off.
	Subjects []string
	// KindsStat is the stat that lists the kinds of damage that set it off, or "".
	KindsStat string
	// Reaches, if not 0, is the number that a marked condition must come up to from below.
	Reaches int64
	When    *formula.Formula
	Do      []*Step
	// Use is an action that is played after Do, if its requirement holds.
	Use *Action
	// Every counts the time for a trigger on OnEvery, and is nil for any other.
	Every *Stretch
	Note
}

func (c *compiler) readTrigger(t *table) *Trigger {
	t.require("on")
	known := lists.Map(events, func(kind eventKind) Event { return kind.Event })
	trigger := &Trigger{Naming: readNaming(t), On: someOf(t, "on", known), Note: t.note()}

	// With several events, only what they share can be read.
	var names vocabulary
	var subject string
	for i, on := range trigger.On {
		event := events[slices.Index(known, on)]
		if i == 0 {
			names.extra, subject = slices.Clone(event.names), event.subject
		}
		names.extra = slices.DeleteFunc(names.extra, func(name string) bool { return !slices.Contains(event.names, name) })
		if subject != event.subject {
			subject = ""
		}
	}
	switch subject {
	case "kinds":
		trigger.Subjects, trigger.KindsStat = c.readKinds(t)
	case "pool":
		trigger.Subjects = someOf(t, subject, IDs(c.Pools))
	case "activity":
		trigger.Subjects = lists.Strings(c.including(c.readActivities(t, subject)))
	case "rest":
		trigger.Subjects = someOf(t, subject, IDs(c.Rests))
	case "condition":
		t.require(subject)
		trigger.Subjects = someOf(t, subject, IDs(c.Conditions))
	}
	if slices.Equal(trigger.On, []Event{OnMarked}) {
		trigger.Reaches = t.whole("reaches")
	}
	names = c.withEventNames(names, trigger.On)
	trigger.When, trigger.Do = c.present(t, "when", names), c.readSteps(t, names)
	if slices.Contains(trigger.On, OnEvery) {
		trigger.Every = c.readEvery(t, trigger)
	}
	trigger.Use = c.Action(oneOf(t, "use", IDs(c.Actions)))
	if use := trigger.Use; use != nil && !use.needsNobody() {
		t.fault("use", "%s takes time, or needs an amount or a target, so only a person can use it: write the steps here, with do", use.ID)
	}
	if !t.has("use") {
		t.require("do")
	}
	return trigger
}

// withEventNames adds the names that depend on the ruleset, for a trigger that has just the one event.
func (c *compiler) withEventNames(names vocabulary, on []Event) vocabulary {
	switch {
	case slices.Equal(on, []Event{OnDamage}):
		return names.with(c.blowNames()...)
	case slices.Equal(on, []Event{OnInjured}):
		names.about = AnInjury
	}
	return names
}

func (c *compiler) readEvery(t *table, trigger *Trigger) *Stretch {
	t.require("during", "per")
	during := c.readActivities(t, "during")
	return &Stretch{
		Naming: trigger.Naming, During: during, Runs: c.including(during), Length: c.presentSpan(t, "per", plain), When: trigger.When,
		Repeats: true, Drain: true, Raises: true,
	}
}

// readKinds takes kinds of damage, or the one stat that lists them.
func (c *compiler) readKinds(t *table) (kinds []string, stat string) {
	if words := t.words("kinds"); len(words) == 1 && slices.Contains(c.listsOfKinds(), words[0]) {
		return nil, words[0]
	}
	kinds = someOf(t, "kinds", append(IDs(c.Kinds), c.listsOfKinds()...))
	if len(lists.Without(kinds, IDs(c.Kinds)...)) > 0 {
		t.fault("kinds", "this takes kinds of damage, or one stat that lists them: keep one or the other")
	}
	return kinds, ""
}

// Resistance changes a blow, after defence and before any buffer.
type Resistance struct {
	Naming
	// Kinds and KindsStat are as a trigger's. With neither, it meets every blow.
	Kinds     []string
	KindsStat string
	When      *formula.Formula
	// Becomes reads the blow so far as damage, and is rounded down.
	Becomes *formula.Formula
	// Heals gives the bearer as many points as it takes off the blow.
	Heals bool
	// Of the resistances with one Group, only the first that meets a blow counts. It may be "".
	Group string
	Note
}

func (c *compiler) readResistance(t *table) *Resistance {
	t.require("becomes")
	names := plain.with(NameDamage, NameCritical).with(IDs(c.Qualities)...)
	kinds, stat := c.readKinds(t)
	return &Resistance{
		Naming: readNaming(t), Kinds: kinds, KindsStat: stat, When: c.present(t, "when", names), Becomes: c.present(t, "becomes", names),
		Heals: t.flag("heals"), Group: strings.ToLower(t.text("group")), Note: t.note(),
	}
}
