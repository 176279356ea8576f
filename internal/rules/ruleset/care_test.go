package ruleset_test

import "testing"

const (
	aTable     = "[table.t]\nrows = [[1, 2]]\n"
	aChoice    = anAction + "choice = \"c\"\nchoices = [\"low\", \"high\"]\n"
	anOwedRoll = "[action.o]\nunanswered = \"roll\"\ndo = [{ heal = 1 }]\n"
	onAnInjury = "[action.a]\nabout = \"injury\"\ndo = "
	onAWound   = "[action.a]\nabout = \"wound\"\ndo = "
	aTreatment = onAnInjury + "[{ treat = 1 }]\n"
	// oneLine is for a key that is missing, which is told at the heading.
	oneLine      = "[action]\na = { do = [{ heal = 1 }], "
	everySoOften = aTrigger + "on = \"every\"\n"
)

func TestFaultsInTablesAndNamedFormulas(t *testing.T) {
	checkLastLines(t, map[string]string{
		"[table.t]":                       "needs rows",
		"[table.t]\nrows = 5":             "with its heading first",
		"[table.t]\nrows = [[]]":          "each row needs",
		"[table.t]\nrows = [1]":           "each row needs a heading and 1 number",
		"[table.t]\nrows = [[1, 2], [3]]": "each row needs a heading and 1 number",
		"[table.t]\ncolumns = [\"a\", \"b\"]\nrows = [[1, 2]]":                   "each row needs a heading and 2 numbers",
		"[table.t]\nrows = [[1, \"many\"]]":                                      "many",
		"[table.t]\nrows = [[1, 9999999]]":                                       "the limit is",
		"[table.t]\nrows = [[5, 1], [5, 2]]":                                     "they must rise",
		"[table.t]\nrows = [[5, 1], [\"elf\", 2]]":                               "only numbers, or only words",
		"[table.t]\nrows = [[\"elf\", 1], [\"Elf\", 2]]":                         "twice",
		"[table.t]\nrows = [[1, 2, 3]]\ncolumns = [9, 1]":                        "they must rise",
		aTable + "colums = [\"a\"]":                                              `did you mean "columns"?`,
		aTable + aStep + `[{ heal = "t(1, 2)" }]`:                                "read as t(row)",
		aTable + aStep + `[{ heal = "t" }]`:                                      "t(",
		aTable + aStep + `[{ heal = "t(levl)" }]`:                                `did you mean "level"?`,
		"[table.days]\nrows = [[1, 2]]\n" + aStep + `[{ heal = "dayz(1)" }]`:     `did you mean "days"?`,
		"[table.t]\nrows = [[\"elf\", 2]]\n" + aStep + `[{ heal = "t('orc')" }]`: `no "orc"`,
		"[formula.f]":                    "needs value",
		"[formula.f]\nvalue = \"1 +\"":   "cannot be read",
		"[formula.f]\nvalue = \"f + 1\"": "depends on itself",
		"[formula.f]\nvalue = \"levl\"\n" + aStep + `[{ heal = "f" }]`:     `did you mean "level"?`,
		"[formula.frailty]\nvalue = 1\n" + aStep + `[{ heal = "frailt" }]`: `did you mean "frailty"?`,
		"[formula.f]\nvalue = \"1d6\"\n[condition.c]\npenalty = \"f\"":     "cannot roll dice",
		aStep + `[{ heal = "1d20oe" }]`:                                    "write 1d20!",
		aStep + `[{ heal = "1d1!" }]`:                                      "never stop",
	})
}

func TestFaultsInConditionsThatComeAndGo(t *testing.T) {
	const c = "[condition.c]\n"
	checkLastLines(t, map[string]string{
		c + `while = "hits.curent < 3"`:                                   `did you mean "hits.current"?`,
		c + `while = "1d6 > 3"`:                                           "cannot roll dice",
		c + "while = \"level\"\nends_after_fight = true":                  "keep one of the two",
		c + "while = \"level\"\nlasts_while = \"rest\"":                   "keep one of the two",
		c + "while = \"level\"\n" + aStep + `[{ mark = "c" }]`:            "by its own while",
		c + "while = \"level\"\n" + aStep + `[{ unmark = "c" }]`:          "by its own while",
		c + `ends_after_fight = "state == 'okk'"`:                         `did you mean "ok"?`,
		c + "wears_off_during = \"rest\"\nwears_off = \"soon\"":           `write it like "8h"`,
		c + "wears_off = \"1m\"\nwears_off_during = \"slep\"":             `did you mean "sleep"?`,
		c + `state = "unconsciouz"`:                                       `did you mean "unconscious"?`,
		c + `holds_death = "maybe"`:                                       "on or off",
		"[stat.s]\ntype = \"kinds\"\n" + c + `multiplies = { s = 2 }`:     "is not known here",
		"[stat.s]\ntype = \"immunities\"\ndefault = \"pron\"":             `did you mean "prone"?`,
		"[stat.s]\ntype = \"immunities\"\n" + c + `adds = { s = "pron" }`: `did you mean "prone"?`,
		"[letters]\nd = \"prone\"":                                        "not d alone",
		"[letters]\np = \"pron\"":                                         `did you mean "prone"?`,
		"[quality.level]":                                                 "same name",
		"[injury.bone]\nalias = \"rib\"":                                  `did you mean "aliases"?`,
		"[damage]\nrolls_once = \"maybe\"":                                "on or off",
		"[threshold.hits]\npast = [\"1/2\", \"all\", \"3/4\"]":            "must be rising",
	})
}

