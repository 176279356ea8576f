// Package edit records proposals and decisions in a ruleset's file. It works on the
// text as the designer wrote it, so that comments, order and spacing stay as they are.
package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// document is valid TOML, whose entries are read afresh after each edit.
type document struct{ text string }

func (d *document) entries() []ruleset.Written { return ruleset.Outline(d.text) }

func (d *document) find(path ...string) (ruleset.Written, bool) {
	found := lists.Find(d.entries(), func(e ruleset.Written) bool { return e.Within(path...) })
	return found, found.Path != nil
}

func (d *document) lineEnding() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// replace gives a key that the file has another value, written as TOML. A comment after it stays.
func (d *document) replace(e ruleset.Written, value string) {
	d.text = d.text[:e.From] + value + d.text[e.To:]
}

// addAfter writes a new key in the same table as another, and in the same manner.
func (d *document) addAfter(sibling ruleset.Written, key, value string) {
	pair := d.text[sibling.Key:sibling.LastKey] + key + " = " + value
	at, lead := sibling.To, ", "
	if !sibling.Inline {
		at += strings.IndexAny(d.text[at:]+"\n", "\r\n")
		lead = d.lineEnding() + d.text[strings.LastIndex(d.text[:sibling.Key], "\n")+1:sibling.Key]
	}
	d.text = d.text[:at] + lead + pair + d.text[at:]
}

// section is a table to add: its heading's keys, and its lines.
type section struct{ heading, lines []string }

// set passes over an empty value.
func (s *section) set(key, value string) {
	if value != "" {
		s.lines = append(s.lines, key+" = "+quoted(value))
	}
}

// sections are in the order in which their headings were first asked for.
type sections []*section

func (all *sections) headed(heading ...string) *section {
	i := slices.IndexFunc(*all, func(s *section) bool { return slices.Equal(s.heading, heading) })
	if i < 0 {
		i, *all = len(*all), append(*all, &section{heading: heading})
	}
	return (*all)[i]
}

func (d *document) add(all sections) {
	var lines []string
	if !strings.HasSuffix(d.text, "\n") {
		lines = append(lines, "")
	}
	for _, s := range all {
		lines = append(lines, "", "["+strings.Join(lists.Map(s.heading, keyText), ".")+"]")
		lines = append(lines, s.lines...)
	}
	d.text += strings.Join(append(lines, ""), d.lineEnding())
}

var (
	bareKey = regexp.MustCompile(`^[\w-]+$`)
	escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
)

func quoted(text string) string { return `"` + escaper.Replace(text) + `"` }

func keyText(key string) string {
	if bareKey.MatchString(key) {
		return key
	}
	return quoted(key)
}

// Extend has a file's extends line name other rules.
func Extend(text, name string) string {
	d := document{text}
	if e, found := d.find("extends"); found {
		d.replace(e, quoted(name))
	}
	return d.text
}
