package ruleset

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Way is how a rule pays.
type Way string

const (
	Smooth   Way = "smooth"
	Period   Way = "period"
	TopUp    Way = "top-up"
	PerRound Way = "round"
)

var ways = []Way{Smooth, Period, TopUp, PerRound}

// Counts reports whether the way pays on completing an unbroken time.
func (w Way) Counts() bool { return w == Period || w == TopUp }

// LimitUnit is what a daily limit counts.
func (w Way) LimitUnit() string {
	if w.Counts() {
		return "payments"
	}
	return "points"
}

// WeaknessKind stands, in a rule's lists of kinds, for damage that was dealt as a weakness.
const WeaknessKind = "weakness"

// Names that a formula may read besides the ruleset's own.
const (
	NameMax     = "max"
	NameCurrent = "current"
	NameTaken   = "taken"
	NameMonster = "monster"
)

// Rule is one way in which a pool recovers.
type Rule struct {
	ID   string
	Pool string
	// During is as written; Runs has the declared activities too, less the exceptions.
	During, Runs []Activity
	// Amount is nil for "all".
	Amount *formula.Formula
	// Per is nil for a rule that pays each round.
	Per  *Span
	Pay  Way
	When *formula.Formula
	// DailyLimit counts payments for a period or top-up, else points. It applies while LimitWhen holds.
	DailyLimit *formula.Formula
	LimitWhen  *formula.Formula
	// LimitWaits puts off a new day for one who is asleep: until waking, or 24 hours into the sleep.
	LimitWaits bool
	// LimitGap is the least time between two payments while the daily limit applies, or 0.
	LimitGap gametime.Duration
	// From is the pool that pays for this one, point for point.
	From       string
	CannotHeal []string
	OnlyHeals  []string
	// Ceiling is a share of the maximum.
	Ceiling *formula.Formula
	rolls   bool
	Note
}

func (c *compiler) readRecovery() {
	tables := c.entries("rule", "pool", "during", "amount", "pay")
	c.Recovery = readEach(tables, c.readRule)
	for i, t := range tables {
		if !t.flag("instead") {
			continue
		}
		for j, inherited := range tables {
			if inherited.layer < t.layer {
				c.Recovery[j].yieldTo(c.Recovery[i])
			}
		}
	}
	c.Recovery = slices.DeleteFunc(c.Recovery, func(rule *Rule) bool { return len(rule.Runs) == 0 })
}

// yieldTo gives up the activities that a rule written "instead" covers.
// Regeneration and natural recovery never replace one another.
func (r *Rule) yieldTo(other *Rule) {
	if r.Pool == other.Pool && (r.Pay == PerRound) == (other.Pay == PerRound) {
		r.During = lists.Without(r.During, other.During...)
		r.Runs = lists.Without(r.Runs, other.Runs...)
	}
}

func (c *compiler) readRule(t *table) *Rule {
	t.require("pool", "during", "amount", "pay")
	kinds := append(IDs(c.Kinds), WeaknessKind)
	rule := &Rule{
		ID:         t.key,
		Pool:       oneOf(t, "pool", IDs(c.Pools)),
		During:     c.readActivities(t, "during"),
		Pay:        oneOf(t, "pay", ways),
		Per:        c.span(t, "per", ofPool),
		When:       c.formula(t, "when", ofPool, NameBleeding, NameInFight),
		DailyLimit: c.formula(t, "daily_limit", ofPool),
		LimitWhen:  c.formula(t, "limit_when", ofPool, NameBleeding, NameInFight),
		From:       oneOf(t, "from", IDs(c.Pools)),
		CannotHeal: someOf(t, "cannot_heal", kinds),
		OnlyHeals:  someOf(t, "only_heals", kinds),
		Ceiling:    c.formula(t, "ceiling", asShare),
		Note:       t.note(),
	}
	switch all := strings.EqualFold(t.text("amount"), "all"); {
	case all && rule.Pay == Smooth:
		t.fault("amount", "\"all\" cannot accrue smoothly: write \"max\", or pay = \"period\"")
		t.inForm("amount", "“all” cannot be paid bit by bit: give “max”, or pay it after an unbroken time")
	case all:
	case rule.Pay == Smooth || rule.Pay == PerRound:
		rule.Amount = c.formula(t, "amount", ofPool)
	default:
		rule.Amount = c.formula(t, "amount", ofPayment)
	}
	rule.Runs, rule.rolls = c.restful(rule.During, c.readActivities(t, "except")), c.Rolls(rule.Amount)
	rule.LimitWaits = oneOf(t, "limit_resets", []string{"daily", "waking"}) == "waking"
	// A house file may change the pay or clear the limit of a rule that it inherits, and the gap then has nothing to keep apart.
	if gap := parsed(t, "limit_gap", parseFixedLength); rule.Pay.Counts() && rule.DailyLimit != nil {
		rule.LimitGap = gap
	}
	checkRule(t, rule)
	c.checkPercentages(t, rule)
	t.allow("instead")
	return rule
}

func checkRule(t *table, rule *Rule) {
	if rule.Pay != PerRound {
		t.require("per")
	} else if rule.Per != nil {
		if per := rule.Per.String(); per != "1 round" && per != "round" {
			t.fault("per", "pay = \"round\" pays at every round's end: remove per, or use pay = \"period\"")
			t.inForm("per", "a rule that pays each round takes no time: leave this empty, or pay it after an unbroken time")
		}
		rule.Per = nil
	}
	if rule.From != "" && rule.From == rule.Pool {
		t.fault("from", "a pool cannot pay for itself: name another")
	}
	if len(rule.OnlyHeals) > 0 && rule.Pay == Smooth {
		t.fault("only_heals", "a smooth rule cannot heal one kind at a rate of its own, since the carry has no kind: use pay = \"period\"")
		t.inForm("pay", "this rule heals only some kinds of damage, and so cannot pay bit by bit")
	}
	if t.has("limit_when") {
		t.require("daily_limit")
	}
}

// Heals reports whether the rule may heal damage of a kind, or WeaknessKind.
func (r *Rule) Heals(kind string) bool {
	return !slices.Contains(r.CannotHeal, kind) && (len(r.OnlyHeals) == 0 || slices.Contains(r.OnlyHeals, kind))
}

// HealsDifferently reports whether any rule tells damage of a kind from ordinary damage.
func (r *Ruleset) HealsDifferently(kind string) bool {
	return slices.ContainsFunc(r.Recovery, func(rule *Rule) bool { return rule.Heals(kind) != rule.Heals("") })
}

func (r *Rule) RollsDice() bool { return r.rolls }

func (r *Rule) Formulas() []*formula.Formula {
	return lists.NonZero(r.When, r.Amount, r.Per.formula(), r.DailyLimit, r.LimitWhen, r.Ceiling)
}

// StepCost is roughly how many ordinary moments one moment of an activity takes to work out.
func (r *Ruleset) StepCost(activity Activity) int {
	running := lists.Filter(r.Recovery, func(rule *Rule) bool { return slices.Contains(rule.Runs, activity) })
	return StepCost(len(running), len(r.Recovery)+len(r.Rests)+len(r.Drains)+len(r.Triggers))
}

// StepCost grows steeply with the rules that run together, whose exact fractions lengthen as they are summed.
func StepCost(running, all int) int {
	return 1 + all/40 + running*running/100 + running*running*running/5000
}
