package ruletext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// fact is one thing that a ruleset says, besides its recovery rules.
type fact struct {
	// section is a pool's id or one of the titles below; "" keeps it out of the reference.
	section string
	// subject names it in a difference; "" keeps it out of them. In a strict voice it is the same in every ruleset.
	subject string
	// lead and value together make a sentence.
	lead, value string
	ruleset.Note
}

const (
	harmSection     = "Harm"
	monstersSection = "Monsters"
	timeSection     = "Time"
)

func (v writer) facts() []fact {
	facts := slices.Concat(v.poolFacts(), v.stateFacts(), v.harmFacts(), v.timeFacts(), v.nameFacts(), v.actingFacts())
	if v.audience == GM {
		facts = append(facts, v.monsterFacts()...)
	}
	return facts
}

func (v writer) poolFacts() (facts []fact) {
	for _, pool := range v.Pools {
		when, possible := v.condition(pool.When)
		if !possible {
			continue
		}
		facts = append(facts, fact{subject: v.titled("pool", pool.Naming)})
		if when != "" {
			facts = append(facts, fact{pool.ID, "who has " + v.pool(pool.ID), "You have this pool ", "only" + when, ruleset.Note{}})
		}
		if pool.Max != nil && (!pool.Open || pool.Max.String() != "0") {
			const lead = "Unless the GM sets it, the maximum is "
			facts = append(facts, fact{pool.ID, "maximum of " + v.pool(pool.ID), lead, v.formula(pool.Max), pool.Note})
		}
		if traits := v.poolTraits(pool); traits != "" {
			facts = append(facts, fact{pool.ID, "limits of " + v.pool(pool.ID), "This pool ", traits, pool.Note})
		}
		facts = append(facts, v.thresholdFacts(pool.ID)...)
	}
	return facts
}

// thresholdFacts tells all of a pool's as one fact, so that their ids and order make no difference.
func (v writer) thresholdFacts(pool string) []fact {
	var told []string
	var note ruleset.Note
	for _, threshold := range v.Thresholds {
		if when, possible := v.condition(threshold.When); possible && threshold.Pool == pool {
			told, note = append(told, penalties(threshold)+scopeOf(threshold.AppliesTo)+when), threshold.Note
		}
	}
	if len(told) == 0 {
		return nil
	}
	slices.Sort(told)
	subject := either(v.strict, pool+" threshold penalties", "the penalties for low "+v.pool(pool))
	return []fact{{pool, subject, "The penalty is ", strings.Join(told, "; and besides, "), note}}
}

func (v writer) poolTraits(pool *ruleset.Pool) string {
	var parts []string
	switch takesBlows := pool.ID == v.Damage.Pool; {
	case pool.Floor != nil:
		parts = append(parts, "stops at "+v.formula(pool.Floor))
	case pool.Bottomless && !takesBlows:
		parts = append(parts, "goes on below zero")
	}
	if pool.Open {
		parts = append(parts, "holds whatever it is given")
	}
	if pool.Absorbs != "" {
		parts = append(parts, "takes blows in place of "+v.pool(pool.Absorbs))
	}
	if pool.SpillsInto != "" {
		parts = append(parts, "costs "+v.points("1", []string{pool.SpillsInto})+" for each point lost below zero")
	}
	return phrase.Join(parts, "and")
}

func penalties(threshold *ruleset.Threshold) string {
	steps := make([]string, len(threshold.Steps))
	for i, step := range threshold.Steps {
		format := "%d past %s"
		if i == 0 {
			format = "%d with more than %s gone"
		}
		steps[i] = fmt.Sprintf(format, -step.Penalty, step.Past.Percent())
	}
	return phrase.Join(steps, "and")
}

func (v writer) stateFacts() (facts []fact) {
	hits := v.pool(v.Damage.Pool)
	if m := v.Unconscious; m != nil {
		facts = append(facts, fact{harmSection, "unconsciousness", "You are unconscious ", v.unconsciousness(m), m.Note})
	}
	if m := v.Dying; m != nil {
		end := ", until healed or the GM says that you die"
		if m.Rounds != nil {
			end = ", and die after " + v.formula(m.Rounds) + " rounds of it"
		}
		if m.KeepsTurn {
			end = ", and still have a turn"
		}
		note := m.Note
		// That part of the note goes with the fact about monsters.
		if m.MonstersDie && strings.Contains(note.Assumption, ruleset.NameMonster) {
			note.Assumed, note.Assumption = false, ""
		}
		facts = append(facts, fact{harmSection, "dying", "You are dying ", "with " + hits + " below " + v.measure(m.Below, "") + end, note})
	}
	if m := v.Death; m != nil {
		value := "with " + hits + " below " + v.formula(m.Below)
		facts = append(facts, fact{harmSection, "death from low " + hits, "You die ", value, m.Note})
	}
	if ask := v.AskBelow(); ask != nil {
		const lead = "If nobody has given the stat that decides your death, Recoup asks for it before much time passes "
		facts = append(facts, fact{harmSection, "asking for that stat", lead, "with " + hits + " below " + v.formula(ask), ruleset.Note{}})
	}
	return facts
}

