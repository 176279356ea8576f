package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const (
	mostWatches = 8
	ambushStep  = 15 * gametime.Minute
	// firstGuess is the length that the planner opens with under rules that have no night.
	firstGuess = 8 * gametime.Hour
	// evening is so near to dusk that a party which camps means to sleep now.
	evening = 2 * gametime.Hour
)

// NightForm is a plan as the GM has typed it.
type NightForm struct {
	WatchOnly bool
	Length    string
	// Watches is nil if the form has not been drawn before. More is how many to add or, if negative, to take off.
	Watches []WatchForm
	More    int
	// Editing is false as the form opens. Standing is the standing watch that it was last drawn with.
	Editing                bool
	Standing               string
	Ambush, Middle, Latest gametime.Duration
}

type WatchForm struct {
	Length string
	// Sentries are ids.
	Sentries []string
}

// NightPlan is a night being planned. It is drawn again from its own form at every change.
type NightPlan struct {
	// WatchOnly is true when the night is only a picture of the standing watch that is being set.
	WatchOnly bool
	// Length is as it is typed.
	Length  string
	Night   gametime.Duration
	Party   []Member
	Watches []PlannedWatch
	Begins  gametime.Clock
	Ends    gametime.Clock
	// Standing is the standing watch in words, or "".
	Standing string
	// Rota is for --watch, and "" if there are no watches, tonight or standing.
	Rota                   string
	Ambush, Latest, Stride gametime.Duration
	// Middle is where the ambush is until the GM moves it.
	Middle   gametime.Duration
	AmbushAt gametime.Clock
	// Dusk is when the night begins, as HH:MM, if that is still some way off. Left is what an ambush left of the last night.
	Dusk string
	Left gametime.Duration
}

type PlannedWatch struct {
	Sentries []engine.ID
	Length   gametime.Duration
	// Typed is its length as given, or "" for an even share.
	Typed  string
	Begins gametime.Clock
	// Width is in hundredths of the timeline.
	Width int
}

func (w PlannedWatch) Has(id engine.ID) bool { return slices.Contains(w.Sentries, id) }

func (p NightPlan) Roomy() bool { return len(p.Watches) < mostWatches }

// NightPlan gives a plan even with an error, so that a form whose lengths are wrong can be shown as it was typed.
func (t Table) NightPlan(form NightForm) (NightPlan, error) {
	state := t.state
	usual := cmp.Or(state.NightLength(), firstGuess)
	p := NightPlan{
		WatchOnly: form.WatchOnly, Length: cmp.Or(form.Length, usual.Short()), Party: each(state.Present(), memberOf),
		Begins: state.Clock, Ends: state.Clock, AmbushAt: state.Clock, Stride: ambushStep,
		// A length that is half typed must leave these where they were.
		Ambush: form.Ambush, Middle: form.Middle, Latest: form.Latest,
	}
	if night := state.Book.Night; p.WatchOnly && night != nil {
		p.Begins = state.Clock.After(state.Clock.Until(night.From))
	}
	if broken := state.Interrupted(); broken != nil && broken.Journey == nil && !p.WatchOnly {
		p.Left = broken.Left()
	} else if toDusk, night := state.Daylight(); !night && state.NightLength() > 0 && toDusk > evening && !p.WatchOnly {
		p.Dusk = state.Clock.After(toDusk).HourAndMinute()
	}
	p.Standing = rotaInWords(state)
	// A browser opens the dialog with its last plan, which counts only where there is no standing watch.
	if form.Watches != nil && form.Standing == p.Standing && (form.Editing || p.Standing == "") {
		p.readWatches(form, state)
	} else {
		night, _ := lengthOf(p.Length, state)
		p.drawStandingWatch(state, cmp.Or(night, usual))
	}
	err := p.layOut(state)
	return p, err
}

func (p *NightPlan) readWatches(form NightForm, state *engine.State) {
	able := slices.DeleteFunc(state.Present(), func(c *engine.Character) bool { return c.State != engine.OK })
	count := min(max(len(form.Watches)+form.More, 0), limits.Watches)
	for i := range count {
		watch := PlannedWatch{Begins: p.Begins, Width: 100 / count}
		if i < len(form.Watches) {
			watch.Typed = strings.TrimSpace(form.Watches[i].Length)
			unticked := func(id engine.ID) bool { return !slices.Contains(form.Watches[i].Sentries, string(id)) }
			watch.Sentries = slices.DeleteFunc(engine.IDs(able), unticked)
		} else if len(able) > 0 {
			watch.Sentries = []engine.ID{p.leastOnWatch(able).ID}
		}
		p.Watches = append(p.Watches, watch)
	}
	// The latest watches make room for an added one, or take up the time of one that has gone.
	for i := count - 1; form.More != 0 && i >= 0; i-- {
		if _, _, err := p.timed(state); err != nil {
			p.Watches[i].Typed = ""
		}
	}
}

