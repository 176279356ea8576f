package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Action is steps that someone chooses, by use. Its formulas read the one who uses it, and the other as target.NAME.
type Action struct {
	Naming
	Target Target
	// About, if set, makes it an action on one of the target's injuries or bleeding wounds.
	About Subject
	// Choice is nil for an action that takes none. With no DefaultChoice, the first for which When holds is taken.
	Choice        *Field
	DefaultChoice string
	// When is its requirement, and Refusal what is said if that fails.
	When    *formula.Formula
	Refusal string
	// Amount is what formulas read as amount, unless the line gives another. AsksAmount means that the line must.
	Amount     *formula.Formula
	AsksAmount bool
	Cost       *formula.Formula
	CostPool   string
	Takes      *Span
	// AtStart plays it before its time passes, and not after. BrokenOff is played if its user does not see that time out.
	AtStart   bool
	BrokenOff []*Step
	// Unanswered is what becomes of it when it has been asked for, and nobody rolls. OnlyWhenAsked refuses it at any other time.
	Unanswered    Unanswered
	OnlyWhenAsked bool
	// Players lets a character's own player use it; WhileDown lets one who is not conscious.
	Players, WhileDown bool
	// DownOnlySelf keeps that one from using it on anybody else.
	DownOnlySelf bool
	// Recovers lets recover use it.
	Recovers bool
	// Check is rolled before any step, and the first of Outcomes that holds is played after Do.
	Check, Against *formula.Formula
	Do             []*Step
	Outcomes       []*CheckResult
	// FailedBy is how far a check falls short when the table says only that it failed. It is 0 for the least, which is 1.
	FailedBy int64
	// Completes is the id of a rest that it grants outright, or "".
	Completes string
	Note
}

type Unanswered string

const (
	Rolled  Unanswered = "roll"
	Dropped Unanswered = "drop"
	Stays   Unanswered = "stay"
)

// Target is whom an action may be used on.
type Target string

const (
	OnSelf   Target = "self"
	OnOther  Target = "other"
	OnAnyone Target = "anyone"
)

// CheckResult is one way that a check can fall.
type CheckResult struct {
	ID    string
	Label string
	When  *formula.Formula
	Do    []*Step
	// Takes is in place of the action's own time, or nil.
	Takes *Span
}

func (c *compiler) readAction(t *table) *Action {
	action := &Action{
		Naming: readNaming(t), Target: cmp.Or(oneOf(t, "target", []Target{OnSelf, OnOther, OnAnyone}), OnSelf),
		Refusal: t.text("refusal"), Players: t.flag("players"),
		Completes: oneOf(t, "completes", IDs(c.Rests)), About: oneOf(t, "about", []Subject{AnInjury, AWound}),
		Unanswered: oneOf(t, "unanswered", []Unanswered{Rolled, Dropped, Stays}), OnlyWhenAsked: t.flag("only_when_asked"),
		AtStart: t.flag("at_start"), Recovers: t.flag("recover"), FailedBy: t.whole("failed_by"), Note: t.note(),
	}
	action.DownOnlySelf = strings.EqualFold(t.text("while_down"), string(OnSelf))
	action.WhileDown = action.DownOnlySelf || t.flag("while_down")
	c.readChoice(t, action)
	names := vocabulary{target: action.Target != OnSelf, about: action.About, choice: action.Choice}
	if action.Choice != nil {
		names = names.with(action.Choice.ID)
	}
	if action.AsksAmount = strings.EqualFold(t.text("amount"), "ask"); !action.AsksAmount {
		action.Amount = c.present(t, "amount", names.rolling())
	}
	if t.has("amount") || action.Unanswered != "" {
		names = names.with(NameAmount)
	}
	action.When, action.Takes = c.present(t, "when", names), c.presentSpan(t, "takes", names)
	c.readCost(t, action, names)
	action.BrokenOff, _ = c.readStepsAt(t, "broken_off", names)
	action.Check, action.Against = c.present(t, "check", names.rolling()), c.present(t, "against", names)
	if t.has("check") {
		names = names.with(checkNames...)
	}
	var kept vocabulary
	action.Do, kept = c.readStepsAt(t, "do", names)
	action.Outcomes = readEach(t.collection("outcome", slug), func(o *table) *CheckResult {
		o.title = "[action." + t.key + ".outcome." + o.key + "]"
		if o.has("takes") {
			t.require("at_start")
		}
		label := cmp.Or(o.text("label"), spaced.Replace(o.key))
		return &CheckResult{o.key, label, c.present(o, "when", names), c.readSteps(o, kept), c.presentSpan(o, "takes", names)}
	})
	checkAction(t, action)
	return action
}

