package web

import (
	"bytes"
	"encoding/json"
	"html/template"
	"reflect"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/engine"
)

// feed is one distinct view: all who listen to it get the same bytes.
type feed struct {
	name   string
	player engine.ID
}

// part is an element with an id, or with no template a JSON document. It is sent whenever it changes.
type part struct {
	template string
	data     any
	// event is the part as it goes down the stream.
	event []byte
}

// gather reads what a feed shows. It holds up writers, so it leaves the drawing for later.
func (f feed) gather(r *campaign.Reading) ([]part, error) {
	top, err := mastheadOf(r, f.player)
	return []part{{template: "masthead", data: top}}, err
}

// draw fills in the events, taking from the feed's last parts those whose data is unchanged.
func draw(parts, last []part) error {
	for i := range parts {
		p := &parts[i]
		if i < len(last) && last[i].template == p.template && reflect.DeepEqual(last[i].data, p.data) {
			p.event = last[i].event
			continue
		}
		var body []byte
		var err error
		if p.template == "" {
			body, err = json.Marshal(p.data)
		} else {
			var html template.HTML
			html, err = render(p.template, p.data)
			body = []byte(html)
		}
		if err != nil {
			return err
		}
		for line := range bytes.FieldsFuncSeq(body, func(r rune) bool { return r == '\n' || r == '\r' }) {
			p.event = append(append(append(p.event, "data: "...), bytes.TrimLeft(line, " ")...), '\n')
		}
		p.event = append(p.event, '\n')
	}
	return nil
}
