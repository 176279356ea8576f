package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Condition is something that a ruleset lets a character be marked with.
type Condition struct {
	Naming
	Combine Combine
	// Penalty may read the condition's own number, by its name.
	Penalty   *formula.Formula
	AppliesTo Scope
	Changes   []Adjustment
	// KeepsCurrent leaves a pool's current value alone when its maximum moves.
	KeepsCurrent bool
	// LastsWhile, if not empty, ends it as soon as time passes in any other activity.
	LastsWhile []Activity
	// While, if not nil, gives it and takes it away, so that it holds exactly while the test does.
	While *formula.Formula
	// EndsAfterFight ends it, if the test holds, when time passes outside a fight other than by rounds.
	EndsAfterFight *formula.Formula
	// WearsOff is the time, spent in the activities of WearsOffDuring, that takes 1 off its number.
	WearsOff       *Span
	WearsOffDuring []Activity
	// KnocksOut keeps its bearer unconscious. HoldsDeath stops the rounds of dying, and the time left to any condition that HoldsClock.
	KnocksOut, HoldsDeath bool
	EndsAtDeath           bool
	// Incapacitates keeps its bearer from acting, as being down does.
	Incapacitates bool
	// Seen shows it to the players of other characters. Quiet is for a ruleset's bookkeeping, which nobody is told of.
	Seen, Quiet bool
	// Pips, if not 0, shows its number as so many marks.
	Pips int64
	// Icon is "" for the usual one of its sort.
	Icon Icon
	// HoldsClock makes a party member's need as pressing as bleeding.
	HoldsClock bool
	// OffWatch keeps its bearer from being posted as a sentry by a plan.
	OffWatch bool
	// Shapes is true if pools, stats, rules or the lines of death depend on it.
	Shapes bool
	Note
}

// Icon is the picture, and with it the colour, that pages give a condition.
type Icon string

// Icons are those that a ruleset can choose from.
var Icons = []Icon{
	"beast", "bed", "bound", "charm", "eye", "fatigue", "fear", "flame", "healing", "mind", "moon", "penalty", "poison", "prone", "shield",
	"skull", "stun",
}

// Combine is what a second condition does to the first of its name.
type Combine string

const (
	Replace    Combine = "replace"
	AddUp      Combine = "add"
	KeepHigher Combine = "higher"
	StayApart  Combine = "apart"
)

var combines = []Combine{Replace, AddUp, KeepHigher, StayApart}

// Scope is what a penalty applies to. The zero value is everything.
type Scope string

const (
	Everything Scope = ""
	Actions    Scope = "actions"
	Casting    Scope = "casting"
)

// Covers reports whether a penalty of this scope counts towards another's total.
func (s Scope) Covers(wanted Scope) bool {
	return s == Everything || wanted == Everything || s == wanted
}

// Adjustment adds to, or multiplies, a pool's maximum or a stat. To a stat that is a list it adds Words, and has no By.
type Adjustment struct {
	Target     string
	By         *formula.Formula
	Multiplies bool
	Words      string
}

