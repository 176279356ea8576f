package edit

import (
	"slices"

	"github.com/google/uuid"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Identify gives a file an id, unless it has one. The same seed always gives the same id.
func Identify(text, seed string) string {
	d := document{text}
	_, has := d.find("id")
	if format, found := d.find("format"); found && !has {
		d.addAfter(format, "id", quoted(uuid.NewSHA1(uuid.NameSpaceURL, []byte(seed)).String()))
	}
	return d.text
}

// SetDefaults makes these values the defaults of their options, at the file's version.
// Each is written where the present default comes from, so that no version seems to change it.
func SetDefaults(file ruleset.File, settings []ruleset.Setting) string {
	d, versions := document{file.Text}, ruleset.IDs(file.Origin().Versions)
	for _, setting := range settings {
		places := [][]string{{"option", setting.Name}}
		for _, version := range versions[:slices.Index(versions, file.Version)+1] {
			places = append(places, []string{"version", version, "option", setting.Name})
		}
		d.setDefault(places, setting.Value)
	}
	return d.text
}

// setDefault takes the headings under which an option may stand, in the order in which they apply.
func (d *document) setDefault(places [][]string, value string) {
	for _, place := range slices.Backward(places) {
		if e, found := d.find(append(place, "default")...); found {
			d.replace(e, quoted(value))
			return
		}
	}
	for _, place := range places {
		for _, e := range d.entries() {
			if e.Within(place...) && len(e.Path) == len(place)+1 {
				d.addAfter(e, "default", quoted(value))
				return
			}
		}
	}
	var added sections
	added.headed(places[0]...).set("default", value)
	d.add(added)
}
