package pages

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/exact"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/view"
)

const (
	mostWatches = 8
	ambushStep  = 15 * gametime.Minute
	// firstGuess is the length that the planner opens with under rules that have no night.
	firstGuess = 8 * gametime.Hour
)

func init() {
	addRoute(route{pattern: "GET /table/night", template: "sheet-night", show: showNight})
}

// planner is a night being planned. It is drawn again from its own form at every change.
type planner struct {
	// WatchOnly is true when the night is only a picture of the standing watch that is being set.
	WatchOnly bool
	// Length is as it is typed.
	Length  string
	Night   gametime.Duration
	Party   []*engine.Character
	Watches []plannedWatch
	Begins  gametime.Clock
	Ends    gametime.Clock
	// Standing is the rota that a night with no watches of its own keeps, or "".
	Standing string
	// Rota is for --watch, and "" if everybody sleeps.
	Rota                   string
	Ambush, Latest, Stride gametime.Duration
	// Middle is where the ambush is until the GM moves it.
	Middle   gametime.Duration
	AmbushAt gametime.Clock
	// Outcome is the dry run's; the night can be played unless it was refused.
	Outcome outcome
	Notes   []string
	// Danger warns of those who bleed or are dying. The Outcome is then that of going on anyway.
	Danger template.HTML
}

type plannedWatch struct {
	engine.Watch
	// Typed is its length as given, or "" for an even share.
	Typed  string
	Begins gametime.Clock
	// Width is in hundredths of the timeline.
	Width int
}

func (w plannedWatch) Has(id engine.ID) bool { return slices.Contains(w.Sentries, id) }

func (p planner) Playable() bool { return p.Outcome.Kind != "refused" }
func (p planner) Roomy() bool    { return len(p.Watches) < mostWatches }

func showNight(v *Request) (any, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	usual := cmp.Or(engine.NightLength(state.Book), firstGuess)
	p := planner{
		WatchOnly: v.FormValue("only") == "watch", Length: cmp.Or(v.FormValue("length"), usual.Short()), Party: state.Present(),
		Begins: state.Clock, Ends: state.Clock, AmbushAt: state.Clock, Stride: ambushStep,
	}
	if night := state.Book.Night; p.WatchOnly && night != nil {
		p.Begins = state.Clock.After(state.Clock.Until(night.From))
	}
	p.Standing = view.RotaInWords(state)
	// A browser remembers its last plan, which a newer standing watch replaces.
	if v.Form.Has("watches") && v.FormValue("standing") == p.Standing {
		p.readWatches(v)
	} else {
		p.drawStandingWatch(state, usual)
	}
	// A length that is half typed must leave these where they were.
	p.Ambush, p.Middle, p.Latest = secondsOf(v.FormValue("ambush")), secondsOf(v.FormValue("middle")), secondsOf(v.FormValue("latest"))
	if err = p.layOut(state); err != nil {
		p.Outcome = refusedOutcome(err)
		return p, nil
	}
	words := []string{p.Night.Short(), "--dry-run"}
	if p.Rota != "" {
		words = append(words, "--watch="+p.Rota)
	}
	line, reply, err := v.Play(Command{Line: "camp"}, words)
	if err != nil && RefusalOf(err).Code == refusal.NeedsAnyway {
		p.Danger = refusedOutcome(err).HTML
		line, reply, err = v.Play(Command{Line: "camp"}, append(words, "--anyway"))
	}
	if night, played := reply.(console.Changed); played {
		// The plan is about the party, and who loses out matters most.
		p.Notes, night.Notes = night.Notes, nil
		night.Changes = slices.DeleteFunc(night.Changes, func(c view.Change) bool { return !slices.Contains(engine.IDs(p.Party), c.ID) })
		reply = night
	}
	p.Outcome = v.outcomeOf(line, reply, err)
	return p, nil
}

func (p *planner) readWatches(v *Request) {
	had, _ := strconv.Atoi(v.FormValue("watches"))
	more, _ := strconv.Atoi(v.FormValue("more"))
	able := slices.DeleteFunc(slices.Clone(p.Party), func(c *engine.Character) bool { return c.State != engine.OK })
	count := min(max(had+more, 0), mostWatches)
	for i := range count {
		watch := plannedWatch{Typed: strings.TrimSpace(v.FormValue(fmt.Sprint("length-", i))), Begins: p.Begins, Width: 100 / count}
		for _, c := range able {
			if slices.Contains(v.Form[fmt.Sprint("sentry-", i)], string(c.ID)) || i >= had && c == p.leastOnWatch(able) {
				watch.Sentries = append(watch.Sentries, c.ID)
			}
		}
		p.Watches = append(p.Watches, watch)
	}
}

func (p *planner) leastOnWatch(able []*engine.Character) *engine.Character {
	turns := map[engine.ID]int{}
	for _, watch := range p.Watches {
		for _, sentry := range watch.Sentries {
			turns[sentry]++
		}
	}
	return slices.MinFunc(able, func(a, b *engine.Character) int { return turns[a.ID] - turns[b.ID] })
}

// drawStandingWatch leaves a rota that needs fitting, to the night or to who is up, to the engine.
func (p *planner) drawStandingWatch(state *engine.State, night gametime.Duration) {
	_, passed := state.StandingWatches(night, func(*engine.Character) bool { return true })
	if _, err := engine.Rota(night, state.Rota); err != nil || len(passed) > 0 || len(state.Rota) > mostWatches {
		return
	}
	for _, standing := range state.Rota {
		watch := plannedWatch{Watch: engine.Watch{Sentries: standing.Sentries}}
		if standing.Length > 0 {
			watch.Typed = standing.Length.Short()
		}
		p.Watches = append(p.Watches, watch)
	}
}

// lengthOf takes a bare number for hours.
func lengthOf(typed string, state *engine.State) (gametime.Duration, error) {
	if _, err := exact.Parse(typed); err == nil {
		typed += "h"
	}
	return gametime.Parse(typed, state.Book.RoundLength)
}

// layOut puts the watches and the ambush on the clock.
func (p *planner) layOut(state *engine.State) error {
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
	asked := make([]engine.Watch, len(p.Watches))
	for i, watch := range p.Watches {
		if asked[i] = watch.Watch; watch.Typed != "" {
			if asked[i].Length, err = lengthOf(watch.Typed, state); err != nil {
				return err
			}
		}
	}
	rota, err := engine.Rota(night, asked)
	if err != nil {
		return err
	}
	clock := p.Begins
	for i := range p.Watches {
		watch := &p.Watches[i]
		watch.Length, watch.Begins, watch.Width = rota[i].Length, clock, max(int(100*rota[i].Length/night), 100/mostWatches)
		clock = clock.After(watch.Length)
	}
	if i := slices.IndexFunc(asked, func(watch engine.Watch) bool { return len(watch.Sentries) == 0 }); i >= 0 {
		return refusal.New(refusal.Invalid, "watch %d has no sentry: choose one, or take a watch away", i+1)
	}
	p.Rota = command.WatchList(state, asked)
	return nil
}

// secondsOf gives 0 for a field that the form has not sent yet.
func secondsOf(field string) gametime.Duration {
	seconds, _ := strconv.ParseUint(field, 10, 32)
	return gametime.Duration(seconds)
}
