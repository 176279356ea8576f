package ruleset

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Written is where a heading, an inline table, or a key with its value stands in a file's text.
type Written struct {
	// Path is the whole key, in lower case as the format reads it.
	Path []string
	// Table marks a heading or an inline table, and Inline a key between braces.
	Table, Inline bool
	// These are offsets: of the key, of its last part, and of the value's two ends.
	Key, LastKey, From, To int
}

// Outline lists all that valid TOML holds outside its lists, in the order of the text.
func Outline(text string) []Written {
	p := newDocumentParser(File{Text: text}, &Problems{})
	p.outlining = true
	p.document(&node{})
	return p.outline
}

// Within reports whether it is at a path, or beneath it.
func (w Written) Within(path ...string) bool {
	return len(w.Path) >= len(path) && slices.Equal(w.Path[:len(path)], path)
}

func (p *documentParser) noteValue(w Written, pair *unstable.Node, keyEnd int) {
	w.Key, w.To = int(pair.Raw.Offset), int(pair.Raw.Offset+pair.Raw.Length)
	w.From = w.To - len(strings.TrimLeft(p.text[keyEnd:w.To], " \t="))
	w.Table = pair.Value().Kind == unstable.InlineTable
	p.outline = append(p.outline, w)
}
