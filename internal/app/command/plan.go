package command

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/planner"
)

// NightRequest reads a plan line.
func (l Line) NightRequest(state *engine.State) (asked planner.NightRequest, err error) {
	b := &binder{Line: l, state: state, cast: NewCast(state.Party())}
	asked = planner.NightRequest{Target: planner.FullTarget(state.Present()), Anyway: l.Has("anyway")}
	if l.Has("target") {
		asked.Target, b.err = ParseTarget(l.Value("target"), state)
	}
	if l.Has("within") {
		if asked.Within = b.duration(l.Value("within")); asked.Within == 0 {
			b.fail(usererror.New(usererror.Invalid, "a night needs some length: try --within 8h"))
		}
	}
	if l.Has("spare") {
		asked.Spare = b.whoOf([]string{l.Value("spare")})
	}
	return asked, b.err
}

// WritePlan gives a plan the camp command that plays it, and its watches as the command rota takes them.
func WritePlan(plan *planner.Plan, state *engine.State, anyway bool) {
	if len(plan.Turns) == 0 {
		return
	}
	// camp splits the night evenly by itself.
	watches := slices.Clone(plan.Turns)
	for i := range watches {
		watches[i].Length = 0
	}
	plan.Rota = engine.WatchList(state, watches)
	list := phrase.Typed(plan.Rota)
	// A standing watch makes the night longer than the ruleset's only if it has its lengths.
	if plan.Length > engine.NightLength(state.Book) {
		plan.Rota = engine.WatchList(state, plan.Turns)
	}
	// The grammar needs no quotes around D'Arcy, but a shell does.
	if !strings.HasPrefix(list, `"`) && strings.ContainsAny(list, "'&;()<>|*?") {
		list = `"` + list + `"`
	}
	plan.Command = "camp " + plan.Length.Short() + " --watch " + list
	if anyway {
		plan.Command += " --anyway"
	}
}
