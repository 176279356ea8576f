package edit_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

const head = "# Ours.\nformat = 1\nextends = \"rm2\"\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func file(text string) ruleset.File { return ruleset.File{Name: "a.toml", Text: text} }

func finder(text string) ruleset.Finder {
	return files.Upload{Name: "a.toml", Content: []byte(text)}.FindRules
}

func TestARoundLeavesTheRestOfTheFileAlone(t *testing.T) {
	proposal := ruleset.Decision{ID: "calm", Topic: "pp", Date: "2025-01-01", Summary: `Say "om" \ rest.`, Reason: "It is slow."}
	changes := []ruleset.Setting{
		{Name: "rule.pp-sleep.during", Value: `[sleep, "meditate"]`}, {Name: "round.length", Value: "6s"},
		{Name: "rule.pp-sleep.amount", Value: `"max / 4"`},
	}
	const want = head + `
[decision.calm]
topic = "pp"
status = "accepted"
overrides = []
version = "1.1"
date = "2025-02-02"
summary = "Say \"om\" \\ rest."
reason = "It is slow."
verdict = "It played well."
verdict_link = "https://example.com/t"

[decision.calm.change.rule.pp-sleep]
during = ["sleep", "meditate"]
amount = "max / 4"

[decision.calm.change.round]
length = "6s"
# A note at the end.

[version.original]

[version."1.1"]
date = "2025-02-02"

[version."1.1".rule.pp-sleep]
during = ["sleep", "meditate"]
amount = "max / 4"

[version."1.1".round]
length = "6s"
`
	for _, ending := range []string{"\n", "\r\n"} {
		text := must(edit.Propose(file(strings.ReplaceAll(head, "\n", ending)), proposal, changes)) + "# A note at the end."
		verdict := edit.Verdict{ID: "calm", Date: "2025-02-02", Reason: "It played well.", Link: "https://example.com/t"}
		if diff := cmp.Diff(strings.ReplaceAll(want, "\n", ending), must(edit.Accept(file(text), verdict, "1.1", nil))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTheNewVersionPlaysAsTheTrialDidHoweverTheProposalIsWritten(t *testing.T) {
	const facts = "topic = 'x'\nstatus = 'proposed' # keep me\nsummary = '''Two\nlines.'''\n"
	for name, written := range map[string]string{
		"headings": "[decision.p]\n" + facts + "[decision.p.change.rule.hits-rest]\nduring = [\n 'rest', # why\n 'active',\n]\n",
		"dotted":   "[decision.p]\n" + facts + "date = 2025-01-01\nchange.rule.hits-rest.amount = 7",
		"inline":   "decision.p = {topic='x', status='proposed', summary='s', change = {rule = {hits-rest = {amount = 7}}}} # keep me\n",
		"from top": "  decision.p.topic = 'x'\n  decision.p.status = 'proposed' # keep me\n" +
			"decision.p.summary = 's'\ndecision.p.change.round.length = '6s'\n",
		"capitals": "[Decision.P]\n" + strings.Replace(facts, "status", `"Status"`, 1) + "[Decision.P.Change.Rule.Hits-Rest]\nAmount = 7\n",
		"removal": "[decision.p]\n" + facts + "[decision.p.change.rule.hits-rest]\nremove = true\n" +
			"[decision.p.change.dying]\nremove = true\n",
		"no keys": "[decision.p]\n" + facts + "[decision.p.change.kind.acid]\n[decision.p.change.round]\nlength = '6s'\n",
	} {
		t.Run(name, func(t *testing.T) {
			before := head + written
			after := must(edit.Accept(file(before), edit.Verdict{ID: "p", Date: "2026", Reason: "Good."}, "two", nil))
			if problems := must(ruleset.Check("a.toml", finder(after))); len(problems) > 0 || !strings.Contains(after, " # keep me\n") {
				t.Fatalf("%v in\n%s", problems, after)
			}
			for old, now := range map[string]string{"a.toml+p": "a.toml", "a.toml": "a.toml@original"} {
				from, to := must(ruleset.Load(old, nil, finder(before))), must(ruleset.Load(now, nil, finder(after)))
				if differences := ruletext.Differences(from, to, ruletext.GM); len(differences) > 0 || len(from.Kinds) != len(to.Kinds) {
					t.Errorf("%s is not what %s was: %v", now, old, differences)
				}
			}
			got := file(after).Origin().Decisions[0]
			if got.Status != ruleset.Accepted || got.Version != "two" || got.Date != "2026" || got.Verdict != "Good." {
				t.Errorf("the decision is %+v", got)
			}
		})
	}
}

func TestTheNewestVersionTakesMoreUnlessTheyClash(t *testing.T) {
	text := head
	for id, key := range map[string]string{"a": "rule.hits-rest.amount", "b": "rule.pp-sleep.amount", "c": "rule.hits-rest.per"} {
		text = must(edit.Propose(file(text), ruleset.Decision{ID: id, Topic: "x", Summary: "s"},
			[]ruleset.Setting{{Name: key, Value: "3"}}))
	}
	text = must(edit.Accept(file(text), edit.Verdict{ID: "a"}, "two", nil))
	text = must(edit.Accept(file(text), edit.Verdict{ID: "b"}, "two", nil))
	if !strings.Contains(text, "[version.two.rule.hits-rest]") || !strings.Contains(text, "[version.two.rule.pp-sleep]") {
		t.Error(text)
	}
	for _, refused := range [][3]string{
		{"c", "two", "changes rule.hits-rest already"}, {"c", "original", "earlier version"}, {"c", "a b", "will not do"},
		{"a", "three", "accepted already"}, {"d", "three", "no proposal"},
	} {
		_, err := edit.Accept(file(text), edit.Verdict{ID: refused[0]}, refused[1], nil)
		if err == nil || !strings.Contains(err.Error(), refused[2]) {
			t.Errorf("%v: %v", refused, err)
		}
	}
}

func TestAChangeOfMindKeepsTheRejectionApart(t *testing.T) {
	proposal := ruleset.Decision{ID: "calm", Topic: "pp", Summary: "Calm."}
	text := must(edit.Propose(file(head), proposal, []ruleset.Setting{{Name: "rule.pp-sleep.amount", Value: "3"}}))
	text = must(edit.Reject(file(text), edit.Verdict{ID: "calm", Reason: "Too god.", Link: "https://example.com/no"}, ""))
	text = must(edit.Reject(file(text), edit.Verdict{ID: "calm", Reason: "Too good."}, ""))
	text = must(edit.Accept(file(text), edit.Verdict{ID: "calm", Reason: "Monks asked."}, "two", nil))
	const want = "Monks asked. (It was rejected at first: Too good. https://example.com/no)"
	got := file(text).Origin().Decisions[0]
	if got.Reason+got.Link+got.VerdictLink != "" || got.Verdict != want {
		t.Errorf("the decision is %+v", got)
	}
}

func TestStepsAndInlineTablesCanBeProposedAndAccepted(t *testing.T) {
	const written = `[trigger.t]
on = "damage"
do = [{ heal = "max(1, co_bonus)", when = "state == 'ok'" }, { tell = "can't, \"won't\" {}", number = 2 }]
[condition.c]
adds = { hits = 6, pp = -1 }
`
	want := must(ruleset.Load("a.toml", nil, finder(head+written)))
	for _, typed := range [][2]string{
		{`[{ heal = "max(1, co_bonus)", when = "state == 'ok'" }, { tell = "can't, \"won't\" {}", number = 2 }]`, `{ hits = 6, pp = -1 }`},
		{`[{heal=max(1, co_bonus), when=state == 'ok'}, {tell="can't, \"won't\" {}", number='2'},]`, `{hits=6,"pp"=-1}`},
	} {
		text := must(edit.Propose(file(head), ruleset.Decision{ID: "p", Topic: "x", Summary: "s"}, []ruleset.Setting{
			{Name: "trigger.t.on", Value: "damage"}, {Name: "trigger.t.do", Value: typed[0]}, {Name: "condition.c.adds", Value: typed[1]},
		}))
		accepted := must(edit.Accept(file(text), edit.Verdict{ID: "p"}, "two", nil))
		for name, text := range map[string]string{"a.toml+p": text, "a.toml": accepted} {
			if found := ruletext.Differences(want, must(ruleset.Load(name, nil, finder(text))), ruletext.GM); len(found) > 0 {
				t.Errorf("%v in\n%s", found, text)
			}
		}
	}
}
