package randomgame

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

var marks = []string{"fear", "burning", "bound"}

// entries gathers a ruleset file's lines.
type entries struct {
	t *rapid.T
	strings.Builder
	// slow spaces things hours apart and keeps them from going by rounds, so that days can be idle.
	slow bool
}

func (e *entries) add(format string, args ...any) { fmt.Fprintf(e, format+"\n", args...) }

// maybe gives a key one of some values, once in so many files.
func (e *entries) maybe(odds int, key string, values ...string) {
	if between(e.t, 1, odds) == odds {
		e.add("%s = %s", key, pick(e.t, values...))
	}
}

func (e *entries) spans() []string {
	if e.slow {
		return []string{`"1h"`, `"5h"`, `"7h"`, `"20h"`, `"31h"`}
	}
	return []string{`"7s"`, `"20s"`, `"1m"`, `"4m"`, `"2 + fear rounds"`}
}

var activities = []string{
	`"always"`, `["sleep", "unconscious"]`, `["rest", "active"]`, `["sleep", "rest", "meditate"]`,
	`"march"`, `["watch", "doze", "dying"]`, `"sleep"`,
}

var tests = []string{
	`"fear"`, `"not bound"`, `"burning >= 2"`, `"hits.current > hits.max / 2"`, `"pp.taken > 3"`, `"wind.current < 2"`, `"bleeding"`,
	`"activity == 'sleep'"`, `"state == 'ok'"`, `"injuries > 10"`, `"ward < 4"`, `"in_fight"`, `"not in_fight"`, `"winded"`,
	`"strain > 1"`, `"can_act"`, `"spark.current > 0"`,
}

// actingRules draws conditions, pools, rests, drains and triggers, which set one another off but may well come to an end.
func actingRules(t *rapid.T, slow bool) string {
	e := &entries{t: t, slow: slow}
	e.add(`format = 1
extends = "rmss-book"
[activity.march]
counts_as = "active"
[activity.doze]
counts_as = "sleep"
recovers = %s
[activity.watch]
recovers = %s`, pick(t, "true", "false"), pick(t, "true", "false"))
	e.names()
	e.pools()
	if fadings := []string{`"24h"`, `"7h"`, `"5m"`}; slow {
		e.add("[injuries]\nfade_every = %s", pick(t, fadings...))
	} else {
		e.add("[injuries]\nfade_every = %s", pick(t, append([]string{`"90s"`}, fadings...)...))
	}
	e.maybe(2, "pace", `"if(activity == 'active', 1, 2)"`, `"1 + fear"`, `"if(hits.taken > 5, 2, 3)"`,
		`"if(activity == 'active', 0, 3/2)"`, `"1/2"`)
	e.maybe(3, "shared_clock", "0", `"1/3"`, "1")
	e.maybe(3, "wounds_apart", "false")
	e.winded()
	for _, mark := range marks {
		e.condition(mark)
	}
	for i := range between(t, 0, 2) {
		e.rule(i)
		e.maybe(4, "except", `"watch"`, `"march"`)
	}
	if between(t, 0, 1) == 1 {
		e.add("[rule.calm]\npool = %q\nduring = \"always\"\namount = 2", pick(t, "hits", "pp", "wind"))
		e.add("pay = %q\nper = %s\nwhen = %s",
			pick(t, "smooth", "period", "top-up"), pick(t, `"45s"`, `"7h"`),
			pick(t, `"not fear"`, `"bound"`, `"not bleeding"`, `"bleeding > 1"`, `"not in_fight"`, `"winded"`))
	}
	e.rest("nap")
	e.rest("night")
	for i := range between(t, 0, 2) {
		e.add("[drain.drain-%d]\npool = %q\namount = %q", i, pick(t, "wind", "wind", "pp", "ward"), pick(t, "1", "1d3"))
		e.add("during = %s\nper = %s", pick(t, activities...), pick(t, e.spans()...))
		e.maybe(3, "when", tests...)
	}
	e.add("[resistance.hide]\nkinds = %q\nbecomes = %q", pick(t, "fire", "cold"), pick(t, "damage / 2", "damage + fear", "0"))
	e.maybe(3, "heals", "true")
	e.maybe(2, "group", `"hide"`)
	e.add("[resistance.scales]\nwhen = \"fear\"\nbecomes = \"damage - 1\"\ngroup = \"hide\"")
	e.add("[round]\nfrom_turn = %s\n[stun]\nincapacitates = %s\n[boosts]\nstrongest = %s",
		pick(t, "true", "false"), pick(t, "false", "true"), pick(t, "true", "false"))
	e.action()
	e.owedRolls()
	e.tasks()
	for i := range between(t, 0, 5) {
		e.trigger(i, pick(t, e.events()...))
	}
	if !slow && between(t, 0, 3) == 3 {
		e.add("[trigger.seep]\non = \"every\"\nper = \"3m\"\nduring = %s", pick(t, activities...))
		e.add(`do = [{ mark = "bleeding", number = "1d2" }]`)
	}
	// These come so seldom that a draw among all events would hardly ever see them played.
	for i, on := range []string{"injured", "bleeding", "fight-end"} {
		if between(t, 0, 2) == 2 {
			e.trigger(10+i, on)
		}
	}
	return e.String()
}

