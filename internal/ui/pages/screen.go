package pages

import (
	"slices"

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

type screenFight struct {
	// Order is empty while players know of no fight.
	Order []view.SeenTurn
	// Others are the monsters in sight that have no turn.
	Others []view.Seen
}

// screenParts draws the view of a player who has no character, which is what all players have in common.
func screenParts(r Moment) ([]Part, error) {
	players, err := r.players()
	if err != nil {
		return nil, err
	}
	status := players.For(campaign.Screen)
	fight := screenFight{Others: slices.DeleteFunc(status.Monsters(), func(monster view.Seen) bool { return monster.HasTurn })}
	if status.Fight != nil {
		fight.Order = status.Fight.Order
	}
	return append(list("party", r.companions(status, "member-", "screen-card")),
		Part{id: "fight", template: "screen-fight", data: fight},
		Part{id: "time", template: "screen-clock", data: status.Clock},
	), nil
}

// Status is what the API tells of the table. A screen can ask no question, so it gets what its feed would send.
func (v *Request) Status() (any, error) {
	if v.Player != campaign.Screen {
		return Ask[dispatch.Reply](v, "status")
	}
	return read(v, Feed{StatusFeed, v.Role}.status)
}
