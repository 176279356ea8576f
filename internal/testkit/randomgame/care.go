package randomgame

import "fmt"

// names declares what the other entries read: a table of each shape, named formulas, a quality, and stats that list words.
func (e *entries) names() {
	e.add(`[table.toll]
columns = ["ok", "other"]
rows = [[0, 0, 1], [4, 1, 2], [%d, 3, 0]]
[table.mending]
columns = ["bone", "other"]
rows = [[0, %s, 2], [40, 2, 1], [90, 0.25, 0]]
[formula.strain]
value = %q
[formula.effort]
value = "%s - strain"
[quality.blessed]
[stat.resists]
type = "kinds"
default = "none"
[stat.proof]
type = "immunities"
default = "none"
[resistance.warded]
kinds = "resists"
when = "not blessed"
becomes = "damage - 1"`,
		between(e.t, 5, 30), pick(e.t, "3", "2.5", "9"), pick(e.t, "fear + burning", "toll(hits.taken, state)", "min(injuries / 5, 4)"),
		pick(e.t, "1d100oe", "1d100oeh", "15 * 1d6!"))
}

// endings gives a condition the ways in which it may end by itself, and what it may hold meanwhile.
func (e *entries) endings() {
	e.maybe(5, "ends_after_fight", "true", `"state == 'ok'"`, `"hits.taken < 9"`)
	e.maybe(8, "state", `"unconscious"`)
	e.maybe(5, "holds_death", "true")
	if between(e.t, 0, 2) == 2 {
		e.add("wears_off = %s\nwears_off_during = %s", pick(e.t, e.spans()...), pick(e.t, activities...))
	}
}

// winded is a condition that holds exactly while a test does.
func (e *entries) winded() {
	e.add("[condition.winded]\nwhile = %s", pick(e.t, `"hits.current < hits.max / 3"`, `"pp.taken > 3"`, `"fear > 1"`, `"in_fight"`,
		`"bleeding"`, `"injuries > 10"`, `"activity == 'sleep' and wind.taken"`, `"strain > 2"`))
	e.maybe(2, "adds", `{ resists = "fire" }`, `{ proof = "burning" }`, `{ co_bonus = -2 }`)
	e.maybe(4, "holds_death", "true")
}

var unanswered = []string{`"roll"`, `"roll"`, `"drop"`, `"stay"`}

// owedRolls are those that steps ask for: steel at any time, and scar about an injury.
func (e *entries) owedRolls() {
	// A roll that leads to another is made in every round, and then no day is idle.
	var barred []string
	if e.slow {
		barred = []string{"ask", "mark", "damage", "spend", "injure"}
	}
	e.add("[action.steel]\nunanswered = %s\ncheck = \"effort + grit\"\nagainst = \"40 + amount\"", pick(e.t, unanswered...))
	e.add("choice = \"grit\"\nchoices = [\"fierce\", \"calm\"]\nvalues = [20, 5]")
	e.maybe(3, "default_choice", `"calm"`)
	e.maybe(2, "failed_by", "30")
	e.maybe(2, "when", append([]string{`"grit == 'calm' or fear"`, `"hits.taken > 2"`}, tests...)...)
	e.maybe(2, "while_down", "true")
	e.maybe(3, "only_when_asked", "true")
	e.maybe(4, "cost", "1")
	e.add(`do = [{ keep = "spare", number = %q }]`, pick(e.t, "margin / 20", "1d3"))
	e.add(`outcome.odd = { when = "first_die > 90 or natural < 0", do = [{ heal = "spare" }, { heal = "2 * spare", pool = "pp" }] }`)
	e.add("outcome.good = { when = \"margin >= 0\", do = %s }\noutcome.bad = { do = %s }", e.steps(barred), e.steps(barred))
	e.add("[action.dare]\nwhile_down = true\ndo = [{ %s }]", e.step("ask"))

	e.add("[action.scar]\nabout = \"injury\"\nunanswered = %s\nwhile_down = true\ncheck = \"effort\"", pick(e.t, unanswered...))
	e.add(`do = [{ leave = %q, when = "roll < 70" }, { leave = 0, when = "roll > 85" }]`, pick(e.t, "amount / 2", "amount", "1"))
}

// tasks are actions that take time: tend does anything, bind holds a wound, and splint treats an injury.
func (e *entries) tasks() {
	brief := []string{`"7s"`, `"45s"`, `"3m"`}
	e.add("[action.tend]\ntarget = \"anyone\"\ndo = %s", e.steps(nil))
	if between(e.t, 0, 1) == 1 {
		e.add("takes = %s\nbroken_off = [{ %s }, { %s, on = \"user\" }]", pick(e.t, brief...), e.step("mark"), e.step("damage"))
	} else {
		e.add("takes = %s", pick(e.t, e.spans()...))
	}
	e.maybe(3, "at_start", "true")
	e.maybe(3, "while_down", "true")
	e.maybe(3, "cost", "1")

	e.add("[action.bind]\ntarget = \"anyone\"\nabout = \"wound\"\ncheck = \"1d100oe + 30\"\ntakes = \"wound.bleeding minutes\"")
	e.add(`outcome.good = { when = "roll > target.strain + 40", do = [{ stanch = %s%s }] }`,
		pick(e.t, "2", `"all"`, `"1d3 - wound.held"`), pick(e.t, ", for = "+pick(e.t, e.spans()...), `, for = "10m"`, ""))
	e.add("broken_off = [{ reopen = true }]")
	if between(e.t, 0, 2) < 2 {
		e.add("at_start = true\noutcome.bad = { takes = \"1 round\" }")
	}

	e.add("[action.splint]\ntarget = \"anyone\"\nabout = \"injury\"\ntakes = %s", pick(e.t, brief...))
	e.add(`choice = "wood"
choices = ["ash", "oak"]
values = [0, 25]
when = "wood == 'oak' or not injury.treated"
check = "1d100oe + wood - injury.penalty"
do = [
  { treat = "mending(roll, injury.type) * if(injury.head, 2, 1)" },
  { ask = "scar", number = "injury.penalty", modifier = "wood", when = "first_die > 50 or injury.hours > 1" },
]`)
}

// onInjury is the steps of a trigger that can read the injury.
func (e *entries) onInjury() string {
	return fmt.Sprintf(`[{ treat = %q, when = "injury.penalty > %d" }, { ask = "scar", number = "injury.penalty", when = "1d6! > 3" }]`,
		pick(e.t, "mending(effort, injury.type)", "injury.penalty / 4", "1/200"), between(e.t, 0, 4))
}
