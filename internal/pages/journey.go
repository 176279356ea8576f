package pages

import (
	"github.com/recoup-rpg/recoup/internal/analysis"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/gametime"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/view"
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
	back, err := analysis.WayBack(v.Context(), state, present[:min(len(present), mostCharted)])
	if err != nil {
		return nil, err
	}
	shown.Fit = fitLines(back.Fit, "everyone")
	shown.Days = usualJourneyDays
	for _, fit := range back.Fit {
		if fit.Way == analysis.OnJourney && fit.When.Outcome == analysis.Happens && !fit.When.Now() {
			shown.Days = int64((*fit.When.In + gametime.Day - 1) / gametime.Day)
		}
	}
	for _, drawn := range report.WayBackFigures(back) {
		shown.Ways = append(shown.Ways, figure{drawn})
	}
	return shown, nil
}
