package ruletext

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/diff"
)

// said lists, for each type of package ruleset, the fields that a sentence tells. A change to any other is shown key by key,
// so a new field is never hidden behind a sentence that leaves it out. List it here once it has its sentence.
var said = map[string]string{
	"Field": "Type Choices Min Max", "Value": "Number Text", "Default": "Formula Value", "Option": "Default Value",
	"Pool": "Max When Floor Bottomless Absorbs TakesHealing SpillsInto Open Optional CapsCurrent", "Threshold": "Pool When AppliesTo",
	"Band": "Past Penalty All",
	"Condition": "Combine Penalty AppliesTo KeepsCurrent LastsWhile HoldsClock OffWatch While EndsAfterFight WearsOff WearsOffDuring " +
		"KnocksOut HoldsDeath EndsAtDeath Incapacitates",
	"Adjustment": "Target By Multiplies Words", "NamedFormula": "Value", "Table": "Cells", "Heading": "Word From", "Letter": "Means",
	"Pursuit": "CountsAs Idle", "Resistance": "Kinds KindsStat When Becomes Heals Group",
	"Trigger": "On Subjects KindsStat Reaches When Use",
	"Rule":    "Pool Runs Amount Per Pay When DailyLimit LimitWhen LimitWaits LimitGap From CannotHeal OnlyHeals Ceiling",
	"Stretch": "Runs Length Sleep Asleep When BeginsWhen Tolerates LongestBreak InterruptedBy SpendingFrom Adds Gap GapToStart Repeats",
	"Action": "Target When Amount AsksAmount Cost CostPool Takes Players WhileDown Check Against Completes About DefaultChoice " +
		"AtStart Unanswered OnlyWhenAsked Recovers DownOnlySelf FailedBy",
	"CheckResult": "When Takes",
	"Step":        "Verb When Amount Pools Kind Natural Condition For Turns Until Text OnUser Name Modifier AsksFor",
	"Round":       "Length FromTurn", "Boosts": "Strongest", "Day": "Begins", "Night": "From To", "Calendar": "Months Days Weekdays Era",
	"Bestiary": "Name",
	"Damage":   "Pool Defense RollsOnce", "Spending": "Pool", "Stun": "Penalty Incapacitates Like", "Initiative": "Roll",
	"Injuries":        "FadeEvery TimeFactor Pace UsualType BleedingType Treatment MagicCare SharedClock WoundsApart",
	"Unconsciousness": "At", "DyingLine": "Below AskBelow Rounds MonstersDie KeepsTurn", "DeathLine": "Below AskBelow",
	"MonsterDeaths": "KilledBy", "Weakness": "Stat Dice Sides Pools", "Regeneration": "When FatalKinds LimbRegrowth",
}

func isSaid(key diff.Key) bool {
	owner, field, _ := strings.Cut(key.Field, ".")
	return slices.Contains(strings.Fields(said[owner]), field)
}

// keyDifferences shows the keys of an entry that its sentences leave out: all of them, if those showed no change.
func (c comparison) keyDifferences(change diff.Change, shown bool) (differences []Difference) {
	about := topicOf(cmp.Or(change.To, change.From))
	switch {
	case change.From == nil && !shown:
		return []Difference{about.difference(Added, "", c.after.keys(change.To.Keys))}
	case change.To == nil && !shown:
		return []Difference{about.difference(Removed, c.before.keys(change.From.Keys), "")}
	}
	for _, key := range change.Keys {
		if set := cmp.Or(key.To, key.From); !shown || !isSaid(set) {
			unset := either(set.Text == "on", "off", "not set")
			from, to := cmp.Or(c.before.value(key.From), unset), cmp.Or(c.after.value(key.To), unset)
			inside := topic{subject: set.Path + " in " + about.subject, label: "“" + set.Path + "” in " + about.label, byID: true}
			differences = append(differences, inside.difference(Changed, from, to))
		}
	}
	return differences
}

func topicOf(e *diff.Entry) topic {
	if e.ID == "" {
		return about(e.Collection, diff.Words(e.Collection))
	}
	return titled(e.Collection, e.ID, e.Label)
}

func (v writer) value(key diff.Key) string {
	return cmp.Or(v.formula(key.Formula), v.span(key.Span), key.Text)
}

// keys reads "pips: 3; seen: on".
func (v writer) keys(keys []diff.Key) string {
	return strings.Join(lists.Map(keys, func(key diff.Key) string { return key.Path + ": " + v.value(key) }), "; ")
}
