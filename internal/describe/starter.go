package describe

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules"
)

const starterHead = `# House rules for Recoup. A line that starts with # is a comment, and does nothing.
format = 1
extends = %s
name = "Our house rules"

# The recovery rules that you inherit are below. To change one, take the # off its
# heading and off the lines that you change. To be rid of one, write remove = true
# beneath its heading. See the result with rules check and rules diff.
`

const starterTail = `
# A new rule needs an id of its own, and its first five keys.
#   during   active, rest, meditate, sleep, unconscious, or always
#   amount   a number or a formula, such as "max / 8", "10%% * max" or "all"
#   pay      "smooth" for bit by bit, or "period" for each unbroken stretch
#   instead  true replaces the inherited rules for that pool in those activities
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
func Starter(book *rules.Book, extends string) string {
	var out strings.Builder
	fmt.Fprintf(&out, starterHead, strconv.Quote(extends))
	v := voice{Book: book}
	for _, pool := range book.Pools {
		for _, rule := range v.running(pool.ID) {
			fmt.Fprintf(&out, "\n# %s while %s: %s\n#[rule.%s]\n", pool.ID, doing(rule.During), v.rate(rule), key(rule.ID))
			// Without pool, the entry changes the inherited rule and keeps its limits, rather than replacing it.
			during := make([]string, len(rule.During))
			for i, activity := range rule.During {
				during[i] = strconv.Quote(string(activity))
			}
			amount := "all"
			if rule.Amount != nil {
				amount = rule.Amount.String()
			}
			fmt.Fprintf(&out, "#during = [%s]\n#amount = %q\n", strings.Join(during, ", "), amount)
			if rule.Per != nil {
				fmt.Fprintf(&out, "#per = %q\n", rule.Per)
			}
			fmt.Fprintf(&out, "#pay = %q\n", rule.Pay)
		}
	}
	fmt.Fprintf(&out, starterTail, book.Damage.Pool)
	return out.String()
}

func key(id string) string {
	if strings.Contains(id, ".") {
		return strconv.Quote(id)
	}
	return id
}
