package site

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/chart"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// mostChartedPools keeps a change to every spell slot from filling a page.
const mostChartedPools = 6

// tense is the words for the two sides of a change.
type tense struct{ Before, After, Added, Removed string }

var (
	happened     = tense{"before", "after", "added", "removed"}
	onlyProposed = tense{"without it", "as proposed", "would add", "would remove"}
)

func made(differences []ruletext.Difference) *change {
	return &change{Differences: differences, tense: happened}
}

// change is how one set of rules plays differently from another.
type change struct {
	// From names the earlier rules.
	From        string
	Differences []ruletext.Difference
	tense
	// Character is who the charts are of. Uncharted is why some could not be drawn.
	Character, Uncharted string
	Charts               []*poolChart
	// Dice is true if the charts rest on one fall of the dice.
	Dice bool
}

// poolChart is a pool's way to full before and after, in the activities that share those two curves.
type poolChart struct {
	chart.Panel
	// Start reads "30 of 60". Before and After are the times to full.
	Start, Before, After string
	doing                []string
	results              [2]*compare.Result
}

func newChange(ctx context.Context, from, to *ruleset.Book) (*change, error) {
	c := &change{From: from.Name, Differences: ruletext.Differences(from, to, ruletext.GM), tense: happened}
	if len(c.Differences) > 0 {
		// Rules that no made-up character can play are still worth publishing.
		if err := c.draw(ctx, from, to); err != nil {
			c.Uncharted = usererror.Plain(err)
		}
	}
	return c, forecast.Cancelled(ctx)
}

// lines gives nothing for a nil change.
func (c *change) lines() []string {
	if c == nil {
		return nil
	}
	return lists.Map(c.Differences, ruletext.Difference.Sentence)
}

func (c *change) draw(ctx context.Context, from, to *ruleset.Book) error {
	before, err := ruletext.NewSampleCharacter(from, to)
	if err != nil {
		return err
	}
	after, err := ruletext.NewSampleCharacter(to, to)
	if err != nil {
		return err
	}
	c.Character = phrase.Join(lists.Union(after.Traits, before.Traits), "and")
	c.Dice = from.RecoversByDice() || to.RecoversByDice()
	charted := 0
	for _, pool := range to.Pools {
		if before.Drained[pool.ID] == nil || after.Drained[pool.ID] == nil {
			continue
		}
		charts, err := chartsOf(ctx, pool, before, after)
		if err != nil {
			return err
		}
		if len(charts) > 0 {
			charted++
		}
		if charted > mostChartedPools {
			c.Uncharted = "more pools recover differently than are shown"
			break
		}
		c.Charts = append(c.Charts, charts...)
	}
	return nil
}

func chartsOf(ctx context.Context, pool *ruleset.Pool, before, after ruletext.SampleCharacter) (charts []*poolChart, err error) {
	for _, activity := range []ruleset.Activity{ruleset.Sleep, ruleset.Rest, ruleset.Meditate, ruleset.Active} {
		row, err := compare.Pool(ctx, pool.ID, activity, before.Drained[pool.ID], after.Drained[pool.ID])
		if err != nil {
			return nil, err
		}
		if len(row.Results) == 0 || slices.Contains(row.Results, nil) || alike(row.Results[0], row.Results[1]) {
			continue
		}
		old, now := row.Results[0], row.Results[1]
		i := slices.IndexFunc(charts, func(other *poolChart) bool {
			return alike(other.results[0], old) && alike(other.results[1], now)
		})
		if i < 0 {
			i, charts = len(charts), append(charts, newPoolChart(pool, old, now))
		}
		charts[i].doing = append(charts[i].doing, activity.Doing())
		charts[i].Title = phrase.Capital(pool.Label) + ", " + phrase.Join(charts[i].doing, "or")
	}
	return charts, nil
}

func newPoolChart(pool *ruleset.Pool, old, now *compare.Result) *poolChart {
	start := fmt.Sprintf("%d of %d", now.Current, now.Max)
	if old.Current != now.Current || old.Max != now.Max {
		start += fmt.Sprintf(" (before, %d of %d)", old.Current, old.Max)
	}
	return &poolChart{
		Start: start, Before: old.Full.String(), After: now.Full.String(), results: [2]*compare.Result{old, now},
		Panel: chart.Panel{
			X: chart.Axis{Label: "time", Time: true}, Y: chart.Axis{Label: pool.Label},
			Series: []chart.Series{chart.CurveSeries(1, old.Curve), chart.CurveSeries(0, now.Curve)},
		},
	}
}

// alike allows for two curves that were looked at at different moments.
func alike(a, b *compare.Result) bool {
	return a.Full.String() == b.Full.String() && liesOn(a.Curve, b.Curve) && liesOn(b.Curve, a.Curve)
}

// liesOn is true if each point of a curve is between the other's points just before and just after it.
func liesOn(curve, other forecast.Curve) bool {
	for _, point := range curve {
		from := sort.Search(len(other), func(i int) bool { return other[i].At >= point.At })
		to := sort.Search(len(other), func(i int) bool { return other[i].At > point.At })
		around := other[max(from-1, 0):min(to+1, len(other))]
		if !slices.ContainsFunc(around, func(p forecast.Point) bool { return p.Current <= point.Current }) ||
			!slices.ContainsFunc(around, func(p forecast.Point) bool { return p.Current >= point.Current }) {
			return false
		}
	}
	return true
}
