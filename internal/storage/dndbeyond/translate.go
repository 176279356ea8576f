package dndbeyond

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// translator puts a character into the terms of a campaign's rules. It gives a figure outright only where the rules would
// work out another, so that the rest goes on following the character's classes and scores.
type translator struct {
	*character
	// empty is the campaign with nobody in it, for trying the settings out. tried is the character that they make so far.
	empty   *engine.State
	tried   *engine.Character
	book    *ruleset.Book
	figures engine.Figures
}

var baseClasses = []string{
	"barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard",
}

// featurePools has the names that are not those of the rules' pools.
var featurePools = map[string]string{
	"monks focus": "ki", "rage enter": "rage", "font of magic sorcery points": "sorcery", "font of magic": "sorcery",
	"lay on hands pool": "lay_on_hands", "lay on hands healing pool": "lay_on_hands", "hunters mark": "favored_enemy",
}

func translate(c *character, state *engine.State) (_ engine.Figures, err error) {
	defer usererror.Catch(&err)
	t := &translator{character: c, empty: state.Only(), book: state.Book, figures: engine.Figures{Name: c.name}}
	t.giveBasics()
	t.giveHitDice()
	for _, id := range []string{"con_mod", "con_save", "initiative_bonus", "pact_level"} {
		if n, known := c.stats[id]; known && t.book.Stat(id) != nil {
			t.agree(id, n)
		}
	}
	for _, level := range slices.Sorted(maps.Keys(c.slots)) {
		t.givePool(fmt.Sprintf("slot%d", level), c.slots[level])
	}
	if c.pact != nil {
		t.givePool("pact", *c.pact)
	}
	for _, f := range c.features {
		t.giveFeature(f)
	}
	t.giveDefences()
	t.giveConditions()
	if len(c.leftOut) > 0 {
		t.note("Left out for %s: %s.", c.name, strings.Join(c.leftOut, "; "))
	}
	return t.figures, nil
}

func (t *translator) note(format string, args ...any) {
	t.figures.Notes = append(t.figures.Notes, fmt.Sprintf(format, args...))
}

func setting(id string, n int64) ruleset.Setting {
	return ruleset.Setting{Name: id, Value: strconv.FormatInt(n, 10)}
}

// set passes over a stat that the rules do not have.
func (t *translator) set(s ruleset.Setting) {
	if t.book.Stat(s.Name) != nil || t.book.Pool(s.Name) != nil {
		t.figures.Settings = append(t.figures.Settings, s)
	}
}

func (t *translator) try() error {
	after, _, err := engine.Apply(t.empty, engine.Import{Figures: t.figures}, "")
	if err == nil {
		t.tried = after.Characters[0]
	}
	return err
}

// agree makes a figure come to n. "none" takes back what an earlier import gave outright.
func (t *translator) agree(id string, n int64) {
	if t.empty.Figure(t.tried, id) == n {
		t.set(ruleset.Setting{Name: id, Value: ruleset.None})
		return
	}
	t.set(setting(id, n))
	usererror.Check(t.try())
}

func (t *translator) giveBasics() {
	t.set(setting(t.book.Damage.Pool, t.hits.most))
	t.spend(t.book.Damage.Pool, t.hits)
	if t.book.Pool("temp") != nil && (t.temp > 0 || t.tellsSpent) {
		t.figures.Levels = append(t.figures.Levels, setting("temp", max(t.temp, 0)))
	}
	for _, id := range append(slices.Clone(abilities), "ac", "passive_perception") {
		if n, known := t.stats[id]; known {
			t.set(setting(id, n))
		}
	}
	if score, known := t.stats["con"]; known {
		t.stats["con_mod"] = modifierOf(score)
	}
	if t.trance {
		t.set(ruleset.Setting{Name: "trance", Value: "on"})
	}
	levels := map[string]int64{}
	for _, class := range t.classes {
		id := plainName(class.name)
		if levels[id] += class.level; !slices.Contains(baseClasses, id) || t.book.Stat(id) == nil {
			t.note("The rules do not have the class %s, so %s has only what the file gives for it.", usererror.Quote(class.name), t.name)
		}
	}
	for _, id := range baseClasses {
		if levels[id] > 0 {
			t.set(setting(id, levels[id]))
		} else {
			t.set(ruleset.Setting{Name: id, Value: ruleset.None})
		}
	}
	usererror.Check(t.try())
	t.agree("level", t.level())
	classes := lists.Map(t.classes, func(c class) string { return fmt.Sprintf("%s %d", c.name, c.level) })
	t.figures.Summary = fmt.Sprintf("%s, %d %s", strings.Join(classes, " / "), t.hits.most, t.book.LabelOf(t.book.Damage.Pool))
}

