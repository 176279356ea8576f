package ruleset

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Threshold is the penalties for running a pool down.
type Threshold struct {
	ID   string
	Pool string
	When *formula.Formula
	// Steps rise.
	Steps     []Band
	AppliesTo Scope
	Note
}

// Band is the penalty, as a positive number, once more than a share of a pool is gone.
type Band struct {
	Past    exact.Number
	Penalty int64
	// All makes it apply once the whole pool is gone.
	All bool
}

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
		if steps[i].All = shares[i] == "all"; steps[i].All {
			shares[i] = "1"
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