func TestFaultsInChoicesOwedRollsAndTasks(t *testing.T) {
	checkLastLines(t, map[string]string{
		aChoice + `default_choice = "hihg"`:                             `did you mean "high"?`,
		aChoice + `values = [1]`:                                        "give one for each",
		aChoice + `when = "c == 'hihg'"`:                                `did you mean "high"?`,
		anAction + "choices = [\"a\"]\nchoice = \"level\"":              "is taken",
		aStep + `[{ keep = "level", number = 1 }]`:                      "is taken",
		aStep + `[{ keep = "k" }]`:                                      "needs number",
		aStep + `[{ heal = "kept" }, { keep = "kept", number = 1 }]`:    "kept",
		aStep + `[{ heal = "first_die" }]`:                              "give the action a check",
		aStep + `[{ mark = "prone", until = "turn ends" }]`:             `did you mean "turn end"?`,
		anOwedRoll + aStep + `[{ ask = "oo" }]`:                         `did you mean "o"?`,
		anOwedRoll + aStep + `[{ ask = "o", modifier = "levl" }]`:       `did you mean "level"?`,
		aStep + `[{ ask = "a" }]`:                                       "if nobody rolls",
		anOwedRoll + "about = \"injury\"\n" + aStep + `[{ ask = "o" }]`: "is about one injury",
		anAction + `unanswered = "rol"`:                                 `did you mean "roll"?`,
		anAction + "takes = \"1m\"\nunanswered = \"roll\"":              "takes no time",
		oneLine + "only_when_asked = true }":                            "needs unanswered",
		oneLine + "broken_off = [{ heal = 1 }] }":                       "needs takes",
		anAction + "takes = \"1m\"\nbroken_off = [{ hael = 1 }]":        `did you mean "heal"?`,
		oneLine + `takes = "1m", outcome.x = { takes = "1s" } }`:        "needs at_start",
		anAction + `recover = "maybe"`:                                  "on or off",
		everySoOften + "during = \"active\"\nper = \"0s\"":              "give at least 1s",
		everySoOften + "per = \"1m\"\nduring = \"activ\"":               `did you mean "active"?`,
		aTrigger + "on = \"fight-end\"\nper = \"1m\"":                   `no key "per"`,
		aTrigger + "on = \"damage\"\nwhen = \"damage.fier\"":            `did you mean "damage.fire"?`,
		"[pool.p]\nmax = \"1 + in_figt\"":                               "in_figt",
	})
}

func TestFaultsInInjuriesAndWounds(t *testing.T) {
	checkLastLines(t, map[string]string{
		anAction + `about = "injuri"`:                                        `did you mean "injury"?`,
		aStep + `[{ injure = 5, type = "bon" }]`:                             `did you mean "bone"?`,
		aStep + `[{ treat = 5 }]`:                                            `about = "injury"`,
		onAWound + `[{ leave = 5 }]`:                                         `about = "injury"`,
		onAnInjury + `[{ stanch = 5 }]`:                                      `about = "wound"`,
		aStep + `[{ reopen = true }]`:                                        `about = "wound"`,
		onAWound + `[{ reopen = false }]`:                                    "write reopen = true",
		onAWound + `[{ stanch = 1, for = "soon" }]`:                          `write it like "8h"`,
		aStep + `[{ heal = "injury.penalty" }]`:                              `about = "injury"`,
		aStep + `[{ heal = "wound.bleeding" }]`:                              `about = "wound"`,
		onAnInjury + `[{ treat = "injury.penalt" }]`:                         `did you mean "injury.penalty"?`,
		onAnInjury + `[{ treat = 1, when = "injury.type == 'bon'" }]`:        `did you mean "bone"?`,
		"[injuries]\nusual_type = \"bon\"":                                   `did you mean "bone"?`,
		"[injuries]\nbleeding_type = \"skn\"":                                `did you mean "skin"?`,
		"[injuries]\nshared_clock = 2":                                       `write it like "1/2"`,
		"[injuries]\nwounds_apart = \"maybe\"":                               "on or off",
		aTreatment + "[injuries]\ntreatment = \"aa\"":                        `did you mean "a"?`,
		anAction + "[injuries]\ntreatment = \"a\"":                           `give a about = "injury"`,
		aTreatment + "[injuries]\ntreatment = \"a\"\nmagic_care = \"spell\"": "is not known here",
	})
}
