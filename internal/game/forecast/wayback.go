package forecast

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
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
	read   reader
}

const (
	// mostTracks keeps a caster with nine levels of slots from filling the picture.
	mostTracks    = 2
	mostTimelines = 16
)

// WayBack looks as far ahead as the slowest thing that does come back.
func WayBack(ctx context.Context, state *engine.State, who []*engine.Character) (back Recovery, err error) {
	defer usererror.Catch(&err)
	ways := []Outlook{
		{Way: OnJourney, Label: "marching on", Routine: Routine{Activity: ruleset.Active, Nights: true}},
		{Way: Resting, Label: "staying put", Routine: Routine{Activity: ruleset.Rest, Nights: true}},
	}
	answer := foresee(ctx, state, who, ways, nil)
	back.Fit = answer.Fit
	// An injury that leaves something for good never lifts, but it does settle.
	waits := lists.Map(back.Fit, func(fit Fit) When { return fit.When })
	for _, prognosis := range answer.Characters {
		for _, row := range prognosis.Rows() {
			waits = append(waits, row.Waits...)
		}
	}
	horizon := max(Horizon(waits), gametime.Day)
	for i, c := range who {
		tracks := tracksOf(state.Book, c, answer.Characters[i].Outlooks[0])
		if len(tracks) == 0 || !c.State.Alive() || len(back.Timelines) == mostTimelines {
			continue
		}
		for j := range tracks {
			for _, way := range ways {
				tracks[j].Curves = append(tracks[j].Curves, follow(ctx, state, c, way.Routine, horizon, tracks[j].read))
			}
		}
		back.Timelines = append(back.Timelines, Timeline{c.Name, tracks})
	}
	return back, nil
}

// tracksOf keeps the penalties on actions and on casting apart, since no roll takes their sum.
func tracksOf(book *ruleset.Book, c *engine.Character, outlook Outlook) (tracks []Track) {
	for _, pool := range outlook.Pools {
		if !pool.Full.Now() && len(tracks) < mostTracks {
			tracks = append(tracks, Track{Label: pool.Label, read: poolReader(pool.Pool)})
		}
	}
	penalties := lists.Map(outlook.Penalties, func(p PenaltyOutlook) engine.Penalty { return p.Penalty })
	add := func(label string, now int64, scope ruleset.Scope) {
		read := func(t *engine.Trial) (int64, bool) {
			return engine.Standing{Penalties: t.Penalties()}.PenaltyOn(scope), true
		}
		if now != 0 {
			tracks = append(tracks, Track{Label: label, read: read})
		}
	}
	if figures := engine.FiguresOf(book, c, penalties); figures.Actions != 0 && !figures.Split {
		add("penalty", figures.Actions, ruleset.Actions)
	} else {
		add("penalty on actions", figures.Actions, ruleset.Actions)
		add("penalty on casting", figures.Casting, ruleset.Casting)
	}
	return tracks
}
