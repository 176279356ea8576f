package pages

import (
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

const usualJourneyDays = 3

func init() {
	addRoute(route{pattern: "GET /table/journey", template: "sheet-journey", show: showJourney})
}

// journeyDialog shows the way back to health, for marching on and for staying put, before either is played.
type journeyDialog struct {
	Party []*engine.Character
	Rota  string
	Fit   []string
	// Days is what the form starts with: those to full health on the march, if that comes.
	Days int64
	Ways []figure
}

func showJourney(v *Request) (any, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	shown := journeyDialog{Party: state.Party(), Rota: view.RotaInWords(state)}
	done, err := v.Server.QueueSlowWork(v)
	if err != nil {
		return nil, err
	}
	defer done()
	present := state.Present()
	back, err := forecast.WayBack(v.Context(), state, present[:min(len(present), mostCharted)])
	if err != nil {
		return nil, err
	}
	shown.Fit = fitLines(back.Fit, "everyone")
	shown.Days = usualJourneyDays
	for _, fit := range back.Fit {
		if fit.Way == forecast.OnJourney && fit.When.Outcome == forecast.Happens && !fit.When.Now() {
			shown.Days = int64((*fit.When.In + gametime.Day - 1) / gametime.Day)
		}
	}
	for _, drawn := range terminal.WayBackFigures(back) {
		shown.Ways = append(shown.Ways, figure{drawn})
	}
	return shown, nil
}
