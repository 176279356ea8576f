package web

import (
	"encoding/json"
	"html/template"
	"reflect"
	"slices"
	"strings"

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

// gather reads what a feed shows. It holds up writers, so it leaves the drawing for later.
func (f feed) gather(r *campaign.Reading) ([]part, error) {
	if f.name == statusFeed {
		status, err := f.status(r.State)
		return []part{{id: statusFeed, data: status}}, err
	}
	top, err := mastheadOf(r, f.player)
	var parts []part
	switch {
	case err != nil || f.name != tableFeed:
	case f.player == "":
		parts, err = tableParts(r)
	default:
		parts, err = playerParts(r, f.player)
	}
	return append(parts, part{id: "masthead", template: "masthead", data: top}), err
}

func (f feed) status(state *engine.State) (any, error) {
	if f.player == "" {
		return view.ForGM(state)
	}
	return view.ForPlayer(state, f.player)
}

// drawing is a feed at one moment. Its listeners share it, so it never changes.
type drawing struct {
	parts []part
	byID  map[string]*part
}

// draw takes from the last drawing whatever is unchanged.
func draw(parts []part, last drawing) (drawing, error) {
	drawn := drawing{parts, make(map[string]*part, len(parts))}
	for i := range parts {
		p := &parts[i]
		drawn.byID[p.id] = p
		if old := last.byID[p.id]; old != nil && reflect.DeepEqual(old.data, p.data) {
			p.html, p.event = old.html, old.event
		} else if err := p.draw(); err != nil {
			return drawing{}, err
		}
	}
	return drawn, nil
}

func (p *part) draw() (err error) {
	if p.template == "" {
		body, err := json.Marshal(p.data)
		p.event = "data: " + string(body) + "\n\n"
		return err
	}
	p.html, err = render(p.template, p.data)
	var event strings.Builder
	for line := range strings.FieldsFuncSeq(string(p.html), func(r rune) bool { return r == '\n' || r == '\r' }) {
		event.WriteString("data: " + line + "\n")
	}
	p.event = event.String() + "\n"
	return err
}

// since gives the events that bring a listener up from an earlier drawing.
func (d drawing) since(earlier drawing) (events []string) {
	for _, p := range d.parts {
		if old := earlier.byID[p.id]; old == nil || old.event != p.event {
			events = append(events, p.event)
		}
	}
	return events
}

// Part gives an element, or the inside of a list, to the page that a feed then keeps up to date.
func (d drawing) Part(id string) template.HTML {
	listed, isList := d.byID[id].data.(order)
	if !isList {
		return d.byID[id].html
	}
	var members strings.Builder
	for _, member := range listed.Members {
		members.WriteString(string(d.byID[member].html))
	}
	return template.HTML(members.String())
}

// showTable draws the visitor's own table feed.
func showTable(v *visit) (any, error) {
	var parts []part
	if err := v.read(func(r *campaign.Reading) (err error) {
		parts, err = feed{tableFeed, v.player}.gather(r)
		return err
	}); err != nil {
		return nil, err
	}
	return draw(parts, drawing{})
}