func (v writer) unconsciousness(m *ruleset.Unconsciousness) string {
	unit := v.pool(v.Damage.Pool) + " or fewer"
	if test, then, otherwise, branches := m.At.Settle(v.scope()).Branches(); branches {
		// A line that no pool can be above is how a file says "always".
		if n, known := then.Constant(); known && n.Whole() >= limits.Amount {
			return "at " + v.settled(otherwise) + " " + unit + ", and whenever " + v.test(test)
		}
	}
	return "at " + v.measure(m.At, unit)
}

func (v writer) harmFacts() []fact {
	facts := []fact{{subject: "pool for damage", value: v.pool(v.Damage.Pool)}}
	if m := v.Spending; m != nil {
		facts = append(facts, fact{subject: "pool for spending", value: v.pool(m.Pool)})
	}
	if m := v.Damage; m.Defense != nil {
		facts = append(facts, fact{harmSection, "defence", "An attack deals ", "its amount less your " + v.formula(m.Defense), m.Note})
	}
	if m := v.Weakness; m != nil {
		var pools []string
		for _, pool := range m.Pools {
			pools = append(pools, v.pool(pool))
		}
		value := fmt.Sprintf("%s dice of %s sides to %s", v.formula(m.Dice), v.formula(m.Sides), phrase.Join(pools, "and"))
		facts = append(facts, fact{harmSection, "weakness", "Contact with your " + v.name(m.Stat) + " deals ", value, m.Note})
		facts = append(facts, fact{subject: "stat for weaknesses", value: v.name(m.Stat)})
	}
	if m := v.Regeneration; m != nil {
		if when, possible := v.condition(m.When); possible {
			value := "come back from any death but one by " + phrase.Join(append(slices.Clone(m.FatalKinds), "a weakness"), "or")
			if m.LimbRegrowth != nil {
				value += ", and regrow a limb in " + v.span(m.LimbRegrowth)
			}
			if when != "" {
				value += "; all this only" + when
			}
			facts = append(facts, fact{harmSection, "regeneration", "You ", value, m.Note})
		}
	}
	stun := fact{harmSection, "stun", "Unless the GM says otherwise, stun gives ", "no penalty", v.Stun.Note}
	if v.Stun.Penalty != 0 {
		stun.value = fmt.Sprint("a penalty of ", -v.Stun.Penalty)
	}
	if m := v.Initiative; m != nil {
		facts = append(facts, fact{harmSection, "initiative", "Initiative is ", v.formula(m.Roll), m.Note})
	}
	fading := "every " + v.Injuries.FadeEvery.String()
	if f := v.Injuries.TimeFactor; f != nil {
		fading += "; its days are multiplied by " + v.formula(f)
	}
	if f := v.Injuries.Pace; f != nil {
		fading += "; each such time counts for " + v.measure(f, "") + ", going by its slowest moment"
	}
	return append(facts, stun, fact{harmSection, "injuries", "Once treated, an injury's penalty fades ", fading, v.Injuries.Note})
}

func (v writer) monsterFacts() (facts []fact) {
	if m := v.Bestiary; m != nil {
		facts = append(facts, fact{monstersSection, "bestiary", "The bestiary starts with the monsters of ", m.Name, m.Note})
	}
	if m := v.Dying; m != nil && m.MonstersDie {
		const value = "where a character would be dying"
		facts = append(facts, fact{monstersSection, "death of dying monsters", "A monster dies ", value, m.Note})
	}
	if m := v.Monsters; m != nil {
		value := "where a character would fall unconscious, unless it is subdued"
		if m.KilledBy != "" {
			value += "; one that regenerates or has any “" + v.name(m.KilledBy) +
				"” dies only of a fatal kind: one listed there or, if it regenerates, one that stops that"
		}
		facts = append(facts, fact{monstersSection, "death of felled monsters", "A monster dies ", value, m.Note})
	}
	return facts
}

func (v writer) timeFacts() []fact {
	day := fact{"", "the day's start", "Daily limits start again at ", timeOfDay(v.Day.Begins), v.Day.Note}
	if slices.ContainsFunc(v.Recovery, func(rule *ruleset.Rule) bool { _, limited := v.limit(rule); return limited }) {
		day.section = timeSection
	}
	facts := []fact{{timeSection, either(v.strict, "round", "the round"), "A round lasts ", v.RoundLength.String(), v.Round.Note}, day}
	if m := v.Calendar; m != nil {
		months := make([]string, len(m.Months))
		for i, month := range m.Months {
			months[i] = month + " (" + phrase.Count(m.Days[i], "day") + ")"
		}
		value := phrase.Join(months, "and")
		if len(m.Weekdays) > 0 {
			value += "; the week is " + phrase.Join(m.Weekdays, "and")
		}
		if m.Era != "" {
			value += "; the era is " + m.Era
		}
		facts = append(facts, fact{timeSection, "calendar", "The months are ", value, m.Note})
	}
	if m := v.Night; m != nil {
		value := "from " + timeOfDay(m.From) + " to " + timeOfDay(m.To)
		facts = append(facts, fact{timeSection, "night", "When a day or more passes, you sleep ", value, m.Note})
	}
	return facts
}

func timeOfDay(since gametime.Duration) string { return gametime.Clock{Start: since}.ShortTime() }
