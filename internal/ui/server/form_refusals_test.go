package server_test

import (
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

var refusalText = regexp.MustCompile(`role="alert">(.*)</p>`)

// refusalIn takes a page's outcome, in JSON.
func refusalIn(t *testing.T, outcome string) string {
	t.Helper()
	var told struct{ HTML string }
	if err := json.Unmarshal([]byte(outcome), &told); err != nil || !refusalText.MatchString(told.HTML) {
		t.Fatalf("no refusal in %s", outcome)
	}
	return html.UnescapeString(refusalText.FindStringSubmatch(told.HTML)[1])
}

func TestAFormsRefusalNamesItsLabelAndOnlyLimitsThatMeanSomething(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Aria hits=30/42 pp=20")
	for line, want := range map[string]string{
		"set Aria pp.current=x":                 `power points must be a whole number, not "x"`,
		"set Aria pp.current=9999999999999":     "power points cannot be as high as 9999999999999",
		"set Aria hits=0":                       "hits must be at least 1, not 0",
		"set Aria co_bonus=1.5":                 "Constitution bonus must be a whole number, not 1.5",
		"set Aria co_bonus=-99999999":           "Constitution bonus cannot be as low as -99999999",
		"set Aria co_bonus=99999999":            "Constitution bonus must be at most 1000000, not 99999999",
		"set Aria sleep_hours=30":               "hours of sleep needed must be from 0.25 to 24, not 30",
		`plan --target "Aria hits=lots"`:        `a target must be a whole number, not "lots"`,
		"adopt no.such":                         `there is nothing here called "no.such"`,
		"compare rm2 --sweep level=1..3":        "no ruleset can play that sweep: the character has no pool to fill: fill in its hits",
		"compare rm2 --drained --sweep pp=1..3": "--drained is for the party, and goes with no scenario or sweep",
	} {
		if got := refusalIn(t, table.Send(table.Token, "POST", "/do", fmt.Sprintf(`{"line": %q}`, line)).Body); got != want {
			t.Errorf("%s says %q", line, got)
		}
	}
}

func TestARefusedProposalGivesNoAdviceAboutAFile(t *testing.T) {
	table := browser.Serve(t, "new rm2")
	for change, want := range map[string]string{
		"hits-rest.amount=":    "Amount: this cannot be left empty",
		"hits-rest.during=[]":  "While: this cannot be left empty",
		"hits-rest.amount=all": "Amount: “all” cannot be paid bit by bit: give “max”, or pay it after an unbroken time",
		"hits-rest.pay=round":  "For each: a rule that pays each round takes no time: leave this empty, or pay it after an unbroken time",
		"pp-sleep.pay=smooth\nrule.pp-sleep.amount=2": "Daily limit: it counts payments, and would now count points: " +
			"empty it, or give another",
	} {
		form := url.Values{"step": {"propose"}, "summary": {"A change."}, "change": {"rule." + change}}
		answer := table.Send(table.Token, "POST", "/rules/decisions", form.Encode(), "Content-Type: application/x-www-form-urlencoded")
		outcome := regexp.MustCompile(`data-refused="(.*?)"`).FindStringSubmatch(answer.Body)[1]
		if got := refusalIn(t, html.UnescapeString(outcome)); got != "that cannot be recorded: "+want {
			t.Errorf("%s says %q", change, got)
		}
	}
}
