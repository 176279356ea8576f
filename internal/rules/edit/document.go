// Package edit records proposals and decisions in a ruleset's file. It works on the
// text as the designer wrote it, so that comments, order and spacing stay as they are.
package edit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// entry is a heading, an inline table, or a key with its value.
type entry struct {
	// path is the whole key, in lower case as the format reads it.
	path []string
	// spelt is the same in the file's own letters, which TOML tells apart.
	spelt []string
	table bool
	// inline marks a key between braces.
	inline bool
	// These are offsets: of the key, of its last part, and of the value's two ends.
	key, lastKey, from, to int
}

// document is valid TOML, whose entries are read afresh after each edit.
type document struct{ text string }

func (d *document) entries() (all []entry) {
	var parser unstable.Parser
	parser.Reset([]byte(d.text))
	var heading entry
	for parser.NextExpression() {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			all = append(all, d.pair(heading, expression, false)...)
		} else {
			heading, _ = entry{}.beneath(expression)
			heading.table = true
			all = append(all, heading)
		}
	}
	return all
}

// beneath starts the entry for a node's key, and gives the offset at which that key ends.
func (e entry) beneath(node *unstable.Node) (child entry, end int) {
	child = entry{path: slices.Clone(e.path), spelt: slices.Clone(e.spelt), key: int(node.Raw.Offset)}
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		child.path, child.spelt = append(child.path, strings.ToLower(string(key.Data))), append(child.spelt, string(key.Data))
		child.lastKey, end = int(key.Raw.Offset), int(key.Raw.Offset+key.Raw.Length)
	}
	return child, end
}

func (d *document) pair(parent entry, node *unstable.Node, inline bool) []entry {
	e, keyEnd := parent.beneath(node)
	e.inline, e.table = inline, node.Value().Kind == unstable.InlineTable
	e.to = int(node.Raw.Offset + node.Raw.Length)
	e.from = e.to - len(strings.TrimLeft(d.text[keyEnd:e.to], " \t="))
	all := []entry{e}
	for pairs := node.Value().Children(); e.table && pairs.Next(); {
		all = append(all, d.pair(e, pairs.Node(), true)...)
	}
	return all
}

func (e entry) within(path ...string) bool {
	return len(e.path) >= len(path) && slices.Equal(e.path[:len(path)], path)
}

func (d *document) find(path ...string) (entry, bool) {
	for _, e := range d.entries() {
		if e.within(path...) {
			return e, true
		}
	}
	return entry{}, false
}

func (d *document) lineEnding() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// replace gives a key that the file has another value. A comment after it stays.
func (d *document) replace(e entry, value string) {
	d.text = d.text[:e.from] + quoted(value) + d.text[e.to:]
}

// addAfter writes a new key in the same table as another, and in the same manner.
func (d *document) addAfter(sibling entry, key, value string) {
	pair := d.text[sibling.key:sibling.lastKey] + key + " = " + quoted(value)
	at, lead := sibling.to, ", "
	if !sibling.inline {
		at += strings.IndexAny(d.text[at:]+"\n", "\r\n")
		lead = d.lineEnding() + d.text[strings.LastIndex(d.text[:sibling.key], "\n")+1:sibling.key]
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
	ending := d.lineEnding()
	var added strings.Builder
	if !strings.HasSuffix(d.text, "\n") {
		added.WriteString(ending)
	}
	for _, s := range all {
		keys := make([]string, len(s.heading))
		for i, key := range s.heading {
			keys[i] = keyText(key)
		}
		added.WriteString(ending + "[" + strings.Join(keys, ".") + "]" + ending)
		for _, line := range s.lines {
			added.WriteString(line + ending)
		}
	}
	d.text += added.String()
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
		d.replace(e, name)
	}
	return d.text
}
