package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// ScreenBase is the page for a television. Anyone with a link may look at it.
const ScreenBase = "/screen"

func init() {
	// It has no title, since it has no use for the layout's bar, dialogs and commands.
	addRoute(route{pattern: "GET " + ScreenBase, template: "screen.html", forPlayers: true, show: showScreen})
}

type screen struct {
	Drawing
	Base, CampaignID string
}

func showScreen(v *Request) (any, error) {
	drawn, err := v.draw(ScreenFeed)
	return screen{drawn, v.Base, v.Server.CampaignID()}, err
}

type screenClock struct {
	gametime.Clock
	Date string
}

type screenCard struct {
	companion
	Turn bool
}

type screenFight struct {
	// Order is empty while players know of no fight.
	Order []screenTurn
	// Others are the monsters in sight that have no turn.
	Others []view.Seen
}

type screenTurn struct {
	view.SeenTurn
	Health view.Health
}

// screenParts draws the view of a player who has no character, which is what all players have in common.
func screenParts(r Moment) ([]Part, error) {
	players, err := r.players()
	if err != nil {
		return nil, err
	}
	status := players.For(campaign.Screen)
	var turns []view.SeenTurn
	if status.Fight != nil {
		turns = status.Fight.Order
	}
	var party []Part
	for _, seen := range status.Party() {
		card := screenCard{companion: companion{*seen.Character, seen.Gauges(r.Table().Book())}}
		card.Turn = slices.ContainsFunc(turns, func(turn view.SeenTurn) bool { return turn.Current && turn.ID == seen.ID })
		party = append(party, Part{id: "member-" + string(seen.ID), template: "screen-card", data: card})
	}
	return append(list("party", party),
		Part{id: "fight", template: "screen-fight", data: screenFightOf(turns, status.Monsters())},
		Part{id: "time", template: "screen-clock", data: screenClock{r.Table().Clock(), status.Clock.Date}},
	), nil
}

func screenFightOf(turns []view.SeenTurn, monsters []view.Seen) screenFight {
	fight := screenFight{Others: monsters}
	for _, turn := range turns {
		shown := screenTurn{SeenTurn: turn}
		if i := slices.IndexFunc(fight.Others, func(m view.Seen) bool { return turn.ID == "" && m.Name == turn.Name }); i >= 0 {
			shown.Health = fight.Others[i].Health
			fight.Others = slices.Delete(fight.Others, i, i+1)
		}
		fight.Order = append(fight.Order, shown)
	}
	return fight
}

// Status is what the API tells of the table. A screen can ask no question, so it gets what its feed would send.
func (v *Request) Status() (status any, err error) {
	if v.Player != campaign.Screen {
		return v.Ask("status")
	}
	err = v.Read(func(r *campaign.Reading) (err error) {
		status, err = Feed{StatusFeed, v.Role}.status(MomentOf(r, true))
		return err
	})
	return status, err
}
