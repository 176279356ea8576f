package ruletext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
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
	// byID is true where a file or a command names it by its id, so that a list is headed by the subject.
	byID bool
	// sort and name are "condition" and "prone", for one of a collection.
	sort, name string
}

func about(entry, subject string) topic { return topic{entry: entry, subject: subject, label: subject} }

var sorts = map[string]string{"Pursuits": "activity", "Resistances": "damage rule", "Charts": "table", "Qualities": "quality"}

// titled has the subject "option pp_nights", and the label "the option “nights to refill power points”".
func titled(collection, id, label string) topic {
	sort := cmp.Or(sorts[collection], strings.TrimSuffix(diff.Words(collection), "s"))
	return topic{collection + "." + id, sort + " " + id, "the " + sort + " “" + label + "”", true, sort, label}
}

func (v writer) aboutPool(entry, lead, pool string) topic {
	return topic{entry: entry, subject: lead + pool, label: lead + v.LabelOf(pool)}
}

const (
	harmSection     = "Harm"
	monstersSection = "Monsters"
	timeSection     = "Time"
)

// factSheet gathers a book's facts in the order in which they are told.
type factSheet struct {
	writer
	told []fact
}

// tell passes over a fact that has no value.
func (v *factSheet) tell(section string, about topic, lead, value string, note ruleset.Note) {
	if value != "" {
		v.told = append(v.told, fact{section, about, lead, value, note})
	}
}

// mention adds a fact that shows in a difference, but not in the reference.
func (v *factSheet) mention(about topic, value string) {
	v.told = append(v.told, fact{topic: about, value: value})
}

func (v writer) facts() []fact {
	sheet := factSheet{writer: v}
	sheet.eachPool()
	sheet.states()
	sheet.harm()
	sheet.time()
	for _, stat := range inPlay(v, v.Stats) {
		sheet.mention(titled("Stats", stat.ID, stat.Label), v.allowed(stat))
	}
	sheet.acting()
	if !v.ForPlayers {
		sheet.monsters()
	}
	return sheet.told
}

func (v *factSheet) eachPool() {
	for _, pool := range inPlay(v.writer, v.Pools) {
		itself := titled("Pools", pool.ID, pool.Label)
		of := func(lead string) topic { return v.aboutPool(itself.entry, lead, pool.ID) }
		v.mention(itself, "")
		v.tell(pool.ID, of("who has "), "You have this pool ", maybe("only%s", v.when(pool.When)), ruleset.Note{})
		if pool.Max != nil && (!pool.Open && !pool.Optional || pool.Max.String() != "0") {
			most := v.formula(pool.Max) + onlyIf(pool.Optional, "; at 0 you do not have the pool")
			v.tell(pool.ID, of("maximum of "), "Unless the GM sets it, the maximum is ", most, pool.Note)
		}
		v.tell(pool.ID, of("limits of "), "This pool ", v.poolTraits(pool), pool.Note)
		v.thresholds(pool.ID)
	}
}

// thresholds tells all of a pool's as one fact, so that their ids and order make no difference.
func (v *factSheet) thresholds(pool string) {
	var told []string
	var note ruleset.Note
	for _, threshold := range v.Thresholds {
		if threshold.Pool == pool && !v.SwitchedOff(threshold) {
			told, note = append(told, penalties(threshold)+v.when(threshold.When)), threshold.Note
		}
	}
	slices.Sort(told)
	subject := topic{entry: "Thresholds." + pool, subject: pool + " threshold penalties", label: "the penalties for low " + v.LabelOf(pool)}
	v.tell(pool, subject, "The penalty is ", strings.Join(told, "; and besides, "), note)
}

func (v writer) poolTraits(pool *ruleset.Pool) string {
	return phrase.Join(lists.NonZero(
		maybe("stops at %s", v.formula(pool.Floor)),
		onlyIf(pool.Bottomless && pool.ID != v.Damage.Pool, "goes on below zero"),
		onlyIf(pool.CapsCurrent, "is only capped when its maximum falls, and gets nothing back when that ends"),
		onlyIf(pool.Open, "holds whatever it is given"),
		maybe("takes blows"+onlyIf(pool.TakesHealing, " and healing")+" in place of %s", v.LabelOf(pool.Absorbs)),
		onlyIf(pool.SpillsInto != "", "costs "+v.points("1", []string{pool.SpillsInto})+" for each point lost below zero"),
	), "and")
}

