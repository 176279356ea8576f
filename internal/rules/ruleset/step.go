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
	// DoKeep works a number out for the steps after it, and DoAsk leaves a roll owed.
	DoKeep Verb = "keep"
	DoAsk  Verb = "ask"
	// DoInjure gives an injury. DoTreat and DoLeave act on the injury that the steps are about.
	DoInjure Verb = "injure"
	DoTreat  Verb = "treat"
	DoLeave  Verb = "leave"
	// DoStanch stops some of the bleeding wound that the steps are about, and DoReopen undoes what it holds.
	DoStanch Verb = "stanch"
	DoReopen Verb = "reopen"
)

// Step is one thing that an action, a trigger or a rest does to a character.
type Step struct {
	Verb Verb
	When *formula.Formula
	// Amount is the points, a condition's number, an injury's penalty or its days. For points and for bleeding, nil means all.
	Amount *formula.Formula
	Pools  []string
	// Kind is the type of the damage, or of the injury.
	Kind string
	// Name is that of the kept value, the action that is asked for, or the injury.
	Name string
	// Modifier is added to the roll that is asked for.
	Modifier *formula.Formula
	// Natural healing leaves weakness damage.
	Natural bool
	// Condition is a declared one, NameBleeding or NameStun.
	Condition string
	// At most one of For, Turns and Until says when a mark ends. For is also how long a stanched wound can still reopen.
	For   *Span
	Turns *formula.Formula
	Until Until
	// AsksFor takes a mark's length from the line that uses the action. With none there, the step is passed over.
	AsksFor bool
	// Text follows the character's name; {} in it stands for Amount.
	Text string
	// OnUser turns an action's step from its target to the one who uses it.
	OnUser bool
}

// Until is a moment at which a mark ends.
type Until string

const (
	NewDay Until = "new day"
	// These are the next turn of whoever gives it.
	TurnStart Until = "turn start"
	TurnEnd   Until = "turn end"
)

var verbs = []Verb{
	DoHeal, DoDamage, DoSpend, DoMark, DoUnmark, DoKill, DoTell, DoKeep, DoAsk, DoInjure, DoTreat, DoLeave, DoStanch, DoReopen,
}

const stepExample = `do = [{ heal = "1d6" }, { mark = "bound", for = "1h" }]`

func (c *compiler) readSteps(owner *table, names vocabulary) []*Step {
	steps, _ := c.readStepsAt(owner, "do", names)
	return steps
}

// readStepsAt also gives the names with those that the steps keep.
func (c *compiler) readStepsAt(owner *table, key string, names vocabulary) (steps []*Step, _ vocabulary) {
	list := owner.get(key)
	if !owner.has(key) {
		return nil, names
	}
	items := list.children
	if list.shape == shapeTable {
		items = []*node{list}
	}
	malformed := slices.ContainsFunc(items, func(item *node) bool { return item.shape != shapeTable })
	if list.shape == shapeValue || malformed || len(items) > limits.RulesetSteps {
		owner.fault(key, "this takes a list of up to %d steps: write it like %s", limits.RulesetSteps, stepExample)
		return nil, names
	}
	names.dice = true
	for _, item := range items {
		placed := *item
		if len(item.children) > 0 {
			placed.keyAt = item.children[0].keyAt
		}
		t := &table{node: &placed, title: "a step of " + owner.title, problems: owner.problems}
		if step := c.readStep(t, names); step != nil {
			if steps = append(steps, step); step.Verb == DoKeep {
				names = names.with(step.Name)
			}
		}
	}
	return steps, names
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
	case DoKill, DoReopen:
		if on, err := ReadSwitch("this", t.text(string(step.Verb))); err != nil || !on {
			t.fault(string(step.Verb), `write %s = true, and say when with when = "..."`, step.Verb)
		}
	case DoKeep:
		t.require("number")
		step.Name, step.Amount = strings.ToLower(t.text("keep")), c.present(t, "number", names)
		c.isFreeName(t, "keep", step.Name, names)
	case DoAsk:
		c.readAsking(t, step, names)
	case DoInjure, DoTreat, DoLeave, DoStanch:
		c.readCare(t, step, names)
	case DoTell:
		if step.Text, step.Amount = t.text("tell"), c.present(t, "number", names); strings.Contains(step.Text, "{}") {
			t.require("number")
		}
	}
	if about := stepSubjects[step.Verb]; about != "" && about != names.about {
		t.fault(string(step.Verb), "this step needs to know which %s: give the action about = %q", about, about)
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

// stepSubjects has the steps that act on one injury or wound.
var stepSubjects = map[Verb]Subject{DoTreat: AnInjury, DoLeave: AnInjury, DoStanch: AWound, DoReopen: AWound}

func (c *compiler) readAsking(t *table, step *Step, names vocabulary) {
	actions := c.top.child("action")
	step.Name = oneOf(t, "ask", actions.keys())
	step.Amount, step.Modifier = c.present(t, "number", names), c.present(t, "modifier", names)
	switch asked := actions.child(step.Name); {
	case asked == nil:
	case !asked.has("unanswered"):
		t.fault("ask", `%s does not say what happens if nobody rolls: give it unanswered = "roll", "drop" or "stay"`, step.Name)
	case asked.has("about") && !strings.EqualFold(asked.textOf("about"), string(names.about)):
		t.fault("ask", "%s is about one %s, and these steps are not: ask for it where they are", step.Name, asked.textOf("about"))
	}
}

func (c *compiler) readCare(t *table, step *Step, names vocabulary) {
	if key := string(step.Verb); step.Verb != DoStanch || !strings.EqualFold(t.text(key), "all") {
		step.Amount = c.present(t, key, names)
	}
	switch step.Verb {
	case DoInjure:
		step.Name, step.Kind = t.text("name"), oneOf(t, "type", IDs(c.InjuryTypes))
	case DoStanch:
		step.For = c.presentSpan(t, "for", names)
	}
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
	if c.top.child("condition").child(step.Condition).has("while") {
		t.fault(key, "%s comes and goes by its own while: change what that reads instead", step.Condition)
	}
	step.Amount = c.present(t, "number", names)
	if step.Verb == DoUnmark {
		return
	}
	if step.Condition == NameBleeding || step.Condition == NameStun {
		t.require("number")
		return
	}
	step.Until = oneOf(t, "until", []Until{NewDay, TurnStart, TurnEnd})
	count, unit, _ := cutLastWord(strings.ToLower(t.text("for")))
	if strings.EqualFold(t.text("for"), "ask") && c.Stat("ask") == nil && c.Option("ask") == nil {
		step.AsksFor = true
		if !strings.Contains(t.title, "[action.") {
			t.fault("for", "only someone who uses an action can be asked how long: give a length of time")
		}
	} else if unit == "turn" || unit == "turns" {
		step.Turns = parsed(t, "for", func(string) (*formula.Formula, error) { return c.library.Parse(count) })
		c.expect(pendingFormula{step.Turns, t, "for", ofPresent, names})
	} else {
		step.For = c.presentSpan(t, "for", names)
	}
	if t.has("for") && t.has("until") {
		t.fault("until", "a mark has one end: keep either for or until")
	}
}

func (s *Step) Formulas() []*formula.Formula {
	return lists.NonZero(s.When, s.Amount, s.For.formula(), s.Turns, s.Modifier)
}
