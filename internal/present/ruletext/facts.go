package ruletext

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/diff"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// fact is one thing that a ruleset says, besides its recovery rules.
type fact struct {
	// section is a pool's id or one of the titles below; "" keeps it out of the reference.
	section string
	// topic is empty for one that is only for the reference.
	topic
	// lead and value together make a sentence.
	lead, value string
	ruleset.Note
}

// topic names a fact in a difference.
type topic struct {
	// entry is what the fact tells of, as package diff has it: "Dying" or "Actions.rally".
	entry string
	// subject goes by ids, and is the same in every ruleset. label is for people.
	subject, label string
}

func about(entry, subject string) topic { return topic{entry, subject, subject} }

// titled has the subject "option pp_nights", and the label "the option “nights to refill power points”".
func titled(collection, id, label string) topic {
	sort := either(collection == "Pursuits", "activity", strings.TrimSuffix(diff.Words(collection), "s"))
	return topic{collection + "." + id, sort + " " + id, "the " + sort + " “" + label + "”"}
}

func (v writer) aboutPool(entry, lead, pool string) topic {
	return topic{entry, lead + pool, lead + v.pool(pool)}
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
		itself := titled("Pools", pool.ID, pool.Label)
		of := func(lead string) topic { return v.aboutPool(itself.entry, lead, pool.ID) }
		facts = append(facts, fact{topic: itself})
		if when != "" {
			facts = append(facts, fact{pool.ID, of("who has "), "You have this pool ", "only" + when, ruleset.Note{}})
		}
		if pool.Max != nil && (!pool.Open || pool.Max.String() != "0") {
			const lead = "Unless the GM sets it, the maximum is "
			facts = append(facts, fact{pool.ID, of("maximum of "), lead, v.formula(pool.Max), pool.Note})
		}
		if traits := v.poolTraits(pool); traits != "" {
			facts = append(facts, fact{pool.ID, of("limits of "), "This pool ", traits, pool.Note})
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
	subject := topic{"Thresholds." + pool, pool + " threshold penalties", "the penalties for low " + v.pool(pool)}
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
		facts = append(facts,
			fact{harmSection, about("Unconscious", "unconsciousness"), "You are unconscious ", v.unconsciousness(m), m.Note})
	}
	if m := v.Dying; m != nil {
		end := ", until healed or the GM says that you die"
		if m.Rounds != nil {
			end = ", and die after " + v.formula(m.Rounds) + " rounds of it"
		}
		if m.KeepsTurn {
			end = either(m.Rounds == nil, "", end) + ", and still have a turn"
		}
		value := "with " + hits + " below " + v.measure(m.Below, "") + end
		facts = append(facts, fact{harmSection, about("Dying", "dying"), "You are dying ", value, m.Note})
	}
	if m := v.Death; m != nil {
		value := "with " + hits + " below " + v.formula(m.Below)
		facts = append(facts, fact{harmSection, v.aboutPool("Death", "death from low ", v.Damage.Pool), "You die ", value, m.Note})
	}
	if ask := v.AskBelow(); ask != nil {
		const lead = "If nobody has given the stat that decides your death, Recoup asks for it before much time passes "
		asking := about(either(v.Death != nil && ask == v.Death.AskBelow, "Death", "Dying"), "asking for that stat")
		facts = append(facts, fact{harmSection, asking, lead, "with " + hits + " below " + v.formula(ask), ruleset.Note{}})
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
	facts := []fact{{topic: about("Damage", "pool for damage"), value: v.pool(v.Damage.Pool)}}
	if m := v.Spending; m != nil {
		facts = append(facts, fact{topic: about("Spending", "pool for spending"), value: v.pool(m.Pool)})
	}
	if m := v.Damage; m.Defense != nil {
		value := "its amount less your " + v.formula(m.Defense)
		facts = append(facts, fact{harmSection, about("Damage", "defence"), "An attack deals ", value, m.Note})
	}
	if m := v.Weakness; m != nil {
		var pools []string
		for _, pool := range m.Pools {
			pools = append(pools, v.pool(pool))
		}
		value := fmt.Sprintf("%s dice of %s sides to %s", v.formula(m.Dice), v.formula(m.Sides), phrase.Join(pools, "and"))
		lead := "Contact with your " + v.name(m.Stat) + " deals "
		facts = append(facts, fact{harmSection, about("Weakness", "weakness"), lead, value, m.Note})
		facts = append(facts, fact{topic: about("Weakness", "stat for weaknesses"), value: v.name(m.Stat)})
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
			facts = append(facts, fact{harmSection, about("Regeneration", "regeneration"), "You ", value, m.Note})
		}
	}
	stun := fact{harmSection, about("Stun", "stun"), "Unless the GM says otherwise, stun gives ", "no penalty", v.Stun.Note}
	if v.Stun.Penalty != 0 {
		stun.value = fmt.Sprint("a penalty of ", -v.Stun.Penalty)
	}
	if m := v.Initiative; m != nil {
		facts = append(facts, fact{harmSection, about("Initiative", "initiative"), "Initiative is ", v.formula(m.Roll), m.Note})
	}
	fading := "every " + v.Injuries.FadeEvery.String()
	if f := v.Injuries.TimeFactor; f != nil {
		fading += "; its days are multiplied by " + v.formula(f)
	}
	if f := v.Injuries.Pace; f != nil {
		fading += "; each such time counts for " + v.measure(f, "") + ", going by its slowest moment"
	}
	const lead = "Once treated, an injury's penalty fades "
	return append(facts, stun, fact{harmSection, about("Injuries", "injuries"), lead, fading, v.Injuries.Note})
}

func (v writer) monsterFacts() (facts []fact) {
	if m := v.Bestiary; m != nil {
		facts = append(facts,
			fact{monstersSection, about("Bestiary", "bestiary"), "The bestiary starts with the monsters of ", m.Name, m.Note})
	}
	if m := v.Dying; m != nil && m.MonstersDie {
		const value = "where a character would be dying"
		note := m.Note
		if m.MonstersAssumed {
			note.Assumed, note.Assumption = true, ""
		}
		facts = append(facts, fact{monstersSection, about("Dying", "death of dying monsters"), "A monster dies ", value, note})
	}
	if m := v.Monsters; m != nil {
		value := "where a character would fall unconscious, unless it is subdued"
		if m.KilledBy != "" {
			value += "; one that regenerates or has any “" + v.name(m.KilledBy) +
				"” dies only of a fatal kind: one listed there or, if it regenerates, one that stops that"
		}
		facts = append(facts, fact{monstersSection, about("Monsters", "death of felled monsters"), "A monster dies ", value, m.Note})
	}
	return facts
}

func (v writer) timeFacts() []fact {
	day := fact{"", about("Day", "the day's start"), "Daily limits start again at ", timeOfDay(v.Day.Begins), v.Day.Note}
	if slices.ContainsFunc(v.Recovery, func(rule *ruleset.Rule) bool { _, limited := v.limit(rule); return limited }) {
		day.section = timeSection
	}
	facts := []fact{{timeSection, topic{"Round", "round", "the round"}, "A round lasts ", v.RoundLength.String(), v.Round.Note}, day}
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
		facts = append(facts, fact{timeSection, about("Calendar", "calendar"), "The months are ", value, m.Note})
	}
	if m := v.Night; m != nil {
		value := "from " + timeOfDay(m.From) + " to " + timeOfDay(m.To)
		facts = append(facts, fact{timeSection, about("Night", "night"), "When a day or more passes, you sleep ", value, m.Note})
	}
	return facts
}

func timeOfDay(since gametime.Duration) string { return gametime.Clock{Start: since}.ShortTime() }