func penalties(threshold *ruleset.Threshold) string {
	steps := make([]string, len(threshold.Steps))
	for i, step := range threshold.Steps {
		steps[i] = fmt.Sprintf(either(i == 0, "%d with more than %s gone", "%d past %s"), -step.Penalty, step.Past.Percent())
		if step.All {
			steps[i] = fmt.Sprintf("%d with all gone", -step.Penalty)
		}
	}
	return phrase.Join(steps, "and") + maybe(onlyIf(len(steps) > 1, ", each")+"%s", scopeOf(threshold.AppliesTo))
}

func (v *factSheet) states() {
	below := "with " + v.LabelOf(v.Damage.Pool) + " below "
	if m := v.Unconscious; m != nil {
		v.tell(harmSection, about("Unconscious", "unconsciousness"), "You are unconscious ", v.unconsciousness(m), m.Note)
	}
	if m := v.Dying; m != nil {
		end := maybe(", and die after %s rounds of it", v.formula(m.Rounds)) + onlyIf(m.KeepsTurn, ", and still have a turn")
		value := below + v.measure(m.Below, "") + cmp.Or(end, ", until healed or the GM says that you die")
		v.tell(harmSection, about("Dying", "dying"), "You are dying ", value, m.Note)
	}
	if m := v.Death; m != nil {
		v.tell(harmSection, v.aboutPool("Death", "death from low ", v.Damage.Pool), "You die ", below+v.formula(m.Below), m.Note)
	}
	if ask := v.AskBelow(); ask != nil {
		const lead = "If nobody has given the stat that decides your death, Recoup asks for it before much time passes "
		asking := about(either(v.Death != nil && ask == v.Death.AskBelow, "Death", "Dying"), "asking for that stat")
		asking.label = "the point at which Recoup asks for a missing stat that decides death"
		v.tell(harmSection, asking, lead, below+v.formula(ask), ruleset.Note{})
	}
}

func (v writer) unconsciousness(m *ruleset.Unconsciousness) string {
	unit := v.LabelOf(v.Damage.Pool) + " or fewer"
	if test, then, otherwise, branches := m.At.Settle(v.Known()).Branches(); branches {
		// A line that no pool can be above is how a file says "always".
		if n, known := then.Constant(); known && n.Whole() >= limits.Amount {
			return "at " + v.settled(otherwise) + " " + unit + ", and whenever " + v.test(test)
		}
	}
	return "at " + v.measure(m.At, unit)
}

func (v *factSheet) harm() {
	v.mention(about("Damage", "pool for damage"), v.LabelOf(v.Damage.Pool))
	if m := v.Spending; m != nil {
		v.mention(about("Spending", "pool for spending"), v.LabelOf(m.Pool))
	}
	defence := maybe("its amount less your %s", v.formula(v.Damage.Defense))
	v.tell(harmSection, about("Damage", "defence"), "An attack deals ", defence, v.Damage.Note)
	if m := v.Weakness; m != nil {
		value := v.formula(m.Dice) + " dice of " + v.formula(m.Sides) + " sides to " + phrase.Join(lists.Map(m.Pools, v.LabelOf), "and")
		v.tell(harmSection, about("Weakness", "weakness"), "Contact with your "+v.name(m.Stat)+" deals ", value, m.Note)
		v.mention(about("Weakness", "stat for weaknesses"), v.name(m.Stat))
	}
	if m := v.Regeneration; m != nil && !v.SwitchedOff(m) {
		value := "come back from any death but one by " + phrase.Join(append(slices.Clone(m.FatalKinds), "a weakness"), "or") +
			maybe(", and regrow a limb in %s", v.span(m.LimbRegrowth)) + maybe("; all this only%s", v.when(m.When))
		v.tell(harmSection, about("Regeneration", "regeneration"), "You ", value, m.Note)
	}
	if m := v.Initiative; m != nil {
		v.tell(harmSection, about("Initiative", "initiative"), "Initiative is ", v.formula(m.Roll), m.Note)
	}
	stun := either(v.Stun.Penalty == 0, "no penalty", fmt.Sprint("a penalty of ", -v.Stun.Penalty)) +
		onlyIf(v.Stun.Incapacitates, "; you cannot act while it lasts") +
		maybe("; immunity to the condition %s keeps it off", v.LabelOf(v.Stun.Like))
	if m := v.Boosts; m != nil {
		v.tell(harmSection, about("Boosts", "boosts of one name"), "Of two like boosts with one name, ",
			onlyIf(m.Strongest, "the stronger counts, and each lasts its own time"), m.Note)
	}
	v.tell(harmSection, about("Stun", "stun"), "Unless the GM says otherwise, stun gives ", stun, v.Stun.Note)
	fading := "every " + v.Injuries.FadeEvery.String() + maybe("; its days are multiplied by %s", v.formula(v.Injuries.TimeFactor)) +
		maybe("; each such time counts for %s, going by its slowest moment", v.measure(v.Injuries.Pace, ""))
	v.tell(harmSection, about("Injuries", "injuries"), "Once treated, an injury's penalty fades ", fading, v.Injuries.Note)
	v.injuries()
}

