package ruletext

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// starterWidth fits the editor on the House rules page.
const starterWidth = 70

const starterHead = `# House rules for Recoup. A line that starts with # is a comment,
# and does nothing.
format = 1
extends = %s
name = "Our house rules"

# The recovery rules that you inherit are below. To change one, take
# the # off its heading and off the lines that you change. A line that
# keeps its # still applies: to clear one, give it no value, as in
# daily_limit = "". To be rid of a whole rule, write remove = true
# beneath its heading. See the result with rules check and rules diff.
`

const starterTail = `
# A new rule needs an id of its own, and its first five keys.
#   during   active, rest, meditate, sleep, unconscious, or always
#   amount   a number or a formula, such as "max / 8", "10%% * max"
#            or "all"
#   pay      "smooth" for bit by bit, or "period" for each unbroken
#            stretch
#   instead  true replaces the inherited rules for that pool in those
#            activities
#[rule.short-rest]
#pool = %q
#during = ["rest"]
#amount = "10%% * max"
#per = "1h"
#pay = "period"
#daily_limit = 2
#instead = false
#why = "A breather should count for something."
`

// Starter writes a house-rule file that changes nothing yet. extends is the book's name as the file must give it.
func Starter(book *ruleset.Book, extends string) string {
	var out strings.Builder
	fmt.Fprintf(&out, starterHead, strconv.Quote(extends))
	v := writerFor(book, GM)
	for _, pool := range book.Pools {
		for _, rule := range v.running(pool.ID) {
			id := either(strings.Contains(rule.ID, "."), strconv.Quote(rule.ID), rule.ID)
			told := ansi.Wordwrap(Rule(book, rule), starterWidth-len("# "), "")
			fmt.Fprintf(&out, "\n# %s\n#[rule.%s]\n", strings.ReplaceAll(told, "\n", "\n# "), id)
			out.WriteString(starterKeys(rule))
		}
	}
	fmt.Fprintf(&out, starterTail, book.Damage.Pool)
	return out.String()
}

// starterKeys leaves out pool: with it, an entry would replace the inherited rule rather than change it.
func starterKeys(rule *ruleset.Rule) string {
	list := func(words []string) string { return strings.Join(lists.Map(words, strconv.Quote), ", ") }
	return maybe("#during = [%s]\n", list(lists.Strings(rule.During))) +
		maybe("#amount = %q\n", cmp.Or(rule.Amount.String(), "all")) +
		maybe("#per = %q\n", rule.Per.String()) +
		maybe("#pay = %q\n", rule.Pay) +
		maybe("#when = %q\n", rule.When.String()) +
		maybe("#daily_limit = %q  # %s a day at most\n", rule.DailyLimit.String(), rule.Pay.LimitUnit()) +
		maybe("#limit_when = %q\n", rule.LimitWhen.String()) +
		maybe("#ceiling = %q\n", rule.Ceiling.String()) +
		maybe("#from = %q\n", rule.From) +
		maybe("#cannot_heal = [%s]\n", list(rule.CannotHeal)) +
		maybe("#only_heals = [%s]\n", list(rule.OnlyHeals))
}
