package pages

import (
	"html/template"
	"slices"
	"sync"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

const (
	TopBarFeed = "topbar"
	// TableFeed is the GM's screen, or a player's own page.
	TableFeed  = "table"
	StatusFeed = "status"
	ScreenFeed = "screen"
)

// Feed is one distinct view: all who listen to it get the same bytes.
type Feed struct {
	Name string
	campaign.Role
}

// Part is a piece of a view that is drawn, and sent, only when its data changes.
type Part struct {
	id string
	// template draws an element with that id. Without one, the data is sent as JSON.
	template string
	data     any
	// rough is true of a card that is drawn without its forecast.
	rough bool

	html template.HTML
	// event is the part as it goes down a stream.
	event string
}

// order is the data of a list: the ids of the elements in it, which are parts of their own.
type order struct {
	List    string   `json:"list"`
	Members []string `json:"members"`
}

func list(id string, members []Part) []Part {
	ids := lists.Map(members, func(member Part) string { return member.id })
	return slices.Insert(members, 0, Part{id: id, data: order{id, ids}})
}

// Moment is one reading, with what several feeds need of it worked out only once.
type Moment struct {
	*campaign.Reading
	rough   bool
	players func() (view.Players, error)
}

// MomentOf leaves the slow forecasts out unless the table has settled, so that they are not on the way of every change.
func MomentOf(r *campaign.Reading, settled bool) Moment {
	return Moment{r, !settled && r.Table().Book().RecoversByDice(), sync.OnceValues(r.Table().ForPlayers)}
}

// Gather reads what a feed shows. It holds up writers, so it leaves the Drawing for later.
func (f Feed) Gather(r Moment) ([]Part, error) {
	if f.Name == StatusFeed {
		status, err := f.status(r)
		return []Part{{id: StatusFeed, data: status}}, err
	}
	if f.Name == ScreenFeed {
		return screenParts(r)
	}
	top, err := topBarOf(r, f.Role)
	var parts []Part
	switch {
	case err != nil || f.Name != TableFeed:
	case f.IsGM():
		parts = tableParts(r)
	default:
		parts, err = playerParts(r, f.Role)
	}
	return append(parts, Part{id: "topbar", template: "topbar", data: top}), err
}

func (f Feed) status(r Moment) (any, error) {
	if f.IsGM() {
		return r.Table().Status()
	}
	players, err := r.players()
	return players.For(f.Player), err
}

// showTable draws the visitor's own table feed.
func showTable(v *Request) (any, error) { return v.draw(TableFeed) }

// draw gives a feed as it stands, for a page that the feed then keeps up to date.
func (v *Request) draw(feed string) (Drawing, error) {
	parts, err := read(v, Feed{feed, v.Role}.Gather)
	if err != nil {
		return Drawing{}, err
	}
	return Draw(parts)
}

// mostLookedBack is how many entries are searched for the start of the round.
const mostLookedBack = 40

// tableParts puts the rows first, since they are what the GM is waiting for.
func tableParts(r Moment) []Part {
	table := r.Table()
	member := func(source view.CardSource) Part {
		if table.InFight() {
			return Part{id: "card-" + string(source.ID()), template: "row", data: source}
		}
		return Part{id: "card-" + string(source.ID()), template: "card", data: source, rough: r.rough}
	}
	var entries []view.Entry
	r.Entries("", func(entry view.Entry) bool {
		entries = append(entries, entry)
		return len(entries) < mostLookedBack && (entry.Passed <= 0 || entry.Undone || entry.Target != 0)
	})
	slices.Reverse(entries)
	return append(list("roster", lists.Map(table.Roster(), member)),
		Part{id: "situation", template: "situation", data: table.Situation()},
		Part{id: "pending", template: "pending", data: table.Pending()},
		Part{id: "columns", template: "columns", data: table.Columns()},
		Part{id: "latest", template: "latest", data: view.LatestOf(entries)},
	)
}