func (v *factSheet) injuries() {
	m := v.Injuries
	types := maybe("%s", phrase.Join(lists.Map(v.InjuryTypes, func(kind *ruleset.Word) string { return kind.Label }), "or"))
	if types != "" {
		types += maybe(". The usual type is %s", m.UsualType) + maybe(". With bleeding, the usual type is %s", m.BleedingType)
	}
	v.tell(harmSection, about("Injuries", "types of injury"), "An injury's type is ", types, ruleset.Note{})
	for _, kind := range v.InjuryTypes {
		v.mention(titled("InjuryTypes", kind.ID, kind.Label), "")
	}
	if m.SharedClock != nil {
		const value = "the longest one's time plus %s of each other one's. " +
			"Their total penalty falls in equal steps, with any remainder first"
		v.tell(harmSection, about("Injuries", "one clock for several injuries"), "Several injuries heal together, in ",
			fmt.Sprintf(value, m.SharedClock.Percent()), ruleset.Note{})
	}
	v.tell(harmSection, about("Injuries", "the care that magic gives"), "When a spell or a herb treats an injury, the care counts as ",
		maybe("“%s”", m.MagicCare), ruleset.Note{})
	if roll := v.Treatment(); roll != nil {
		v.mention(about("Injuries", "the roll for treating an injury"), roll.Label)
	}
	v.tell(harmSection, about("Injuries", "the rule for new bleeding"), "Bleeding: ",
		onlyIf(m.WoundsApart, "each time that you start to bleed, it is a separate wound"), ruleset.Note{})
	v.tell(harmSection, about("Damage", "dice for several targets"), "A blow's dice are rolled ",
		onlyIf(v.Damage.RollsOnce, "once for all its targets"), ruleset.Note{})
	for _, quality := range v.Qualities {
		v.mention(titled("Qualities", quality.ID, quality.Label), "")
	}
	for _, letter := range v.Letters {
		v.mention(titled("Letters", letter.ID, letter.ID), v.name(letter.Means))
	}
}

func (v *factSheet) monsters() {
	if m := v.Bestiary; m != nil {
		v.tell(monstersSection, about("Bestiary", "bestiary"), "The bestiary starts with the monsters of ", m.Name, m.Note)
	}
	if m := v.Dying; m != nil && m.MonstersDie {
		note := m.Note
		if m.MonstersAssumed {
			note.Assumed, note.Assumption = true, ""
		}
		v.tell(monstersSection, about("Dying", "death of dying monsters"), "A monster dies ", "where a character would be dying", note)
	}
	if m := v.Monsters; m != nil {
		const tough = ". If it regenerates or has a “%s” list, it dies only of damage that stops its regeneration or is on that list"
		value := "where a character would fall unconscious, unless it is subdued" + maybe(tough, v.name(m.KilledBy))
		v.tell(monstersSection, about("Monsters", "death of felled monsters"), "A monster dies ", value, m.Note)
	}
}

func (v *factSheet) time() {
	v.tell(timeSection, topic{entry: "Round", subject: "round", label: "the round"}, "A round lasts ", v.RoundLength.String(), v.Round.Note)
	v.tell(timeSection, about("Round", "durations in a fight"), "What starts during a turn ",
		onlyIf(v.Round.FromTurn, "ends as that turn begins again, and not with the round"), ruleset.Note{})
	section := onlyIf(slices.ContainsFunc(v.Recovery, v.limited), timeSection)
	v.tell(section, about("Day", "the day's start"), "Daily limits start again at ", timeOfDay(v.Day.Begins), v.Day.Note)
	if m := v.Calendar; m != nil {
		months := make([]string, len(m.Months))
		for i, month := range m.Months {
			months[i] = month + " (" + phrase.Count(m.Days[i], "day") + ")"
		}
		value := phrase.Join(months, "and") + maybe("; the week is %s", phrase.Join(m.Weekdays, "and")) + maybe("; the era is %s", m.Era)
		v.tell(timeSection, about("Calendar", "calendar"), "The months are ", value, m.Note)
	}
	if m := v.Night; m != nil {
		value := "from " + timeOfDay(m.From) + " to " + timeOfDay(m.To)
		v.tell(timeSection, about("Night", "night"), "When a day or more passes, you sleep ", value, m.Note)
	}
}

func timeOfDay(since gametime.Duration) string { return gametime.Clock{Start: since}.ShortTime() }