func (e *entries) pools() {
	e.add("[pool.hits]")
	e.maybe(4, "floor", "0", "-5", `"-max / 4"`)
	e.maybe(2, "caps_current", "true")
	e.add("[pool.spark]\nmax = \"min(fear, 3)\"\noptional = true")
	e.maybe(2, "absorbs", `"hits"`, "\"hits\"\ntakes_healing = true")
	e.add("[pool.wind]\nmax = %q", pick(e.t, "6", "12 + co_bonus"))
	e.maybe(2, "spills_into", `"hits"`, `"pp"`)
	e.maybe(2, "floor", "-3", "1", `"-wind"`)
	e.add("[pool.ward]\nmax = 5\nabsorbs = %q", pick(e.t, "hits", "hits", "pp"))
	e.maybe(2, "open_ended", "true")
}

func (e *entries) condition(name string) {
	e.add("[condition.%s]\ncombine = %q", name, pick(e.t, "higher", "add", "replace", "apart"))
	e.maybe(3, "penalty", fmt.Sprintf(`"5 * %s"`, name))
	e.maybe(4, "lasts_while", activities...)
	e.maybe(5, "holds_clock", "true")
	e.maybe(4, "incapacitates", "true")
	e.maybe(3, "ends_at_death", "true")
	e.endings()
	if between(e.t, 0, 2) == 2 {
		e.add("%s", pick(e.t, "adds = { hits = 6 }", "adds = { hits = -4, pp = 7 }", "adds = { co_bonus = 2 }",
			`multiplies = { pp = "1/2" }`, `adds = { resists = "fire", proof = "bound" }`,
			fmt.Sprintf(`adds = { wind = "min(%s, 5)" }`, name)))
		e.maybe(2, "keeps_current", "true")
	}
}

func (e *entries) rest(name string) {
	e.add("[rest.%s]\nduring = %s\nlength = %s\ndo = %s", name, pick(e.t, activities...), pick(e.t, e.spans()...), e.steps(nil))
	for _, key := range []string{"sleep", "tolerates", "longest_break", "interruption_adds", "gap"} {
		e.maybe(3, key, e.spans()...)
	}
	for _, key := range []string{"when", "begins_when", "asleep"} {
		e.maybe(5, key, tests...)
	}
	e.maybe(2, "gap_until", `"start"`)
	e.maybe(2, "repeats", "true")
	e.maybe(3, "interrupted_by", `"damage"`, `["wind", "dropping"]`, `["spending", "initiative"]`, `"fight-end"`)
}

func (e *entries) action() {
	e.add("[action.rally]\ncheck = \"1d20 - fear\"\nagainst = 10")
	if between(e.t, 0, 2) == 2 {
		e.add("amount = %q\nwhen = %q", pick(e.t, "pp.current / 4", "1 + fear"), pick(e.t, "amount > 1", "amount <= hits.taken"))
		e.maybe(2, "cost", "2", `"amount"`)
	} else {
		e.add("amount = \"1d4\"\nwhen = %s", pick(e.t, tests...))
		e.maybe(2, "cost", "2")
	}
	e.maybe(2, "while_down", "true", `"self"`)
	e.add("outcome.best = { when = \"natural > 17\", do = [{ heal = \"amount\" }] }")
	e.add("outcome.good = { when = \"margin >= 0\", do = %s }\noutcome.bad = { do = %s }", e.steps(nil), e.steps(nil))
}

