package ruleset_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const (
	anAction  = "[action.a]\ndo = [{ heal = 1 }]\n"
	aRest     = "[rest.r]\nduring = \"rest\"\nlength = \"1h\"\n"
	aTrigger  = "[trigger.t]\ndo = [{ heal = 1 }]\n"
	aDrain    = "[drain.d]\npool = \"pp\"\nduring = \"active\"\n"
	aStep     = "[action.a]\ndo = "
	someMonth = "[calendar]\nmonths = [\"Frost\", \"Thaw\"]\n"
)

// lastLineFaults are files, after onRM2, whose one fault is on their last line. The message must hold the text given.
var lastLineFaults = map[string]string{
	"[condition.c]\ncombine = \"ad\"":                `did you mean "add"?`,
	"[condition.c]\npenalty = \"levl\"":              `did you mean "level"?`,
	"[condition.c]\npenalty = \"1d6\"":               "cannot roll dice: roll in a step",
	"[condition.c]\npenalty = \"stun\"":              "base it on a number or a stat",
	"[condition.c]\napplies_to = \"castng\"":         `did you mean "casting"?`,
	"[condition.c]\nadds = { hitz = 1 }":             `did you mean "hits"?`,
	"[condition.c]\nadds = 5":                        "adds = { hits = 5 }",
	"[condition.c]\nmultiplies = { pp = \"1d6\" }":   "or a number instead",
	"[condition.c]\nadds = { level = \"co_bonus\" }": "base it on numbers, options and conditions",
	"[condition.c]\nlasts_while = \"slep\"":          `did you mean "sleep"?`,
	"[condition.c]\nkeeps_current = \"maybe\"":       "on or off",
	"[condition.c]\nseen = \"maybe\"":                "on or off",
	"[condition.c]\nquiet = \"maybe\"":               "on or off",
	"[condition.c]\nholds_clock = \"maybe\"":         "on or off",
	"[condition.c]\noff_watch = \"maybe\"":           "on or off",
	"[condition.c]\npips = \"many\"":                 "whole",
	"[condition.stun]":                               "choose another",

	"[activity.march]":                        "needs counts_as",
	"[activity.sleep]":                        "choose another",
	"[activity.march]\ncounts_as = \"activ\"": `did you mean "active"?`,
	"[activity.watch]\nrecovers = \"maybe\"":  "on or off",

	"[pool.p]\nfloor = \"levl\"":                                      `did you mean "level"?`,
	"[pool.p]\nabsorbs = \"hitz\"":                                    `did you mean "hits"?`,
	"[pool.p]\ntakes_healing = true":                                  "absorbs for another",
	"[stat.s]\nclass = true":                                          "holds its level",
	"[pool.p]\nspills_into = \"ppp\"":                                 `did you mean "pp"?`,
	"[pool.p]\npips = \"maybe\"":                                      "on or off",
	"[pool.hits]\nopen_ended = true":                                  "let it absorb",
	"[pool.q]\nspills_into = \"hits\"\n[pool.p]\nspills_into = \"q\"": "spill into one that does not",
	"[stat.s]\ntype = \"dice\"\ndefault = \"lots\"":                   "dice",
	"[stat.s]\ntype = \"dice\"\n[rule.hits-rest]\namount = \"s\"":     `use pay = "period"`,
	"[rule.hits-rest]\nwhen = \"hits.current > 3\"":                   "only actions, triggers, rests and penalties can",
	"[rule.hits-rest]\nexcept = \"wach\"":                             `did you mean "watch"?`,
	"[threshold.hits]\napplies_to = \"action\"":                       `did you mean "actions"?`,

	aStep + `"heal"`:                                              "write it like do = [{",
	aStep + `[{ hael = 1 }]`:                                      `did you mean "heal"?`,
	aStep + `[{ heal = 1, spend = 1 }]`:                           "a step of its own",
	aStep + `[{ heal = "current" }]`:                              "write it like hits.current",
	aStep + `[{ heal = "hits.curent" }]`:                          `did you mean "hits.current"?`,
	aStep + `[{ heal = 1, pool = "ppp" }]`:                        `did you mean "pp"?`,
	aStep + `[{ heal = 1, wen = "level" }]`:                       `did you mean "when"?`,
	aStep + `[{ heal = "margin" }]`:                               "give the action a check",
	aStep + `[{ heal = "amount" }]`:                               "give the action an amount",
	aStep + `[{ heal = "target.level" }]`:                         `give the action target = "anyone"`,
	aStep + `[{ damage = 1, kind = "fier" }]`:                     `did you mean "fire"?`,
	aStep + `[{ mark = "pron" }]`:                                 `did you mean "prone"?`,
	aStep + `[{ mark = "burning" }]`:                              "declare it with [condition.burning]",
	aStep + `[{ mark = "bleeding" }]`:                             "needs number",
	aStep + `[{ mark = "prone", for = "level" }]`:                 "give it a unit",
	aStep + `[{ mark = "prone", for = "levl turns" }]`:            `did you mean "level"?`,
	aStep + `[{ mark = "prone", until = "dawn" }]`:                "new day",
	aStep + `[{ mark = "prone", for = "1h", until = "new day" }]`: "keep either for or until",
	aStep + `[{ kill = false }]`:                                  "write kill = true",
	aStep + `[{ tell = "saves at {}" }]`:                          "needs number",
	aStep + "[\n{ heal = 1 },\n{ unmark = \"pron\" }]":            `did you mean "prone"?`,

	"[action.a]":                                     "needs do",
	anAction + `target = "others"`:                   `did you mean "other"?`,
	anAction + `when = "1d6 > 3"`:                    "or in an action's check",
	anAction + `when = "state == 'dyng'"`:            `did you mean "dying"?`,
	anAction + `takes = "soon"`:                      `write it like "8h"`,
	oneLine + "at_start = true }":                    "needs takes",
	anAction + "cost = 1\ncost_pool = \"ppp\"":       `did you mean "pp"?`,
	anAction + `cost = "levl"`:                       `did you mean "level"?`,
	anAction + `amount = "levl"`:                     `did you mean "level"?`,
	anAction + `check = "1d20 + levl"`:               `did you mean "level"?`,
	anAction + "check = \"1d20\"\nagainst = \"1d6\"": "cannot roll dice",
	anAction + `while_down = "maybe"`:                "on or off",
	anAction + `outcome.x = { wen = "level" }`:       `did you mean "when"?`,
	aRest + anAction + `completes = "rr"`:            `did you mean "r"?`,

	"[rest.r]\nduring = \"rest\"\nlength = \"0s\"": "give at least 1s",
	aRest + `sleep = "level"`:                      "give it a unit",
	aRest + `asleep = "activity == 'slep'"`:        `did you mean "sleep"?`,
	aRest + `begins_when = "levl"`:                 `did you mean "level"?`,
	aRest + `tolerates = 1`:                        "give a unit",
	aRest + `longest_break = "1d4 hours"`:          "cannot roll dice",
	aRest + `interruption_adds = "soon"`:           `write it like "8h"`,
	aRest + `interrupted_by = "damge"`:             `did you mean "damage"?`,
	aRest + `gap = "soon"`:                         `write it like "8h"`,
	aRest + `gap_until = "starts"`:                 `did you mean "start"?`,
	aRest + `except = "wach"`:                      `did you mean "watch"?`,
	aRest + `repeats = "maybe"`:                    "on or off",
	aDrain + "amount = 1\nper = \"0s\"":            "give at least 1s",
	aDrain + "per = \"1h\"\namount = \"levl\"":     `did you mean "level"?`,

	aTrigger + `on = "turn-ends"`:                                               `did you mean "turn-end"?`,
	aTrigger + "on = \"damage\"\nkinds = \"fier\"":                              `did you mean "fire"?`,
	aTrigger + "on = \"spending\"\npool = \"ppp\"":                              `did you mean "pp"?`,
	aTrigger + "on = \"activity\"\nactivity = \"slep\"":                         `did you mean "sleep"?`,
	aTrigger + "on = \"marked\"\ncondition = \"pron\"":                          `did you mean "prone"?`,
	aTrigger + "on = \"turn-end\"\nwhen = \"damage > 3\"":                       `only after the event "damage"`,
	aTrigger + "on = \"turn-end\"\ncondition = \"prone\"":                       `write when = "prone"`,
	aRest + aTrigger + "on = \"rest\"\nrest = \"rr\"":                           `did you mean "r"?`,
	aTrigger + "on = \"marked\"\ncondition = \"prone\"\nreaches = \"x\"":        "whole",
	anAction + "takes = \"1h\"\n" + aTrigger + "on = \"turn-end\"\nuse = \"a\"": "write the steps here",

	"[resistance.r]": "needs becomes",
	"[resistance.r]\nbecomes = \"damge / 2\"":        `did you mean "damage"?`,
	"[resistance.r]\nbecomes = 0\nkinds = \"fier\"":  `did you mean "fire"?`,
	"[initiative]\nroll = \"2d10 + qu_bonsu\"":       `did you mean "qu_bonus"?`,
	"[initiative]\nreroll = \"reroll_initiativ\"":    `did you mean "reroll_initiative"?`,
	"[injuries]\ntime_factor = \"levl\"":             `did you mean "level"?`,
	"[injuries]\npace = \"1d6\"":                     "cannot roll dice",
	"[dying]\nkeeps_turn = \"maybe\"":                "on or off",
	"[bestiary]\nname = \"5e-2015\"":                 "is not known here",
	someMonth + "days = [30, 30, 30]":                "give one for all, or one for each",
	someMonth + "days = 0":                           "from 1 to",
	"[calendar]\ndays = 30\nmonths = [\"A\", \"a\"]": "twice",
}

