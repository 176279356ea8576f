package randomgame

import "pgregory.net/rapid"

// houseRules draws rules with periods of seconds, so that a short time meets every mechanism in every mixture.
func houseRules(t *rapid.T) string {
	e := &entries{t: t}
	e.add(`format = 1
extends = "rmss-book"
[rule.hits-active]
cannot_heal = ["fire"]
[rule.hits-rest]
cannot_heal = ["fire"]`)
	for i := range between(t, 1, 5) {
		e.rule(i)
	}
	return e.String()
}

func (e *entries) rule(id int) {
	t := e.t
	pool, pay := pick(t, "hits", "pp"), pick(t, "smooth", "smooth", "period", "top-up", "round")
	amounts := []string{"1", "5/2", "max / 7", "co_bonus", "40"}
	if pay == "period" {
		amounts = append(amounts, "all", "current / 10", "taken / 4")
	}
	e.add("[rule.house-%d]\npool = %q\npay = %q\namount = %q", id, pool, pay, pick(t, amounts...))
	e.add("during = %s", pick(t, `"always"`, `["sleep", "unconscious"]`, `["rest", "active"]`, `["unconscious", "dying"]`,
		`["sleep", "rest", "meditate"]`))
	if pay != "round" {
		e.add("per = %s", pick(t, `"7s"`, `"30s"`, `"1m"`, `"5m"`))
	}
	sometimes := func(line string) {
		if between(t, 0, 3) == 3 {
			e.add("%s", line)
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
}
