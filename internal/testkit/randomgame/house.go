package randomgame

import (
	"fmt"
	"strings"

	"pgregory.net/rapid"
)

// houseRules draws rules with periods of seconds, so that a short time meets every mechanism in every mixture.
func houseRules(t *rapid.T) string {
	var file strings.Builder
	file.WriteString(`format = 1
extends = "rmss-book"
[rule.hits-active]
cannot_heal = ["fire"]
[rule.hits-rest]
cannot_heal = ["fire"]
`)
	for i := range between(t, 1, 5) {
		file.WriteString(houseRule(t, i))
	}
	return file.String()
}

func houseRule(t *rapid.T, id int) string {
	pool, pay := pick(t, "hits", "pp"), pick(t, "smooth", "smooth", "period", "top-up", "round")
	amounts := []string{"1", "5/2", "max / 7", "co_bonus", "40"}
	if pay == "period" {
		amounts = append(amounts, "all", "current / 10", "taken / 4")
	}
	lines := []string{
		fmt.Sprintf("[rule.house-%d]\npool = %q\npay = %q\namount = %q", id, pool, pay, pick(t, amounts...)),
		"during = " + pick(t, `"always"`, `["sleep", "unconscious"]`, `["rest", "active"]`, `["unconscious", "dying"]`,
			`["sleep", "rest", "meditate"]`),
	}
	if pay != "round" {
		lines = append(lines, "per = "+pick(t, `"7s"`, `"30s"`, `"1m"`, `"5m"`))
	}
	sometimes := func(line string) {
		if between(t, 0, 3) == 3 {
			lines = append(lines, line)
		}
	}
	sometimes("daily_limit = " + pick(t, "1", "3", `"15/2"`) + pick(t, "", "\nlimit_resets = \"waking\"", "\nlimit_gap = \"90m\""))
	sometimes(`ceiling = "2/3"`)
	if pool == "hits" {
		sometimes(`cannot_heal = ["fire"]`)
		sometimes(`from = "pp"`)
	} else {
		sometimes(`from = "hits"`)
	}
	return strings.Join(lines, "\n") + "\n"
}
