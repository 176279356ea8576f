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
	// Courses has one for each character who has something to recover.
	Courses []Timeline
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

// mostTracks keeps a caster with nine levels of slots from filling the picture.
const mostTracks = 2

// WayBack looks as far ahead as the slowest thing that does come back.
func WayBack(ctx context.Context, state *engine.State, who []*engine.Character) (back Recovery, err error) {
	ways := []Outlook{
		{Way: OnJourney, Label: "marching on", Routine: forDays(ruleset.Active)},
		{Way: Resting, Label: "staying put", Routine: forDays(ruleset.Rest)},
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
		course := Timeline{Name: c.Name}
		track := func(label string, curveOf func(Routine) (Curve, error)) {
			next := Track{Label: label}
			for _, way := range ways {
				curve, failed := curveOf(way.Routine)
				next.Curves = append(next.Curves, curve)
				err = cmp.Or(err, failed)
			}
			course.Tracks = append(course.Tracks, next)
		}
		for _, pool := range c.Pools {
			if pool.Taken() > 0 && len(course.Tracks) < mostTracks {
				label := state.Book.Pool(pool.Name).Label
				track(label, func(r Routine) (Curve, error) { return CurveOf(ctx, state, c, pool.Name, r, horizon) })
			}
		}
		for _, penalty := range penaltyTracks(state.Book, c, answer.Characters[i].Outlooks[0].Penalties) {
			track(penalty.label, func(r Routine) (Curve, error) { return penaltyCurve(ctx, state, c, penalty.scope, r, horizon) })
		}
		if len(course.Tracks) > 0 && c.State.Alive() {
			back.Courses = append(back.Courses, course)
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
