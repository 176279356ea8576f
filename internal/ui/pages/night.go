package pages

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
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
	// Standing is the standing watch in words, or "".
	Standing string
	// Rota is for --watch, and "" if there are no watches, tonight or standing.
	Rota                   string
	Ambush, Latest, Stride gametime.Duration
	// Middle is where the ambush is until the GM moves it.
	Middle   gametime.Duration
	AmbushAt gametime.Clock
	// Outcome is the dry run's; the night can be played unless it was refused.
	Outcome commandResult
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
	// A browser opens the dialog with its last plan, which counts only where there is no standing watch.
	editing := v.Form.Has("more")
	if v.Form.Has("watches") && v.FormValue("standing") == p.Standing && (editing || p.Standing == "") {
		p.readWatches(v, state)
	} else {
		night, _ := lengthOf(p.Length, state)
		p.drawStandingWatch(state, cmp.Or(night, usual))
	}
	// A length that is half typed must leave these where they were.
	p.Ambush, p.Middle, p.Latest = secondsOf(v.FormValue("ambush")), secondsOf(v.FormValue("middle")), secondsOf(v.FormValue("latest"))
	if err = p.layOut(state); err != nil {
		p.Outcome = refusedResult(err)
		return p, nil
	}
	words := []string{p.Night.Short(), "--dry-run"}
	if p.Rota != "" {
		words = append(words, "--watch="+p.Rota)
	}
	line, reply, err := v.Play(Command{Line: "camp"}, words)
	if err != nil && RefusalOf(err).Code == usererror.NeedsAnyway {
		p.Danger = refusedResult(err).HTML
		line, reply, err = v.Play(Command{Line: "camp"}, append(words, "--anyway"))
	}
	if night, played := reply.(dispatch.Changed); played {
		// The plan is about the party, and who loses out matters most.
		p.Notes, night.Notes = night.Notes, nil
		night.Changes = slices.DeleteFunc(night.Changes, func(c view.Change) bool { return !slices.Contains(engine.IDs(p.Party), c.ID) })
		reply = night
	}
	p.Outcome = v.resultOf(line, reply, err)
	return p, nil
}

func (p *planner) readWatches(v *Request, state *engine.State) {
	had, _ := strconv.Atoi(v.FormValue("watches"))
	more, _ := strconv.Atoi(v.FormValue("more"))
	able := slices.DeleteFunc(slices.Clone(p.Party), func(c *engine.Character) bool { return c.State != engine.OK })
	count := min(max(had+more, 0), limits.Watches)
	for i := range count {
		watch := plannedWatch{Typed: strings.TrimSpace(v.FormValue(fmt.Sprint("length-", i))), Begins: p.Begins, Width: 100 / count}
		for _, c := range able {
			if slices.Contains(v.Form[fmt.Sprint("sentry-", i)], string(c.ID)) || i >= had && c == p.leastOnWatch(able) {
				watch.Sentries = append(watch.Sentries, c.ID)
			}
		}
		p.Watches = append(p.Watches, watch)
	}
	// The latest watches make room for an added one, or take up the time of one that has gone.
	for i := count - 1; more != 0 && i >= 0; i-- {
		if _, _, err := p.timed(state); err != nil {
			p.Watches[i].Typed = ""
		}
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

// drawStandingWatch shows a rota as it was given or, if that does not suit the night or who is up, as it would be kept.
func (p *planner) drawStandingWatch(state *engine.State, night gametime.Duration) {
	watches := state.Rota
	kept, passed := state.StandingWatches(night, func(*engine.Character) bool { return true })
	if _, err := engine.Rota(night, watches); err != nil || len(passed) > 0 {
		watches = kept
	}
	for _, standing := range untilDawn(watches) {
		watch := plannedWatch{Watch: engine.Watch{Sentries: standing.Sentries}}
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
	if p.Rota = command.WatchRefs(untilDawn(asked)); p.Standing != "" {
		p.Rota = cmp.Or(p.Rota, ruleset.None)
	}
	return nil
}

// timed gives the watches with the lengths that are typed, and with those that they come to.
func (p *planner) timed(state *engine.State) (asked, rota []engine.Watch, err error) {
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

// secondsOf gives 0 for a field that the form has not sent yet.
func secondsOf(field string) gametime.Duration {
	seconds, _ := strconv.ParseUint(field, 10, 32)
	return gametime.Duration(seconds)
}
