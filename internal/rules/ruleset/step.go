package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Verb is what a step does. The set is closed.
type Verb string

const (
	DoHeal   Verb = "heal"
	DoDamage Verb = "damage"
	DoSpend  Verb = "spend"
	DoMark   Verb = "mark"
	DoUnmark Verb = "unmark"
	DoKill   Verb = "kill"
	// DoTell changes nothing: it asks something of the table, such as a save.
	DoTell Verb = "tell"
)

// Step is one thing that an action, a trigger or a rest does to a character.
type Step struct {
	Verb Verb
	When *formula.Formula
	// Amount is the points, or a condition's number. For points, nil means all.
	Amount *formula.Formula
	Pools  []string
	Kind   string
	// Natural healing leaves weakness damage.
	Natural bool
	// Condition is a declared one, NameBleeding or NameStun.
	Condition string
	// At most one of For, Turns and UntilNewDay says when a mark ends.
	For         *Span
	Turns       *formula.Formula
	UntilNewDay bool
	// Text follows the character's name; {} in it stands for Amount.
	Text string
	// OnUser turns an action's step from its target to the one who uses it.
	OnUser bool
}

var verbs = []Verb{DoHeal, DoDamage, DoSpend, DoMark, DoUnmark, DoKill, DoTell}

const stepExample = `do = [{ heal = "1d6" }, { mark = "bound", for = "1h" }]`

func (c *compiler) readSteps(owner *table, names vocabulary) (steps []*Step) {
	list := owner.get("do")
	if !owner.has("do") {
		return nil
	}
	items := list.children
	if list.shape == shapeTable {
		items = []*node{list}
	}
	malformed := slices.ContainsFunc(items, func(item *node) bool { return item.shape != shapeTable })
	if list.shape == shapeValue || malformed || len(items) > limits.RulesetSteps {
		owner.fault("do", "this takes a list of up to %d steps: write it like %s", limits.RulesetSteps, stepExample)
		return nil
	}
	names.dice = true
	for _, item := range items {
		placed := *item
		if len(item.children) > 0 {
			placed.keyAt = item.children[0].keyAt
		}
		t := &table{node: &placed, title: "a step of " + owner.title, problems: owner.problems}
		if step := c.readStep(t, names); step != nil {
			steps = append(steps, step)
		}
	}
	return steps
}

func (c *compiler) readStep(t *table, names vocabulary) *Step {
	given := lists.Filter(verbs, func(verb Verb) bool { return t.has(string(verb)) })
	if len(given) == 0 {
		hint := usererror.Hint(cmp.Or(t.keys()...), lists.Strings(verbs))
		t.problems.add(t.keyAt, "%s does not say what it does: %s", t.title, hint)
		return nil
	}
	step := &Step{Verb: given[0], When: c.present(t, "when", names)}
	switch step.Verb {
	case DoHeal, DoDamage, DoSpend:
		c.readPoints(t, step, names)
	case DoMark, DoUnmark:
		c.readMarking(t, step, names)
	case DoKill:
		if on, err := ReadSwitch("this", t.text("kill")); err != nil || !on {
			t.fault("kill", `write kill = true, and say when with when = "..."`)
		}
	case DoTell:
		if step.Text, step.Amount = t.text("tell"), c.present(t, "number", names); strings.Contains(step.Text, "{}") {
			t.require("number")
		}
	}
	if len(given) > 1 {
		t.fault(string(given[1]), "a step does one thing: give %s a step of its own, in braces", given[1])
		return nil
	}
	if names.target {
		step.OnUser = oneOf(t, "on", []string{"user", "target"}) == "user"
	}
	t.finish()
	return step
}

func (c *compiler) readPoints(t *table, step *Step, names vocabulary) {
	if key := string(step.Verb); !strings.EqualFold(t.text(key), "all") {
		step.Amount = c.present(t, key, names)
	}
	step.Pools = someOf(t, "pool", IDs(c.Pools))
	switch step.Verb {
	case DoHeal:
		step.Natural = t.flag("natural")
	case DoDamage:
		step.Kind = oneOf(t, "kind", IDs(c.Kinds))
	}
	switch {
	case t.has("pool"):
	case step.Verb == DoSpend && c.Spending == nil:
		t.require("pool")
	case step.Verb == DoSpend:
		step.Pools = []string{c.Spending.Pool}
	case c.Damage != nil:
		step.Pools = []string{c.Damage.Pool}
	}
}

func (c *compiler) readMarking(t *table, step *Step, names vocabulary) {
	key, known := string(step.Verb), append(IDs(c.Conditions), NameBleeding, NameStun)
	if step.Condition = strings.ToLower(t.text(key)); step.Condition != "" && !slices.Contains(known, step.Condition) {
		declared := strings.ReplaceAll(strings.ReplaceAll(step.Condition, " ", "_"), "-", "_")
		t.fault(key, "%s is not known here: declare it with [condition.%s], or %s",
			usererror.Quote(step.Condition), declared, usererror.Hint(step.Condition, known))
	}
	step.Amount = c.present(t, "number", names)
	if step.Verb == DoUnmark {
		return
	}
	if step.Condition == NameBleeding || step.Condition == NameStun {
		t.require("number")
		return
	}
	step.UntilNewDay = oneOf(t, "until", []string{"new day"}) != ""
	count, unit, _ := cutLastWord(strings.ToLower(t.text("for")))
	if unit == "turn" || unit == "turns" {
		step.Turns = parsed(t, "for", func(string) (*formula.Formula, error) { return formula.Parse(count) })
		c.expect(pendingFormula{step.Turns, t, "for", ofPresent, names})
	} else {
		step.For = c.presentSpan(t, "for", names)
	}
	if t.has("for") && t.has("until") {
		t.fault("until", "a mark has one end: keep either for or until")
	}
}

func (s *Step) Formulas() []*formula.Formula {
	return lists.NonZero(s.When, s.Amount, s.For.formula(), s.Turns)
}
