package pages

import (
	"encoding/json"
	"hash/fnv"
	"html/template"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/present/view"
)

// Drawing is a feed at one moment. Its listeners share it, so it never changes.
type Drawing struct {
	parts []Part
	byID  map[string]*Part
	// step brings a listener up from the Drawing whose first part is after. Most listeners need just that, and so share it.
	step  []byte
	after *Part
}

// Draw takes what it can from other drawings: the feed's last one, which comes first, or another feed's of the same moment.
func Draw(parts []Part, others ...Drawing) (Drawing, error) {
	drawn := Drawing{parts: parts, byID: make(map[string]*Part, len(parts))}
	for i := range parts {
		p := &parts[i]
		drawn.byID[p.id] = p
		if err := p.draw(others); err != nil {
			return Drawing{}, err
		}
	}
	if len(others) > 0 && len(others[0].parts) > 0 {
		drawn.step, drawn.after = drawn.Since(others[0]), &others[0].parts[0]
	}
	return drawn, nil
}

// oneLine keeps an element within one field of its event. No part has text in which a line break counts.
var oneLine = strings.NewReplacer("\n", " ", "\r", " ")

func (p *Part) draw(others []Drawing) (err error) {
	for _, other := range others {
		if same := other.byID[p.id]; same != nil && (p.rough || !same.rough) && reflect.DeepEqual(same.data, p.data) {
			p.html, p.event, p.rough = same.html, same.event, same.rough
			return nil
		}
	}
	if p.template == "" {
		body, err := json.Marshal(p.data)
		p.event = "data: " + string(body) + "\n\n"
		return err
	}
	data := p.data
	if source, is := data.(view.CardSource); is && p.template == "row" {
		if data, err = source.Row(); err != nil {
			return err
		}
	} else if is {
		detail := view.UsualForecast
		if p.rough {
			detail = view.NoForecast
		}
		if data, err = source.Card(detail); err != nil {
			return err
		}
	}
	p.html, err = render(p.template, data)
	p.event = "data: " + oneLine.Replace(strings.TrimSpace(string(p.html))) + "\n\n"
	return err
}

// Since gives the events that bring a listener up from an earlier Drawing. They may be shared, and must not be changed.
func (d Drawing) Since(earlier Drawing) (events []byte) {
	if len(earlier.parts) > 0 && d.after == &earlier.parts[0] {
		return d.step
	}
	for _, p := range d.parts {
		if old := earlier.byID[p.id]; old == nil || old.event != p.event {
			events = append(events, p.event...)
		}
	}
	return events
}

// Digest is the same for two drawings that a page would show alike.
func (d Drawing) Digest() string {
	sum := fnv.New64a()
	for _, p := range d.parts {
		_, _ = io.WriteString(sum, p.event)
	}
	return strconv.FormatUint(sum.Sum64(), 36)
}

// Part gives an element, or the inside of a list, to the page that a feed then keeps up to date.
func (d Drawing) Part(id string) template.HTML {
	listed, isList := d.byID[id].data.(order)
	if !isList {
		return d.byID[id].html
	}
	var members strings.Builder
	for _, member := range listed.Members {
		members.WriteString(strings.TrimSpace(string(d.byID[member].html)))
	}
	return template.HTML(members.String())
}

// Rough reports whether some part still lacks its forecast.
func (d Drawing) Rough() bool {
	return slices.ContainsFunc(d.parts, func(p Part) bool { return p.rough })
}

// InFight is true of the GM's table while it has rows, and not cards.
func (d Drawing) InFight() bool {
	now, is := d.byID["situation"].data.(view.Situation)
	return is && now.Round > 0
}
