package ruleset

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// OpenStrictly is Open for rules that are about to be taken up. It also refuses mistakes: what can be
// played, but is surely not what was meant. Open lets them by, so that a campaign always opens.
func (t Text) OpenStrictly(settings []Setting) (*Book, error) {
	book, err := t.Open(settings)
	if err == nil && len(book.mistakes) > 0 {
		return nil, book.mistakes.Err()
	}
	return book, err
}

// checkLimitKept finds a change of pay under which an inherited daily limit would count something else.
func (l *layers) checkLimitKept(change *table) {
	standing := l.merged.child("rule").child(change.key)
	was, now := Way(strings.ToLower(standing.textOf("pay"))), Way(strings.ToLower(change.textOf("pay")))
	inherited := standing.has("daily_limit") && change.child("daily_limit") == nil && !change.isWholeRule()
	if !inherited || !slices.Contains(ways, now) || was.Counts() == now.Counts() {
		return
	}
	l.mistakes.add(change.child("pay").at,
		`pay: the inherited daily_limit of %q counts %s, and would now count %s: clear it with daily_limit = "", or give the %[3]s a day`,
		standing.textOf("daily_limit"), was.LimitUnit(), now.LimitUnit())
	added := &l.mistakes[len(l.mistakes)-1]
	added.Field = "daily_limit"
	added.Fault = "it counts " + was.LimitUnit() + ", and would now count " + now.LimitUnit() + ": empty it, or give another"
}

var barePercentage = regexp.MustCompile(`^[\d.]+%$`)

func (c *compiler) checkPercentages(t *table, rule *Rule) {
	for _, key := range []string{"amount", "daily_limit"} {
		switch text := t.textOf(key); {
		case !barePercentage.MatchString(text):
		case key == "daily_limit" && rule.Pay.Counts():
			c.mistakes.add(t.child(key).at,
				`%s: with pay = %q this counts payments, so %q will not do: give a number, such as 2`, key, rule.Pay, text)
		default:
			c.mistakes.add(t.child(key).at,
				`%s: %q alone is a share of one point: for a share of the pool, write "%s * max"`, key, text, text)
		}
	}
}

// entries reads a collection in which a new entry needs some keys. Of an entry that looks like a change to
// one whose id is mistyped it tells once, rather than of each key that a new one would need.
func (c *compiler) entries(collection string, needs ...string) []*table {
	tables := c.top.collection(collection, slug)
	// An action may have outcomes or a rest in place of steps.
	defined := func(t *table) bool {
		return t.has(needs[0]) || (collection == "action" && (t.has("outcome") || t.has("completes")))
	}
	known := lists.Map(lists.Filter(tables, defined), func(t *table) string { return t.key })
	return slices.DeleteFunc(tables, func(t *table) bool {
		if defined(t) || len(known) == 0 || t.child(needs[0]) != nil {
			return false
		}
		lacking := slices.DeleteFunc(slices.Clone(needs), t.has)
		if mostlyThere := len(lacking) <= len(needs)/2; mostlyThere && usererror.Nearest(t.key, known) == "" {
			return false
		}
		t.problems.add(t.keyAt, "there is no %s to change, and a new %s needs %s: %s",
			t.title, collection, phrase.Join(needs, "and"), usererror.Hint(t.key, known))
		return true
	})
}

var recoveryKeys = []string{
	"during", "amount", "per", "pay", "when", "daily_limit", "limit_when", "from", "cannot_heal", "only_heals", "ceiling", "instead",
}

// strayHint says what to do about a key that the table does not have.
func (t *table) strayHint(stray *node) string {
	collection, _, _ := strings.Cut(strings.TrimPrefix(t.title, "["), ".")
	afterDot := stray.shape == shapeTable && strings.IndexAny(stray.key, "0123456789") == 0
	switch {
	case slices.Contains(recoveryKeys, stray.key) && slices.Contains(t.known, "rule"):
		return "it needs a [rule.ID] heading above it, with no # in front"
	case collection == "trigger" && stray.key == "condition":
		return `that goes with the events marked, unmarked and runs-out; for any other, write when = ` + strconv.Quote(stray.text)
	case afterDot && slices.Contains([]string{"version", "rule", "threshold"}, collection):
		return `put an id that has a dot in quotes, as in [` + collection + `."` + t.key + "." + stray.key + `"]`
	}
	return usererror.Hint(stray.key, t.known).String()
}

// labelKeys hold the texts that stand in headings, menus and lines of the log.
var labelKeys = []string{"name", "game", "label", "aliases", "choices", "topic"}

// brokenLink has a space, or no host.
var brokenLink = regexp.MustCompile(`^https?://($|/|.* )`)

// checkTexts goes through every text in a file, those of its versions and proposals too.
// What it finds are only mistakes, since a campaign may have stored such a file.
func (l *layers) checkTexts(n *node) {
	limit := limits.RulesetProse
	if slices.Contains(labelKeys, n.key) {
		limit = limits.RulesetLabel
	} else if n.key == string(DoTell) {
		limit = limits.RulesetTell
	}
	if length := utf8.RuneCountInString(n.text); length > limit {
		l.mistakes.add(n.at, "%.60s: this has %d letters, and the limit is %d: shorten it", n.key, length, limit)
	}
	if n.key == "date" && len(n.text) == len(time.DateOnly) && date.MatchString(n.text) {
		if _, err := time.Parse(time.DateOnly, n.text); err != nil {
			l.mistakes.add(n.at, "date: there is no day %s in the calendar: check the month and the day", n.text)
		}
	}
	if (n.key == "link" || n.key == "verdict_link") && brokenLink.MatchString(n.text) {
		l.mistakes.add(n.at, "%s: this is not one whole web address: give just the address, and write any space in it as %%20", n.key)
	}
	for _, child := range n.children {
		l.checkTexts(child)
	}
}
