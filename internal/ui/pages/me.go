package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/dndbeyond"
)

func showMe(v *Request) (any, error) {
	if v.IsGM() {
		return nil, ErrNoToken
	}
	return showTable(v)
}

// playerParts takes everything from the player's own views, and never from the state. The parts are small, since each is drawn
// and sent again whenever anything in it changes.
func playerParts(r Moment, role campaign.Role) ([]Part, error) {
	id, book := role.Player, r.Table().Book()
	seat, err := r.Seat(id)
	if err != nil {
		return nil, err
	}
	players, err := r.players()
	if err != nil {
		return nil, err
	}
	own, err := seat.Own(players)
	if err != nil {
		return nil, err
	}
	fight := players.Fight()
	// A fight has no use for a forecast.
	rest := Part{id: "rest", template: "me-no-rest"}
	if fight == nil {
		rest = Part{id: "rest", template: "me-rest", data: seat.Card(), rough: r.rough}
	}
	asked := rollsWanted{Ref: id.Ref(), Prompts: seat.Prompts()}
	if fight != nil && slices.Contains(fight.Owing, id) {
		asked.Initiative, asked.ByRules = true, book.Initiative != nil
	}
	story := r.Story(id)
	episodes := lists.Map(story.Episodes, func(told view.Episode) Part {
		return Part{id: "episode-" + told.Key, template: "me-episode", data: told}
	})
	others := players.Companions(id)
	companions := lists.Map(others, func(companion view.Companion) Part {
		return Part{id: "companion-" + string(companion.ID), template: "me-companion", data: companion}
	})
	return slices.Concat([]Part{
		{id: "vitals", template: "me-vitals", data: own.Vitals},
		{id: "turn", template: "me-turn", data: players.Turn(id)},
		{id: "asked", template: "me-asked", data: asked},
		{id: "timely", template: "me-timely", data: own.Timely},
		{id: "endings", template: "me-endings", data: own.Endings},
		{id: "harm", template: "me-harm", data: own.Blow},
		rest,
		{id: "resources", template: "me-resources", data: own.Resources},
		{id: "uses", template: "me-uses", data: own.Uses},
		{id: "order", template: "me-order", data: fight},
		{id: "foes", template: "me-foes", data: players.Bystanders()},
		{id: "fallen", template: "me-fallen", data: fallenBeside(own.Vitals, others)},
		{id: "details", template: "me-details", data: ownSheet{own.Sheet, dndbeyond.Suits(book)}},
		{id: "news", template: "me-rules-news", data: story.Rules},
	}, list("companions", companions), list("story", episodes)), nil
}

type rollsWanted struct {
	Ref string
	// ByRules is true where the dice alone are given for Initiative.
	Initiative, ByRules bool
	Prompts             []view.Prompt
}

type ownSheet struct {
	view.OwnSheet
	TakesUploads bool
}

// fallen are the companions who are down, whose own doses a player may give them.
type fallen struct {
	Ref        string
	Companions []view.Named
}

func fallenBeside(you view.Vitals, companions []view.Companion) fallen {
	found := fallen{Ref: you.ID.Ref()}
	for _, companion := range companions {
		if you.State.Alive() && companion.State.Alive() && companion.Down() {
			found.Companions = append(found.Companions, companion.Named)
		}
	}
	return found
}
