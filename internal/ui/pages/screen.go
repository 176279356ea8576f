package pages

import (
	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// ScreenBase is the page for a television. Anyone with a link may look at it.
const ScreenBase = "/screen"

type screen struct {
	Drawing
	Base, CampaignID string
}

func showScreen(v *Request) (any, error) {
	drawn, err := v.draw(ScreenFeed)
	return screen{drawn, v.Base, v.Server.Served().ID}, err
}

type screenHeading struct {
	// Day and Time leave out the seconds, which would redraw it every round.
	Day, Time string
	Turn      *view.WhoseTurn
}

type screenBoard struct {
	Fighting   bool
	Combatants []view.Combatant
}

// screenParts draws what all players have in common.
func screenParts(r Moment) ([]Part, error) {
	players, err := r.players()
	if err != nil {
		return nil, err
	}
	clock := r.Table().Clock()
	return []Part{
		{id: "heading", template: "screen-heading", data: screenHeading{clock.DateOrDay(), clock.HourAndMinute(), players.Turn("")}},
		{id: "board", template: "screen-board", data: screenBoard{players.Fight() != nil, players.Board()}},
	}, nil
}

// Status is what the API tells of the table. A screen can ask no question, so it gets what its feed would send.
func (v *Request) Status() (any, error) {
	if v.Player != campaign.Screen {
		return Ask[dispatch.Reply](v, "status")
	}
	return read(v, Feed{StatusFeed, v.Role}.status)
}
