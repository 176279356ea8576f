package web

import (
	"encoding/json"
	"html/template"
	"reflect"
	"strings"
)

// drawing is a feed at one moment. Its listeners share it, so it never changes.
type drawing struct {
	parts []part
	byID  map[string]*part
}

// draw takes what it can from other drawings: the feed's last one, or another feed's of the same moment.
func draw(parts []part, others ...drawing) (drawing, error) {
	drawn := drawing{parts, make(map[string]*part, len(parts))}
	for i := range parts {
		p := &parts[i]
		drawn.byID[p.id] = p
		if err := p.draw(others); err != nil {
			return drawing{}, err
		}
	}
	return drawn, nil
}

// oneLine keeps an element within one field of its event. No part has text in which a line break counts.
var oneLine = strings.NewReplacer("\n", " ", "\r", " ")

func (p *part) draw(others []drawing) (err error) {
	for _, other := range others {
		if same := other.byID[p.id]; same != nil && reflect.DeepEqual(same.data, p.data) {
			p.html, p.event = same.html, same.event
			return nil
		}
	}
	if p.template == "" {
		body, err := json.Marshal(p.data)
		p.event = "data: " + string(body) + "\n\n"
		return err
	}
	p.html, err = render(p.template, p.data)
	p.event = "data: " + oneLine.Replace(strings.TrimSpace(string(p.html))) + "\n\n"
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