func check(t *testing.T, text string) ruleset.Problems {
	t.Helper()
	problems, err := ruleset.Check("house.toml", files.Upload{Name: "house.toml", Content: []byte(text)}.FindRules)
	if err != nil {
		t.Fatal(err)
	}
	return problems
}

func TestEachKeysFaultIsToldWithItsLineAndItsFix(t *testing.T) { checkLastLines(t, lastLineFaults) }

func checkLastLines(t *testing.T, faults map[string]string) {
	for text, fix := range faults {
		place := fmt.Sprintf("house.toml:%d:", strings.Count(onRM2+text, "\n")+1)
		problems := check(t, onRM2+text)
		if len(problems) != 1 || !strings.HasPrefix(problems[0].String(), place) || !strings.Contains(problems[0].Message, fix) {
			t.Errorf("%s\n got %q\nwant %s %s", text, []ruleset.Problem(problems), place, fix)
		}
	}
}

func TestLineEndsMakeNoDifference(t *testing.T) {
	const text = onRM2 + "# A comment.\n[rule.hits-rest]\namount = 2\npay = \"smoth\"\n"
	want := fmt.Sprint(check(t, text))
	for _, end := range []string{"\r", "\r\n"} {
		saved := strings.ReplaceAll(text, "\n", end)
		if got := fmt.Sprint(check(t, saved)); got != want || !strings.Contains(got, "house.toml:6:7") {
			t.Errorf("with %q: got %s, want %s", end, got, want)
		}
		if got := mustOpen(t, "house.toml", strings.Replace(saved, "smoth", "smooth", 1)).Rule("hits-rest").Amount; got.String() != "2" {
			t.Errorf("with %q: the amount is %s", end, got)
		}
	}
}

func TestRecoveryIsByDiceOnlyIfTimeRollsForIt(t *testing.T) {
	for text, want := range map[string]bool{
		on("5e", ""): false,
		onRM2 + "[rule.hits-rest]\npay = 'period'\namount = '1d4'":        true,
		onRM2 + aRest + "do = [{ heal = 1, when = '1d6 > 3' }]":           true,
		onRM2 + aDrain + "per = '1h'\namount = '1d4'":                     true,
		onRM2 + "[trigger.t]\non = 'turn-end'\ndo = [{ heal = '1d4' }]":   true,
		onRM2 + "[trigger.t]\non = 'turn-end'\ndo = [{ damage = '1d4' }]": false,
		onRM2 + aStep + "[{ heal = '1d4' }]":                              false,
	} {
		if got := mustOpen(t, "house.toml", text).RecoversByDice(); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
