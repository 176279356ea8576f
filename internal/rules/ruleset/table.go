package ruleset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// table reads one TOML table, noting every fault and going on.
type table struct {
	*node
	title    string
	known    []string
	problems *Problems
}

// idStyle is what the ids of a collection must look like.
type idStyle struct {
	*regexp.Regexp
	example string
}

var (
	slug         = idStyle{regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]*$`), "letters, digits and hyphens, like short-rest"}
	proposalName = idStyle{regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`), slug.example}
	formulaName  = idStyle{regexp.MustCompile(`^[a-z][a-z0-9_]*$`), "letters, digits and underscores, like co_bonus"}
	kindID       = idStyle{kindName, "a word, like blood"}
)

// MatchString checks the length apart, since a pattern that counts is slow to compile. A kind may have any length.
func (s idStyle) MatchString(id string) bool {
	return (len(id) <= limits.NameLength || s.Regexp == kindName) && s.Regexp.MatchString(id)
}

func (t *table) allow(keys ...string) { t.known = append(t.known, keys...) }

func (t *table) get(key string) *node {
	t.allow(key)
	return t.child(key)
}

func (t *table) fault(key, format string, args ...any) {
	at := cmp.Or(t.child(key), &node{at: t.keyAt}).at
	t.problems.add(at, "%s: "+format, append([]any{key}, args...)...)
	t.inForm(key, fmt.Sprintf(format, args...))
}

func (t *table) lastProblem() *Problem { return &(*t.problems)[len(*t.problems)-1] }

// inForm words the last problem for someone who gave the key's value in a form, and sees no file.
func (t *table) inForm(key, fault string) { t.lastProblem().Field, t.lastProblem().Fault = key, fault }

func (t *table) refuseID() {
	t.problems.add(t.keyAt, "the name %q already means something else: choose another", t.key)
}

func (t *table) require(keys ...string) {
	for _, key := range keys {
		if !t.has(key) {
			t.problems.add(t.keyAt, "%s needs %s: add a line %s = \"...\" beneath it", t.title, key, key)
			t.lastProblem().missing = key
			t.inForm(key, "this cannot be left empty")
		}
	}
}

// finish reports the keys that nothing asked for.
func (t *table) finish() {
	slices.Sort(t.known)
	t.known = slices.Compact(t.known)
	for _, child := range t.children {
		if !slices.Contains(t.known, child.key) {
			t.problems.add(child.keyAt, "%s has no key %s: %s", t.title, usererror.Quote(child.key), t.strayHint(child))
		}
	}
}

func (t *table) text(key string) string {
	child := t.get(key)
	if child == nil {
		return ""
	}
	if child.shape != shapeValue {
		t.fault(key, "this takes one value: write %s = \"...\"", key)
	}
	return child.text
}

// words reads a list, or one value as a list of one, in lower case.
func (t *table) words(key string) []string {
	words := t.spellings(key)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

func (t *table) spellings(key string) []string {
	child := t.get(key)
	if !t.has(key) {
		return nil
	}
	items := child.children
	if child.shape == shapeValue {
		items = []*node{child}
	}
	words := lists.Map(items, func(item *node) string { return item.text })
	if child.shape == shapeTable || len(words) > limits.RulesetTables || slices.Contains(words, "") {
		t.fault(key, "this takes a list of up to %d values: write %s = [\"...\", \"...\"]", limits.RulesetTables, key)
		return nil
	}
	return words
}

// parsed reads a value through parse, giving the zero value if it is absent or faulty.
func parsed[T any](t *table, key string, parse func(string) (T, error)) (value T) {
	text := t.text(key)
	if text == "" {
		return value
	}
	read, err := parse(text)
	if err != nil {
		t.fault(key, "%v", err)
		return value
	}
	return read
}

func (t *table) flag(key string) bool {
	return parsed(t, key, func(text string) (bool, error) { return ReadSwitch("this", text) })
}

func (t *table) whole(key string) int64 {
	return parsed(t, key, func(text string) (int64, error) { return exact.ParseWhole("this", text, 0, limits.Amount) })
}

// address admits only web addresses, because pages make it clickable.
func (t *table) address(key string) string {
	link := t.text(key)
	if link != "" && !strings.HasPrefix(link, "https://") && !strings.HasPrefix(link, "http://") {
		t.fault(key, "this must be a web address: start it with https://")
	}
	return link
}

func oneOf[T ~string](t *table, key string, allowed []T) T {
	word := T(strings.ToLower(t.text(key)))
	if word != "" && !among(t, key, word, allowed) {
		return ""
	}
	return word
}

// someOf gives the words in the order of those allowed.
func someOf[T ~string](t *table, key string, allowed []T) []T {
	words := t.words(key)
	for _, word := range words {
		among(t, key, T(word), allowed)
	}
	return lists.Filter(allowed, func(word T) bool { return slices.Contains(words, string(word)) })
}

func among[T ~string](t *table, key string, word T, allowed []T) bool {
	if slices.Contains(allowed, word) {
		return true
	}
	t.fault(key, "%s is not known here: %s", usererror.Quote(string(word)), usererror.Hint(string(word), lists.Strings(allowed)))
	return false
}

// section gives the table under a key, or nil.
func (t *table) section(key string) *table {
	child := t.get(key)
	if child == nil {
		return nil
	}
	if child.shape != shapeTable {
		t.fault(key, "this is a heading, not a value: write [%s] with its keys beneath", key)
		return nil
	}
	return &table{node: child, title: "[" + key + "]", problems: t.problems}
}

// collection gives the tables [key.ID], in the file's order.
func (t *table) collection(key string, style idStyle) []*table {
	section := t.section(key)
	if section == nil {
		return nil
	}
	if len(section.children) > limits.RulesetTables {
		t.problems.add(section.children[limits.RulesetTables].keyAt,
			"there are too many of [%s]: the limit is %d", key, limits.RulesetTables)
		return nil
	}
	var tables []*table
	for _, child := range section.children {
		switch {
		case child.shape != shapeTable:
			t.problems.add(child.keyAt, "each %s needs a heading with an id: write [%s.some-id] above its keys", key, key)
		case !style.MatchString(child.key):
			t.problems.add(child.keyAt, "%s will not do as the id of a %s: use %s", usererror.Quote(child.key), key, style.example)
		default:
			tables = append(tables, &table{node: child, title: "[" + key + "." + child.key + "]", problems: t.problems})
		}
	}
	return tables
}

// readEach reads every table, and then reports the keys that were not asked for.
func readEach[T any](tables []*table, read func(*table) T) (all []T) {
	for _, t := range tables {
		all = append(all, read(t))
		t.finish()
	}
	return all
}

// note reads where a figure comes from.
func (t *table) note() Note {
	note := Note{Why: t.text("why"), Source: t.text("source"), Link: t.address("link"), At: t.keyAt}
	if note.Source == "" && note.Link == "" {
		note.Source, note.Link = t.citedSource, t.citedLink
	}
	if text := t.text("assumed"); text != "" {
		var err error
		if note.Assumed, err = ReadSwitch("assumed", text); err != nil {
			note.Assumed, note.Assumption = true, text
		}
	}
	t.allow("remove")
	// This key means nothing now, but the rules that campaigns have stored hold it, in house files too.
	if t.has("added") {
		t.allow("added")
	}
	return note
}
