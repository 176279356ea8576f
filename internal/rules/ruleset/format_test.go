package ruleset_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const onRM2 = "format = 1\nextends = \"rm2\"\n"

func openText(reference, text string) (*ruleset.Book, error) {
	return ruleset.Load(reference, nil, files.Upload{Name: "house.toml", Content: []byte(text)}.FindRules)
}

func mustOpen(t *testing.T, reference, text string) *ruleset.Book {
	t.Helper()
	book, err := openText(reference, text)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestAPartialRuleChangesOnlyItsKeys(t *testing.T) {
	rule := mustOpen(t, "house.toml", onRM2+"name = \"Ours\"\n[rule.pp-sleep]\nper = \"6h\"").Rule("pp-sleep")
	if rule.Per.String() != "6 h" || rule.Amount != nil || rule.DailyLimit == nil {
		t.Errorf("got %+v", rule)
	}
	if rule.Source != "Ours" || rule.Why != "" {
		t.Errorf("the changed rule still cites %q, %q", rule.Source, rule.Why)
	}
}

func TestARuleInFullReplacesTheOldOne(t *testing.T) {
	rule := mustOpen(t, "house.toml", onRM2+`[rule.pp-sleep]
pool = "pp"
during = ["rest", "sleep", "meditate"]
amount = "max / 8"
per = "1h"
pay = "smooth"`).Rule("pp-sleep")
	if rule.DailyLimit != nil || rule.Pay != ruleset.Smooth {
		t.Errorf("got %+v", rule)
	}
}

func TestInsteadTakesOnlyItsOwnActivities(t *testing.T) {
	book := mustOpen(t, "house.toml", onRM2+`[rule.deep-sleep]
pool = "hits"
during = ["sleep", "active"]
amount = 3
per = "1h"
pay = "smooth"
instead = true`)
	if got := book.Rule("hits-rest").During; !slices.Equal(got, []ruleset.Activity{ruleset.Rest, ruleset.Meditate, ruleset.Unconscious}) {
		t.Errorf("hits-rest runs in %v", got)
	}
	if got := ruleset.IDs(book.Recovery); !slices.Equal(got, []string{"hits-rest", "pp-sleep", "deep-sleep"}) {
		t.Errorf("the rules are %v", got)
	}
}

func TestVersionsBuildOnOneAnother(t *testing.T) {
	const drafts = onRM2 + `name = "Drafts"
[version.a.rule.hits-rest]
amount = 2
[version.b.rule.hits-rest]
per = "2h"
[decision.more]
topic = "hits"
status = "proposed"
summary = "More."
[decision.more.change.rule.hits-rest]
amount = 9`
	for reference, want := range map[string]string{
		"house.toml@a": "Drafts@a 2 1 h", "house.toml": "Drafts@b 2 2 h", "house.toml@a+more": "Drafts@a+more 9 1 h",
	} {
		book := mustOpen(t, reference, drafts)
		rule := book.Rule("hits-rest")
		if got := book.ID + " " + rule.Amount.String() + " " + rule.Per.String(); got != want {
			t.Errorf("%s: got %q, want %q", reference, got, want)
		}
	}
}

var faultyFiles = map[string]string{
	`extends = "rm2"`:                           "1:1: the file must say which format",
	"format = 2\nextends = \"rm2\"":             "1:10: format: this Recoup reads format 1",
	"format = 1\nextends = \"rm3\"":             `2:11: extends: no built-in ruleset "rm3"`,
	"format = 1\nextends = \"house.toml\"":      "2:11: extends goes round in a loop",
	"format = 1\nextends = \"/etc/other.toml\"": "files cannot be opened by name",
	"format = 1":                                                            "every ruleset needs [round]",
	onRM2 + "name = “Ours”":                                                 "3:8: this line has curly quotes",
	onRM2 + "[[rule]]":                                                      "3:3: [[double brackets]]",
	onRM2 + "[rule]\npool = \"pp\"":                                         "4:1: each rule needs a heading with an id",
	onRM2 + "[rule.new]\npool = \"pp\"":                                     "3:7: [rule.new] needs amount",
	onRM2 + "[rule.pp-slep]\nremove = true":                                 `did you mean "pp-sleep"?`,
	onRM2 + "[rule.hits-rest]\n  amuont = 2":                                `4:3: [rule.hits-rest] has no key "amuont"`,
	onRM2 + "[rule.hits-rest]\namuont = 2":                                  `did you mean "amount"?`,
	onRM2 + "[rule.hits-rest]\nduring = [\"slep\"]":                         `did you mean "sleep"?`,
	onRM2 + "[rule.hits-rest]\namount = [1]":                                "this takes one value",
	onRM2 + "[rule.hits-rest]\namount = \"co_bonsu\"":                       `4:10: amount: the formula reads "co_bonsu"`,
	onRM2 + "[rule.hits-rest]\namount = \"current\"":                        "only the amount of a period rule can read current",
	onRM2 + "[rule.hits-rest]\namount = \"1d6\"":                            "only the amount of a period rule can roll dice",
	onRM2 + "[rule.hits-rest]\namount = \"all\"":                            "cannot accrue smoothly",
	onRM2 + "[rule.hits-rest]\namount = \"1 / (2 - 2)\"":                    "divides by zero",
	onRM2 + "[rule.hits-rest]\namount = \"max * 9999999999999\"":            "absurd",
	onRM2 + "[rule.hits-rest]\nper = \"0s\"":                                "no time at all",
	onRM2 + "[rule.hits-rest]\nper = 8":                                     "give a unit",
	onRM2 + "[rule.hits-rest]\nper = \"sleep_hours\"":                       "is not a duration",
	onRM2 + "[rule.hits-rest]\nceiling = 33":                                "not a share",
	onRM2 + "[rule.hits-rest]\nfrom = \"hits\"":                             "cannot pay for itself",
	onRM2 + "[rule.hits-rest]\nonly_heals = \"fire\"":                       "the carry has no kind",
	onRM2 + "[rule.hits-rest]\nlink = \"javascript:x\"":                     "must be a web address",
	onRM2 + "[rule.hits-rest]\nwhen = \"pp_once_a_day == 'of'\"":            `never "of"`,
	onRM2 + "[stat.max]":                                                    "already means something else",
	onRM2 + "[stat.a]\ndefault = \"b\"\n[stat.b]\ndefault = \"a\"":          "depends on itself",
	onRM2 + "[option.speed]\nchoices = [\"slow\"]\ndefault = \"fast\"":      `speed cannot be "fast"`,
	onRM2 + "[threshold.hits]\npast = [\"1/2\", \"1/4\"]\npenalty = [1, 2]": "rising shares",
	onRM2 + "[rule.hits-rest]\npool = \"mana\"":                             `pool: "mana" is not known here`,
}

func TestFaultsAreToldWithTheirPlace(t *testing.T) {
	for text, want := range faultyFiles {
		_, err := openText("house.toml", text)
		problems, _ := errors.AsType[ruleset.Problems](err)
		if !slices.ContainsFunc(problems, func(p ruleset.Problem) bool { return strings.Contains(p.String(), want) }) {
			t.Errorf("%s\ngot %v, want %q", text, err, want)
		}
	}
}

func TestEveryFaultIsToldAtOnce(t *testing.T) {
	_, err := openText("house.toml", onRM2+"colour = 1\n[rule.hits-rest]\npool = \"hit\"\npay = \"smoth\"\nper = \"soon\"")
	problems, _ := errors.AsType[ruleset.Problems](err)
	var lines []int
	for _, problem := range problems {
		lines = append(lines, problem.Line)
	}
	if !slices.Equal(lines, []int{3, 5, 6, 7}) {
		t.Errorf("got %v", []ruleset.Problem(problems))
	}
}

func FuzzRuleset(f *testing.F) {
	for text := range faultyFiles {
		f.Add(text)
	}
	for text := range lastLineFaults {
		f.Add(onRM2 + text)
	}
	f.Add(onRM2 + calendar)
	for _, name := range []string{"rmu", "dicemob", "rmss", "5e"} {
		file, _ := builtin.Find(name, ruleset.File{})
		f.Add(file.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		book, err := openText("house.toml", text)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Fatalf("the error is not one plain line: %q", err)
			}
			return
		}
		// This is what opening a campaign does.
		if _, err := book.Text.Open(book.Settings); err != nil {
			t.Fatalf("rules that were accepted do not open again: %v", err)
		}
	})
}

func TestAMistakeIsRefusedButACampaignThatHoldsOneOpens(t *testing.T) {
	const mistake = onRM2 + "[rule.hits-rest]\namount = \"15%\""
	if _, err := openText("house.toml", mistake); err == nil {
		t.Error("the mistake was taken up")
	}
	kept := mustOpen(t, "house.toml", onRM2).Text
	kept[0].Text = mistake
	if _, err := kept.Open(nil); err != nil {
		t.Error(err)
	}
}
