package ruleset

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
)

func (c *compiler) readThreshold(t *table) *Threshold {
	t.require("pool", "past", "penalty")
	return &Threshold{t.key, oneOf(t, "pool", IDs(c.Pools)), c.formula(t, "when", ofCharacter), readBands(t), readScope(t), t.note()}
}

func readBands(t *table) []Band {
	shares, penalties := t.words("past"), t.words("penalty")
	if len(shares) != len(penalties) {
		t.fault("penalty", "there are %d penalties for %d shares: give one for each", len(penalties), len(shares))
		return nil
	}
	steps := make([]Band, len(shares))
	for i := range steps {
		var err error
		if steps[i].Penalty, err = exact.ParseWhole("a penalty", strings.TrimPrefix(penalties[i], "-"), 0, limits.Amount); err != nil {
			t.fault("penalty", "%v", err)
		}
		steps[i].Past, err = exact.Parse(shares[i])
		switch share := steps[i].Past; {
		case err != nil:
			t.fault("past", "%v", err)
		case share.Sign() < 0 || share.Cmp(exact.Int(1)) > 0 || (i > 0 && share.Cmp(steps[i-1].Past) <= 0):
			t.fault("past", "these must be rising shares of the pool: write them like [\"1/4\", \"1/2\", \"3/4\"]")
		}
	}
	return steps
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
		When:       c.formula(t, "when", ofPool, NameBleeding),
		DailyLimit: c.formula(t, "daily_limit", ofPool),
		LimitWhen:  c.formula(t, "limit_when", ofPool, NameBleeding),
		From:       oneOf(t, "from", IDs(c.Pools)),
		CannotHeal: someOf(t, "cannot_heal", kinds),
		OnlyHeals:  someOf(t, "only_heals", kinds),
		Ceiling:    c.formula(t, "ceiling", asShare),
		Note:       t.note(),
	}
	switch all := strings.EqualFold(t.text("amount"), "all"); {
	case all && rule.Pay == Smooth:
		t.fault("amount", "\"all\" cannot accrue smoothly: write \"max\", or pay = \"period\"")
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
		}
		rule.Per = nil
	}
	if rule.From != "" && rule.From == rule.Pool {
		t.fault("from", "a pool cannot pay for itself: name another")
	}
	if len(rule.OnlyHeals) > 0 && rule.Pay == Smooth {
		t.fault("only_heals", "a smooth rule cannot heal one kind at a rate of its own, since the carry has no kind: use pay = \"period\"")
	}
	if t.has("limit_when") {
		t.require("daily_limit")
	}
}