func (c *compiler) readCondition(t *table) *Condition {
	condition := &Condition{
		Naming:         readNaming(t),
		Combine:        cmp.Or(oneOf(t, "combine", combines), Replace),
		Penalty:        c.present(t, "penalty", plain),
		AppliesTo:      readScope(t),
		KeepsCurrent:   t.flag("keeps_current"),
		Seen:           t.flag("seen"),
		Quiet:          t.flag("quiet"),
		Pips:           t.whole("pips"),
		Icon:           oneOf(t, "icon", Icons),
		OffWatch:       t.flag("off_watch"),
		HoldsClock:     t.flag("holds_clock"),
		While:          c.present(t, "while", plain),
		EndsAfterFight: c.present(t, "ends_after_fight", plain),
		WearsOff:       c.presentSpan(t, "wears_off", plain),
		KnocksOut:      oneOf(t, "state", []Activity{Unconscious}) != "",
		Incapacitates:  t.flag("incapacitates"),
		HoldsDeath:     t.flag("holds_death"),
		EndsAtDeath:    t.flag("ends_at_death"),
		Note:           t.note(),
	}
	penalties := []string{NameStun, NameInjuries, NameActionPenalty, NameCastingPenalty}
	if slices.ContainsFunc(penalties, condition.Penalty.Reads) {
		t.fault("penalty", "a penalty cannot read the penalties: base it on a number or a stat")
	}
	if t.allow("lasts_while"); t.has("lasts_while") {
		condition.LastsWhile = c.including(c.readActivities(t, "lasts_while"))
	}
	if t.allow("wears_off_during"); t.has("wears_off") || t.has("wears_off_during") {
		t.require("wears_off", "wears_off_during")
		condition.WearsOffDuring = c.including(c.readActivities(t, "wears_off_during"))
	}
	for _, key := range []string{"lasts_while", "ends_after_fight", "wears_off"} {
		if t.has("while") && t.has(key) {
			t.fault(key, "while already says when it ends: keep one of the two")
		}
	}
	condition.Changes = append(c.readAdjustments(t, "adds", false), c.readAdjustments(t, "multiplies", true)...)
	return condition
}

func readScope(t *table) Scope {
	if named := someOf(t, "applies_to", []Scope{Actions, Casting}); len(named) == 1 {
		return named[0]
	}
	return Everything
}

func (c *compiler) readAdjustments(t *table, key string, multiplies bool) (all []Adjustment) {
	if child := t.get(key); child != nil && child.shape != shapeTable {
		t.fault(key, "this names what it changes: write it like %s = { hits = 5 }", key)
		return nil
	}
	listed := t.section(key)
	if listed == nil {
		return nil
	}
	targets := append(IDs(c.Pools), IDs(lists.Filter(c.Stats, func(stat *Stat) bool { return stat.Type.Numeric() }))...)
	for _, child := range listed.children {
		if stat := c.Stat(child.key); stat != nil && stat.Type.IsList() && !multiplies {
			words, err := stat.Read(strings.Join(listed.words(child.key), ","))
			if err != nil {
				listed.fault(child.key, "%v", err)
			}
			all = append(all, Adjustment{Target: child.key, Words: words})
			continue
		}
		// A stat's change reads no stat, so that none can depend on itself.
		reach := ofMarks
		if c.Pool(child.key) != nil {
			reach = ofCharacter
		}
		if !among(listed, child.key, child.key, targets) {
			continue
		}
		if by := c.formula(listed, child.key, reach); by != nil {
			all = append(all, Adjustment{Target: child.key, By: by, Multiplies: multiplies})
		}
	}
	return all
}

// noteShapers finds the conditions whose coming and going means that the rules must be worked out afresh.
func (c *compiler) noteShapers() {
	for _, condition := range c.Conditions {
		condition.Shapes = len(condition.Changes) > 0 || slices.ContainsFunc(c.pending, func(p pendingFormula) bool {
			return p.reach != ofPresent && p.Reads(condition.ID)
		})
	}
}

// ConditionCalled finds a condition by what a user typed, or gives nil.
func (r *Ruleset) ConditionCalled(word string) *Condition { return called(r.Conditions, word) }

// checkImmunities waits until the conditions have been read.
func (c *compiler) checkImmunities() {
	check := func(t *table, key, listed string) {
		for _, word := range Kinds(listed) {
			if c.ConditionCalled(word) == nil {
				among(t, key, word, IDs(c.Conditions))
			}
		}
	}
	for _, stat := range c.Stats {
		if stat.Type != TypeImmunities {
			continue
		}
		written := c.top.section("stat").section(stat.ID)
		check(written, "default", stat.Default.Value)
		check(written, "monster_default", stat.MonsterDefault.Value)
		for _, condition := range c.Conditions {
			for _, change := range condition.Changes {
				if change.Target == stat.ID {
					check(c.top.section("condition").section(condition.ID).section("adds"), stat.ID, change.Words)
				}
			}
		}
	}
}
