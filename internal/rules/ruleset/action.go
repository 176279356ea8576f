package ruleset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Action is steps that someone chooses, by use. Its formulas read the one who uses it, and the other as target.NAME.
type Action struct {
	Naming
	Target Target
	// When is its requirement, and Refusal what is said if that fails.
	When    *formula.Formula
	Refusal string
	// Amount is what formulas read as amount, unless the line gives another. AsksAmount means that the line must.
	Amount     *formula.Formula
	AsksAmount bool
	Cost       *formula.Formula
	CostPool   string
	Takes      *Span
	// Players lets a character's own player use it; WhileDown lets one who is not conscious.
	Players, WhileDown bool
	// Check is rolled before any step, and the first of Outcomes that holds is played after Do.
	Check, Against *formula.Formula
	Do             []*Step
	Outcomes       []*CheckResult
	// Completes is the id of a rest that it grants outright, or "".
	Completes string
	Note
}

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
}

func (c *compiler) readAction(t *table) *Action {
	action := &Action{
		Naming: readNaming(t), Target: cmp.Or(oneOf(t, "target", []Target{OnSelf, OnOther, OnAnyone}), OnSelf),
		Refusal: t.text("refusal"), Players: t.flag("players"), WhileDown: t.flag("while_down"),
		Completes: oneOf(t, "completes", IDs(c.Rests)), Note: t.note(),
	}
	names := vocabulary{target: action.Target != OnSelf}
	rolling := names
	rolling.dice = true
	if action.AsksAmount = strings.EqualFold(t.text("amount"), "ask"); !action.AsksAmount {
		action.Amount = c.present(t, "amount", rolling)
	}
	if t.has("amount") {
		names.extra, rolling.extra = []string{NameAmount}, []string{NameAmount}
	}
	action.When, action.Takes = c.present(t, "when", names), c.presentSpan(t, "takes", names)
	action.Cost, action.CostPool = c.present(t, "cost", names), oneOf(t, "cost_pool", IDs(c.Pools))
	if action.CostPool == "" && c.Spending != nil {
		action.CostPool = c.Spending.Pool
	} else if t.has("cost") {
		t.require("cost_pool")
	}
	if action.Players && t.has("takes") {
		t.fault("players", "only the GM moves the clock: remove players, or takes")
	}
	if c.NeedsAmountFirst(action) && c.Rolls(action.Amount) {
		t.fault("amount", "when, cost and takes are worked out before any dice are rolled, so they cannot read this amount: "+
			"use a number or ask here, or test the amount in a step's when")
	}

	action.Check, action.Against = c.present(t, "check", rolling), c.present(t, "against", names)
	if t.has("check") {
		names.extra = append(slices.Clone(names.extra), NameRoll, NameNatural, NameMargin)
	} else if t.has("against") {
		t.require("check")
	}
	action.Do = c.readSteps(t, names)
	action.Outcomes = readEach(t.collection("outcome", slug), func(o *table) *CheckResult {
		o.title = "[action." + t.key + ".outcome." + o.key + "]"
		return &CheckResult{o.key, cmp.Or(o.text("label"), spaced.Replace(o.key)), c.present(o, "when", names), c.readSteps(o, names)}
	})
	if !t.has("outcome") && !t.has("completes") {
		t.require("do")
	}
	return action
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
	steps := slices.Clone(a.Do)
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
