package forecast

import (
	"cmp"
	"context"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Recovery is the way back to health, on the road and at rest.
type Recovery struct {
	Fit []Fit
	// Timelines has one for each character who has something to recover, up to mostTimelines. Fit is for them all.
	Timelines []Timeline
}

// Timeline is one character's pools and penalty over the coming days.
type Timeline struct {
	Name   string
	Tracks []Track
}

// Track is a pool, or a penalty, with a curve for each of the recovery's ways.
type Track struct {
	Label  string
	Curves []Curve
}

const (
	// mostTracks keeps a caster with nine levels of slots from filling the picture.
	mostTracks    = 2
	mostTimelines = 16
)

// WayBack looks as far ahead as the slowest thing that does come back.
func WayBack(ctx context.Context, state *engine.State, who []*engine.Character) (back Recovery, err error) {
	ways := []Outlook{
		{Way: OnJourney, Label: "marching on", Routine: Routine{Activity: ruleset.Active, Nights: true}},
		{Way: Resting, Label: "staying put", Routine: Routine{Activity: ruleset.Rest, Nights: true}},
	}
	answer, err := foresee(ctx, state, who, ways, nil)
	if err != nil {
		return back, err
	}
	back.Fit = answer.Fit
	var waits []When
	for _, prognosis := range answer.Characters {
		for _, row := range prognosis.Rows() {
			waits = append(waits, row.Waits...)
		}
	}
	// An injury that leaves something for good never lifts, but it does settle.
	for _, fit := range back.Fit {
		waits = append(waits, fit.When)
	}
	horizon := max(Horizon(waits), gametime.Day)
	for i, c := range who {
		if len(back.Timelines) == mostTimelines {
			break
		}
		timeline := Timeline{Name: c.Name}
		track := func(label string, curveOf func(Routine) (Curve, error)) {
			next := Track{Label: label}
			for _, way := range ways {
				curve, failed := curveOf(way.Routine)
				next.Curves = append(next.Curves, curve)
				err = cmp.Or(err, failed)
			}
			timeline.Tracks = append(timeline.Tracks, next)
		}
		for _, pool := range c.Pools {
			if pool.Taken() > 0 && len(timeline.Tracks) < mostTracks {
				label := state.Book.Pool(pool.Name).Label
				track(label, func(r Routine) (Curve, error) { return CurveOf(ctx, state, c, pool.Name, r, horizon) })
			}
		}
		for _, penalty := range penaltyTracks(state.Book, c, answer.Characters[i].Outlooks[0].Penalties) {
			track(penalty.label, func(r Routine) (Curve, error) { return penaltyCurve(ctx, state, c, penalty.scope, r, horizon) })
		}
		if len(timeline.Tracks) > 0 && c.State.Alive() {
			back.Timelines = append(back.Timelines, timeline)
		}
	}
	return back, err
}

type penaltyTrack struct {
	label string
	scope ruleset.Scope
}

// penaltyTracks keeps the penalties on actions and on casting apart, since no roll takes their sum.
func penaltyTracks(book *ruleset.Book, c *engine.Character, outlooks []PenaltyOutlook) (tracks []penaltyTrack) {
	penalties := make([]engine.Penalty, len(outlooks))
	for i, outlook := range outlooks {
		penalties[i] = outlook.Penalty
	}
	figures := engine.FiguresOf(book, c, penalties)
	if figures.Actions != 0 && !figures.Split {
		return []penaltyTrack{{"penalty", ruleset.Actions}}
	}
	if figures.Actions != 0 {
		tracks = append(tracks, penaltyTrack{"penalty on actions", ruleset.Actions})
	}
	if figures.Casting != 0 {
		tracks = append(tracks, penaltyTrack{"penalty on casting", ruleset.Casting})
	}
	return tracks
}