func (e *entries) events() []string {
	events := []string{
		"every", "damage", "injured", "dropping", "healing", "spending", "initiative", "activity", "rest", "marked", "unmarked", "runs-out",
		"bleeding", "fight-end", "falling", "incapacitated", "revived",
	}
	if !e.slow {
		events = append(events, "turn-start", "turn-end", "round-end")
	}
	return events
}

func (e *entries) trigger(id int, on string) {
	e.add("[trigger.trigger-%d]\non = %q", id, on)
	var own []string
	switch on {
	case "marked":
		e.maybe(2, "reaches", "2", "3")
		fallthrough
	case "unmarked", "runs-out":
		e.add("condition = %q", pick(e.t, marks...))
	case "activity":
		e.maybe(2, "activity", activities...)
	case "damage":
		e.maybe(3, "kinds", `"fire"`, `"resists"`)
		own = []string{`"damage.fire > 1"`, `"not blessed"`}
	case "every":
		e.add("per = %s\nduring = %s", pick(e.t, e.spans()...), pick(e.t, activities...))
	case "injured":
		e.add("do = %s", e.onInjury())
		return
	case "bleeding":
		own = []string{`"amount > 1"`}
	case "rest":
		e.maybe(2, "rest", `"nap"`)
	}
	e.maybe(2, "when", append(own, tests...)...)
	// A step that raises its own trigger's event seldom ends.
	raises := map[string]string{"damage": "damage", "healing": "heal", "spending": "spend", "marked": "mark", "bleeding": "mark",
		"falling": "damage"}
	e.add("do = %s", e.steps([]string{raises[on]}))
	e.maybe(5, "use", `"rally"`, `"steel"`)
}

func (e *entries) steps(barred []string) string {
	verbs := []string{"mark", "heal", "unmark", "damage", "spend", "ask", "injure"}
	verbs = slices.DeleteFunc(verbs, func(verb string) bool { return slices.Contains(barred, verb) })
	var steps []string
	for range between(e.t, 1, 3) {
		step := e.step(pick(e.t, verbs...))
		if between(e.t, 0, 3) == 3 {
			step += ", when = " + pick(e.t, append([]string{`"1d6 > 4"`}, tests...)...)
		}
		steps = append(steps, "{ "+step+" }")
	}
	if between(e.t, 0, 9) == 9 {
		steps = append(steps, pick(e.t, `{ kill = true, when = "fear > 2" }`, `{ tell = "must save against {}", number = "10 + fear" }`))
	}
	return "[" + strings.Join(steps, ", ") + "]"
}

func (e *entries) step(verb string) string {
	t := e.t
	amount := pick(t, "1", "2", "1d4", "1 + burning", "wind.taken / 2", "1d2!", "toll(pp.taken, state)")
	switch verb {
	case "ask":
		return `ask = "steel"` + pick(t, "", fmt.Sprintf(", number = %q", amount), `, modifier = "-10 * strain"`)
	case "injure":
		return fmt.Sprintf("injure = %q%s", amount, pick(t, "", `, type = "bone"`, `, name = "strain", type = "muscle"`))
	case "heal":
		return fmt.Sprintf("heal = %q, pool = %s", pick(t, amount, amount, "all"), pick(t, `"hits"`, `"pp"`, `["wind", "ward"]`))
	case "damage":
		return fmt.Sprintf("damage = %q%s", amount, pick(t, "", `, kind = "fire"`, `, pool = "pp"`))
	case "spend":
		return fmt.Sprintf("spend = %q, pool = %q", pick(t, amount, amount, "all"), pick(t, "pp", "wind", "ward"))
	case "unmark":
		return fmt.Sprintf("unmark = %q%s", pick(t, append(marks, "bleeding", "stun")...), pick(t, "", ", number = 1", `, number = "1d2"`))
	}
	if between(t, 0, 5) == 5 {
		return fmt.Sprintf("mark = %q, number = %q", pick(t, "stun", "bleeding"), pick(t, "1", "2"))
	}
	end := pick(t, ", for = "+pick(t, e.spans()...), "", `, for = "2 turns"`, `, for = "1d4 minutes"`, `, until = "new day"`,
		`, until = "turn start"`, `, until = "turn end"`)
	return fmt.Sprintf("mark = %q%s%s", pick(t, marks...), pick(t, "", ", number = 2", `, number = "1d3"`), end)
}
