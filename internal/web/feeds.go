package web

import (
	"html/template"
	"slices"
	"sync"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/view"
)

const (
	mastheadFeed = "masthead"
	// tableFeed is the GM's screen, or a player's own page.
	tableFeed  = "table"
	statusFeed = "status"
)

// feed is one distinct view: all who listen to it get the same bytes.
type feed struct {
	name   string
	player engine.ID
}

// part is a piece of a view that is drawn, and sent, only when its data changes.
type part struct {
	id string
	// template draws an element with that id. Without one, the data is sent as JSON.
	template string
	data     any

	html template.HTML
	// event is the part as it goes down a stream.
	event string
}

// order is the data of a list: the ids of the elements in it, which are parts of their own.
type order struct {
	List    string   `json:"list"`
	Members []string `json:"members"`
}

func list(id string, members []part) []part {
	ids := make([]string, len(members))
	for i, member := range members {
		ids[i] = member.id
	}
	return slices.Insert(members, 0, part{id: id, data: order{id, ids}})
}

// moment is one reading, with what several feeds need of it worked out only once.
type moment struct {
	*campaign.Reading
	players func() (view.Players, error)
}

func momentOf(r *campaign.Reading) moment {
	return moment{r, sync.OnceValues(func() (view.Players, error) { return view.ForPlayers(r.State) })}
}

// gather reads what a feed shows. It holds up writers, so it leaves the drawing for later.
func (f feed) gather(r moment) ([]part, error) {
	if f.name == statusFeed {
		status, err := f.status(r)
		return []part{{id: statusFeed, data: status}}, err
	}
	top, err := mastheadOf(r.Reading, f.player)
	var parts []part
	switch {
	case err != nil || f.name != tableFeed:
	case f.player == "":
		parts, err = tableParts(r.Reading)
	default:
		parts, err = playerParts(r, f.player)
	}
	return append(parts, part{id: "masthead", template: "masthead", data: top}), err
}

func (f feed) status(r moment) (any, error) {
	if f.player == "" {
		return view.ForGM(r.State)
	}
	players, err := r.players()
	return players.For(f.player), err
}

// showTable draws the visitor's own table feed.
func showTable(v *visit) (any, error) {
	var parts []part
	if err := v.read(func(r *campaign.Reading) (err error) {
		parts, err = feed{tableFeed, v.player}.gather(momentOf(r))
		return err
	}); err != nil {
		return nil, err
	}
	return draw(parts)
}