func (t *translator) giveHitDice() {
	if len(t.hitDice) == 0 {
		return
	}
	sizes := slices.Sorted(maps.Keys(t.hitDice))
	t.agree("hit_die", slices.Max(sizes))
	var all uses
	for _, dice := range t.hitDice {
		all = uses{all.most + dice.most, all.spent + dice.spent}
	}
	t.givePool("hit_dice", all)
	for _, sides := range lists.Union(sizes, []int64{6, 8, 10, 12}) {
		dice := t.hitDice[sides]
		if len(sizes) == 1 {
			dice = uses{}
		}
		t.givePool(fmt.Sprintf("hit_d%d", sides), dice)
	}
}

func (t *translator) givePool(id string, given uses) {
	switch {
	case t.book.Pool(id) != nil:
		t.agree(id, given.most)
		t.spend(id, given)
	case given.most > 0:
		t.leaveOut("%s=%d, which these rules do not have", id, given.most)
	}
}

func (t *translator) spend(id string, given uses) {
	if spent := min(max(given.spent, 0), given.most); spent > 0 || (t.tellsSpent && given.most > 0) {
		t.figures.Levels = append(t.figures.Levels, setting(id+".taken", spent))
	}
}

// giveFeature lets the rules say when a feature that they know comes back, since D&D Beyond can only say short or long.
func (t *translator) giveFeature(f feature) {
	name := plainName(f.name)
	pool, _ := t.book.PoolOrStat(cmp.Or(featurePools[name], name))
	if pool != nil {
		// The file has each class's uses apart, and only the rules know whether they add up.
		if pool.ID == "channel_divinity" && t.empty.Figure(t.tried, "cleric") > 0 && t.empty.Figure(t.tried, "paladin") > 0 {
			f.most = max(f.most, t.empty.Figure(t.tried, pool.ID))
		}
		if !slices.ContainsFunc(t.figures.Settings, func(s ruleset.Setting) bool { return s.Name == pool.ID }) && !pool.Open {
			t.givePool(pool.ID, f.uses)
		} else if t.empty.Figure(t.tried, pool.ID) != f.most {
			t.leaveOut("%s, which has the name of another figure", usererror.Quote(f.name))
		}
		return
	}
	counters := t.figures.Counters
	counter := engine.Counter{Name: oneLine(notInCounters.Replace(f.name)), Max: f.most, Back: f.back}
	if t.tellsSpent {
		counter.Spent = new(min(max(f.spent, 0), f.most))
	}
	t.figures.Counters = append(counters, counter)
	if t.try() != nil {
		t.figures.Counters = counters
		t.leaveOut("%s, which could not be made a counter", usererror.Quote(f.name))
	}
}

// notInCounters are the marks that commands read as more than a name.
var notInCounters = strings.NewReplacer(":", "", ",", "", ".", "", "=", " ", "’", "'")

func (t *translator) giveDefences() {
	var conditions []string
	for _, stat := range []string{"resistant", "vulnerable", "immune"} {
		var kinds []string
		for _, word := range t.defences[stat] {
			switch condition := t.book.Condition(word); {
			case slices.Contains(ruleset.IDs(t.book.Kinds), word):
				kinds = append(kinds, word)
			case stat == "immune" && condition != nil && t.book.Stat("condition_immune") != nil:
				conditions = append(conditions, condition.ID)
			default:
				t.leaveOutDefence(stat, word, "is no type of damage")
			}
		}
		t.giveList(stat, kinds, slices.Contains(t.partlyTold, stat))
	}
	t.giveList("condition_immune", conditions, slices.Contains(t.partlyTold, "immune"))
}

// giveList empties a list that an earlier import filled, unless the file may have some of it that could not be used.
func (t *translator) giveList(stat string, words []string, partlyTold bool) {
	if len(words) > 0 {
		t.set(ruleset.Setting{Name: stat, Value: strings.Join(words, ",")})
	} else if !partlyTold {
		t.figures.EmptyLists = append(t.figures.EmptyLists, stat)
	}
}

func (t *translator) giveConditions() {
	if t.tellsSpent {
		told := slices.Concat(conditionNames, []string{"stable", "successes", "failures"})
		t.figures.Unmarked = lists.Without(told, lists.Map(t.conditions, func(c condition) string { return c.name })...)
	}
	for _, held := range t.conditions {
		if t.book.Condition(held.name) == nil {
			t.leaveOut("the condition %s, which these rules do not have", held.name)
		} else {
			t.figures.Marks = append(t.figures.Marks, engine.NumberedMark{Condition: held.name, Number: held.number})
		}
	}
}