func (v vocabulary) rolling() vocabulary {
	v.dice = true
	return v
}

func (c *compiler) readCost(t *table, action *Action, names vocabulary) {
	action.Cost, action.CostPool = c.present(t, "cost", names), oneOf(t, "cost_pool", IDs(c.Pools))
	if action.CostPool == "" && c.Spending != nil {
		action.CostPool = c.Spending.Pool
	} else if t.has("cost") {
		t.require("cost_pool")
	}
	if c.NeedsAmountFirst(action) && c.Rolls(action.Amount) {
		t.fault("amount", "when, cost and takes are worked out before any dice are rolled, so they cannot read this amount: "+
			"use a number or ask here, or test the amount in a step's when")
	}
}

func (c *compiler) readChoice(t *table, action *Action) {
	name, choices := strings.ToLower(t.text("choice")), t.words("choices")
	values := readValues(t, choices)
	action.DefaultChoice = oneOf(t, "default_choice", choices)
	if name == "" && len(choices) == 0 {
		return
	}
	if t.require("choice", "choices"); name != "" && len(choices) > 0 && c.isFreeName(t, "choice", name, plain) {
		action.Choice = &Field{Naming: Naming{ID: name, Label: spaced.Replace(name)}, Type: TypeChoice, Choices: choices, Values: values}
	}
}

// isFreeName checks a name that an action or a step makes up for its own formulas.
func (c *compiler) isFreeName(t *table, key, name string, names vocabulary) bool {
	taken := slices.Concat(c.presentNames(names), reserved, checkNames, IDs(c.Formulas), []string{NameAmount})
	if isDice(name) || !formulaName.MatchString(name) || slices.Contains(taken, name) {
		t.fault(key, "%s is taken, or will not do as a name: choose another, with %s", usererror.Quote(name), formulaName.example)
		return false
	}
	return true
}

// checkAction finds the keys that need another, or that rule one out.
func checkAction(t *table, action *Action) {
	for _, pair := range [][2]string{{"against", "check"}, {"at_start", "takes"}, {"broken_off", "takes"},
		{"only_when_asked", "unanswered"}, {"failed_by", "against"}} {
		if t.has(pair[0]) {
			t.require(pair[1])
		}
	}
	if !t.has("outcome") && !t.has("completes") {
		t.require("do")
	}
	if action.Unanswered != "" && !action.needsNobody() {
		t.fault("unanswered", "a roll that is owed takes no time, and needs no amount and no target: remove those keys, or this one")
	}
}

// needsNobody reports whether it can be played at once, with nobody to say how much or on whom.
func (a *Action) needsNobody() bool { return a.Takes == nil && !a.AsksAmount && a.Target != OnOther }

// TakesDuration reports whether a line may say how long its effect lasts.
func (a *Action) TakesDuration() bool {
	return slices.ContainsFunc(a.Steps(), func(step *Step) bool { return step.AsksFor })
}

// TakesAmount reports whether a line may give one.
func (a *Action) TakesAmount() bool { return a.AsksAmount || a.Amount != nil }

// NeedsAmountFirst reports whether the amount must be known before the action can begin.
func (r *Ruleset) NeedsAmountFirst(a *Action) bool {
	if !a.TakesAmount() || !a.When.Reads(NameAmount) && !a.Cost.Reads(NameAmount) && !a.Takes.formula().Reads(NameAmount) {
		return false
	}
	// A ruleset's own name wins.
	return r.Stat(NameAmount) == nil && r.Option(NameAmount) == nil && r.Pool(NameAmount) == nil && find(r.Conditions, NameAmount) == nil
}

// Steps lists those of every outcome too.
func (a *Action) Steps() []*Step {
	steps := slices.Concat(a.Do, a.BrokenOff)
	for _, outcome := range a.Outcomes {
		steps = append(steps, outcome.Do...)
	}
	return steps
}

func (r *Ruleset) Action(id string) *Action { return find(r.Actions, id) }

// ActionCalled finds an action by what a user typed, or gives nil.
func (r *Ruleset) ActionCalled(word string) *Action { return called(r.Actions, word) }

// RollsBesidesAmount reports whether an action may throw dice even if it is given its amount.
func (r *Ruleset) RollsBesidesAmount(a *Action) bool {
	return r.Rolls(a.Check) || slices.ContainsFunc(a.Steps(), r.rollsIn)
}
