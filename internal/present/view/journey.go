package view

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/chart"
)

const usualJourneyDays = 3

// Journey shows the way back to health, for marching on and for staying put, before either is played.
type Journey struct {
	Party []Member
	Rota  string
	Fit   []string
	// Days is what the form starts with: those to full health on the march, if that comes.
	Days int64
	Ways []chart.Figure
}

func (t Table) Journey(ctx context.Context) (Journey, error) {
	back, err := forecast.WayBack(ctx, t.state, t.state.Present())
	if err != nil {
		return Journey{}, err
	}
	shown := Journey{t.Party(), rotaInWords(t.state), FitLines(back.Fit, "everyone"), usualJourneyDays, chart.WayBackFigures(back)}
	for _, fit := range back.Fit {
		if fit.Way == forecast.OnJourney && fit.When.Outcome == forecast.Happens && !fit.When.Now() {
			shown.Days = daysIn(*fit.When.In)
		}
	}
	return shown, nil
}