func (p *NightPlan) leastOnWatch(able []*engine.Character) *engine.Character {
	turns := map[engine.ID]int{}
	for _, watch := range p.Watches {
		for _, sentry := range watch.Sentries {
			turns[sentry]++
		}
	}
	return slices.MinFunc(able, func(a, b *engine.Character) int { return turns[a.ID] - turns[b.ID] })
}

// drawStandingWatch shows a rota as it was given or, if that does not suit the night or who is up, as it would be kept.
func (p *NightPlan) drawStandingWatch(state *engine.State, night gametime.Duration) {
	watches := state.Rota
	kept, passed := state.StandingWatches(night, func(*engine.Character) bool { return true })
	if _, err := engine.Rota(night, watches); err != nil || len(passed) > 0 {
		watches = kept
	}
	for _, standing := range untilDawn(watches) {
		watch := PlannedWatch{Sentries: standing.Sentries}
		if standing.Length > 0 {
			watch.Typed = standing.Length.Short()
		}
		p.Watches = append(p.Watches, watch)
	}
}

// untilDawn takes the length off the last of watches that all have one, so that they suit a longer or shorter night too.
func untilDawn(watches []engine.Watch) []engine.Watch {
	watches = slices.Clone(watches)
	if len(watches) > 0 && !slices.ContainsFunc(watches, func(watch engine.Watch) bool { return watch.Length == 0 }) {
		watches[len(watches)-1].Length = 0
	}
	return watches
}

// lengthOf takes a bare number for hours.
func lengthOf(typed string, state *engine.State) (gametime.Duration, error) {
	if _, err := exact.Parse(typed); err == nil {
		typed += "h"
	}
	return gametime.Parse(typed, state.Book.RoundLength)
}

// layOut puts the watches and the ambush on the clock.
func (p *NightPlan) layOut(state *engine.State) error {
	night, err := lengthOf(p.Length, state)
	if err != nil {
		return err
	}
	p.Night = night
	p.Ends, p.Latest = p.Begins.After(night), max(night-1, 0)/ambushStep*ambushStep
	moved := p.Ambush != p.Middle && p.Ambush <= p.Latest
	if p.Middle = night / 2 / ambushStep * ambushStep; !moved {
		p.Ambush = p.Middle
	}
	p.AmbushAt = p.Begins.After(p.Ambush)
	asked, rota, err := p.timed(state)
	clock := p.Begins
	if err != nil {
		// Lengths that do not add up still say when each watch would begin.
		for i, watch := range asked {
			p.Watches[i].Begins, clock = clock, clock.After(watch.Length)
		}
		return err
	}
	for i := range p.Watches {
		watch := &p.Watches[i]
		watch.Length, watch.Begins, watch.Width = rota[i].Length, clock, max(int(100*rota[i].Length/night), 100/mostWatches)
		clock = clock.After(watch.Length)
	}
	// A standing watch that lengthens the night does so only while it keeps all of its lengths.
	if len(asked) == 0 || night <= engine.NightLength(state.Book) {
		rota = untilDawn(asked)
	}
	if p.Rota = engine.WatchRefs(rota); p.Standing != "" {
		p.Rota = cmp.Or(p.Rota, ruleset.None)
	}
	return nil
}

// timed gives the watches with the lengths that are typed, and with those that they come to.
func (p *NightPlan) timed(state *engine.State) (asked, rota []engine.Watch, err error) {
	night, err := lengthOf(p.Length, state)
	if err != nil {
		return nil, nil, err
	}
	asked = make([]engine.Watch, len(p.Watches))
	for i, watch := range p.Watches {
		if asked[i].Sentries = watch.Sentries; watch.Typed != "" {
			if asked[i].Length, err = lengthOf(watch.Typed, state); err != nil {
				return nil, nil, err
			}
		}
	}
	rota, err = engine.Rota(night, asked)
	return asked, rota, err
}
