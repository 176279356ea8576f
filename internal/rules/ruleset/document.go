package ruleset

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// node is a TOML value that remembers its place and the order of its keys.
// Decoding into structs would lose both, and would stop at the first fault.
type node struct {
	key   string
	keyAt Position
	at    Position
	shape shape
	text  string
	// children are a table's entries or a list's items.
	children []*node
	// layer counts the changes applied before the one that last touched this table.
	layer int
	// citedSource and citedLink are those of the file or version that last touched it.
	citedSource, citedLink string
}

type shape int

const (
	shapeTable shape = iota
	shapeList
	shapeValue
)

func (n *node) child(key string) *node {
	if n == nil || n.shape != shapeTable {
		return nil
	}
	return lists.Find(n.children, func(c *node) bool { return c.key == key })
}

// items gives a table's entries, or none if there is no such table.
func (n *node) items() []*node { return cmp.Or(n, &node{}).children }

func (n *node) keys() []string {
	return lists.Map(n.items(), func(child *node) string { return child.key })
}

// has counts an empty value as absent, which lets a layer clear a key that it inherits.
func (n *node) has(key string) bool {
	child := n.child(key)
	return child != nil && (child.text != "" || len(child.children) > 0)
}

func (n *node) textOf(key string) string { return cmp.Or(n.child(key), &node{}).text }

// keyAtPosition gives the whole key of what is written at a position, such as "stat.level.default", or "".
func (n *node) keyAtPosition(at Position) string {
	for _, child := range n.children {
		if child.at == at || child.keyAt == at {
			return child.key
		}
		if below := child.keyAtPosition(at); below != "" {
			return child.key + "." + below
		}
	}
	return ""
}

func (n *node) drop(keys ...string) {
	n.children = slices.DeleteFunc(n.children, func(c *node) bool { return slices.Contains(keys, c.key) })
}

type documentParser struct {
	name       string
	text       string
	lineStarts []int
	problems   *Problems
	// outline is kept only while outlining.
	outlining bool
	outline   []Written
}

func newDocumentParser(file File, problems *Problems) *documentParser {
	p := &documentParser{name: file.Name, text: file.Text, lineStarts: []int{0}, problems: problems}
	for i := range len(file.Text) {
		if file.Text[i] == '\n' {
			p.lineStarts = append(p.lineStarts, i+1)
		}
	}
	return p
}

// parseDocument gives nil if the text is not TOML.
func parseDocument(file File, problems *Problems, isSound bool) *node {
	start := Position{file.Name, 1, 1}
	if isSound {
		return newDocumentParser(file, problems).document(&node{at: start, keyAt: start})
	}
	if len(file.Text) > limits.RulesetBytes || strings.Count(file.Text, "=")+strings.Count(file.Text, "[") > limits.RulesetKeys {
		problems.add(start, "the file is too large for a ruleset: the limits are %d KB and %d keys",
			limits.RulesetBytes>>10, limits.RulesetKeys)
		return nil
	}
	if err := toml.Unmarshal([]byte(file.Text), &struct{}{}); err != nil {
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			start.Line, start.Column = fault.Position()
		}
		problems.add(start, "%s", syntaxMessage(err, file.Text, start.Line))
		return nil
	}
	return newDocumentParser(file, problems).document(&node{at: start, keyAt: start})
}

func syntaxMessage(err error, text string, line int) string {
	cause := strings.Map(printable, strings.TrimPrefix(err.Error(), "toml: "))
	lines := strings.Split(text, "\n")
	switch faulty := lines[min(line, len(lines))-1]; {
	case strings.ContainsAny(faulty, "“”‘’"):
		return `this line has curly quotes: use straight ones (")`
	case strings.Contains(faulty, "\u00a0"):
		return "this line has a non-breaking space, as text copied from a web page may: type its spaces again"
	case strings.Contains(cause, "at start of value"):
		return `this value cannot be read: put words and formulas in double quotes, as in key = "value"`
	case strings.Contains(cause, "already"):
		return cause + ": keep one of the two"
	}
	return cause + `: write lines as key = "value", with words and formulas in double quotes`
}

func printable(r rune) rune {
	if usererror.Unshowable(r) {
		return ' '
	}
	return r
}

func (p *documentParser) document(root *node) *node {
	var parser unstable.Parser
	parser.Reset([]byte(p.text))
	table, heading := root, Written{}
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			p.assign(table, Written{Path: heading.Path}, expression)
			continue
		}
		heading = Written{Table: true}
		if table, _ = p.descend(root, &heading, expression.Key()); p.outlining {
			p.outline = append(p.outline, heading)
		}
		if expression.Kind == unstable.ArrayTable {
			p.problems.add(table.keyAt, "[[double brackets]] are not used here: write [rule.some-id]")
			return nil
		}
	}
	return root
}

func (p *documentParser) position(raw unstable.Range) Position {
	line, _ := slices.BinarySearch(p.lineStarts, int(raw.Offset)+1)
	return Position{p.name, line, 1 + utf8.RuneCountInString(p.text[p.lineStarts[line-1]:raw.Offset])}
}

// descend follows a dotted key, which it adds to the place, and gives the offset at which the key ends.
func (p *documentParser) descend(table *node, place *Written, keys unstable.Iterator) (_ *node, end int) {
	for keys.Next() {
		key, at := strings.Map(printable, strings.ToLower(string(keys.Node().Data))), p.position(keys.Node().Raw)
		if raw := keys.Node().Raw; p.outlining {
			place.Path, place.LastKey, end = append(slices.Clip(place.Path), key), int(raw.Offset), int(raw.Offset+raw.Length)
		}
		next := table.child(key)
		if next == nil {
			next = &node{key: key, keyAt: at, at: at}
			table.children = append(table.children, next)
		} else if next.shape != shapeTable {
			p.problems.add(at, "%s is given twice: keep one of the two", key)
		}
		table = next
	}
	return table, end
}

func (p *documentParser) assign(table *node, place Written, pair *unstable.Node) {
	target, keyEnd := p.descend(table, &place, pair.Key())
	if p.outlining {
		place.Key, place.To = int(pair.Raw.Offset), int(pair.Raw.Offset+pair.Raw.Length)
		place.From = place.To - len(strings.TrimLeft(p.text[keyEnd:place.To], " \t="))
		place.Table = pair.Value().Kind == unstable.InlineTable
		p.outline = append(p.outline, place)
	}
	p.fill(target, place.Path, pair.Value())
}

func (p *documentParser) fill(target *node, path []string, value *unstable.Node) {
	if value.Raw.Length > 0 {
		target.at = p.position(value.Raw)
	}
	switch value.Kind {
	case unstable.InlineTable:
		for pairs := value.Children(); pairs.Next(); {
			p.assign(target, Written{Path: path, Inline: true}, pairs.Node())
		}
	case unstable.Array:
		target.shape = shapeList
		outside := len(p.outline)
		for items := value.Children(); items.Next(); {
			item := &node{key: target.key, keyAt: target.keyAt, at: target.at}
			p.fill(item, path, items.Node())
			target.children = append(target.children, item)
		}
		p.outline = p.outline[:outside]
	case unstable.Integer, unstable.Float:
		target.shape, target.text = shapeValue, strings.ReplaceAll(string(value.Data), "_", "")
	default:
		// A file's text reaches terminals, so it keeps no control characters.
		target.shape, target.text = shapeValue, strings.Join(strings.Fields(strings.Map(printable, string(value.Data))), " ")
	}
}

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
