package ruletext

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/recoup-rpg/recoup/internal/rules/formula"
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
	v := writer{Book: book}
	for _, pool := range book.Pools {
		for _, rule := range v.running(pool.ID) {
			told := ansi.Wordwrap(Rule(book, rule), starterWidth-len("# "), "")
			fmt.Fprintf(&out, "\n# %s\n#[rule.%s]\n", strings.ReplaceAll(told, "\n", "\n# "), key(rule.ID))
			writeKeys(&out, rule)
		}
	}
	fmt.Fprintf(&out, starterTail, book.Damage.Pool)
	return out.String()
}

// writeKeys leaves out pool: with it, an entry would replace the inherited rule rather than change it.
func writeKeys(out *strings.Builder, rule *ruleset.Rule) {
	write := func(key string, f *formula.Formula, remark string) {
		if f != nil {
			fmt.Fprintf(out, "#%s = %q%s\n", key, f, remark)
		}
	}
	writeList(out, "during", rule.During)
	if write("amount", rule.Amount, ""); rule.Amount == nil {
		out.WriteString("#amount = \"all\"\n")
	}
	if rule.Per != nil {
		fmt.Fprintf(out, "#per = %q\n", rule.Per)
	}
	fmt.Fprintf(out, "#pay = %q\n", rule.Pay)
	write("when", rule.When, "")
	write("daily_limit", rule.DailyLimit, "  # "+rule.Pay.LimitUnit()+" a day at most")
	write("limit_when", rule.LimitWhen, "")
	write("ceiling", rule.Ceiling, "")
	if rule.From != "" {
		fmt.Fprintf(out, "#from = %q\n", rule.From)
	}
	writeList(out, "cannot_heal", rule.CannotHeal)
	writeList(out, "only_heals", rule.OnlyHeals)
}

func writeList[T ~string](out *strings.Builder, key string, words []T) {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(string(word))
	}
	if len(words) > 0 {
		fmt.Fprintf(out, "#%s = [%s]\n", key, strings.Join(quoted, ", "))
	}
}

func key(id string) string {
	if strings.Contains(id, ".") {
		return strconv.Quote(id)
	}
	return id
}
