package pages

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/compare"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/rules"
)

func (v *Request) resultOf(line command.Line, reply console.Reply, failed error) commandResult {
	if failed != nil {
		shown := refusedResult(failed)
		// Every fix is the GM's to make.
		if v.Player != "" {
			shown.Fixes = nil
		}
		return shown
	}
	shown := commandResult{Kind: "answer", Title: phrase.Capital(line.Verb.Name)}
	_, invites := reply.(console.Invited)
	switch {
	case line.DryRun():
		shown.Kind = "preview"
	// A link is shown only once, so it must not fade away.
	case line.Writes() && !invites:
		shown.Kind = "done"
	}
	// The command may have been played, so a fault in telling of it is no refusal.
	state, err := v.State()
	if err == nil {
		shown.HTML, err = v.replyHTML(state.Book, reply)
	}
	if err != nil {
		shown.HTML = template.HTML(template.HTMLEscapeString(err.Error()))
	}
	return shown
}

func (v *Request) replyHTML(book *rules.Book, reply console.Reply) (template.HTML, error) {
	switch reply := reply.(type) {
	case console.Changed:
		if reply.DryRun && reply.Passed > 0 {
			return render("passage", passage{reply.Labelled(book)})
		}
		return render("entry", reply.Labelled(book))
	case console.Why:
		return render("why", reply.Why)
	case console.Log:
		return render("entries", newestFirst(reply.Log, book))
	case console.Recap:
		return render("recap", reply)
	case console.Status:
		return render("status", reply.Status)
	case console.Bestiary:
		return render("bestiary", listedFoes(book, reply.Foes))
	case console.Encounters:
		return render("encounters", reply)
	case console.Remedies:
		return render("remedies", reply)
	case console.Invited:
		return render("invited", reply)
	case console.Invitations:
		return render("invitations", reply)
	case console.Revoked:
		return render("revoked", reply)
	case console.Forecast, console.Plan, console.Fate, console.Odds, *compare.Comparison:
		answer, err := answerOf(v.Context(), reply)
		return answer.HTML, err
	}
	return rulesReplyHTML(reply)
}

func rulesReplyHTML(reply console.Reply) (template.HTML, error) {
	switch reply := reply.(type) {
	case console.Rulesets:
		return render("rulesets", reply.Rulesets)
	case console.Reference:
		return render("rules-reference", referenceOf(reply.Reference))
	case console.Tracker:
		return render("rules-tracker", decisionsTab{Tracker: reply.Tracker, Empty: report.NoDecisions(reply.Tracker)})
	case console.Diff:
		return render("rules-diff", reply.Diff)
	case console.Checked:
		return render("rules-checked", reply)
	case console.Amended:
		return render("rules-unsaved", nil)
	}
	return "", fmt.Errorf("no page shows a %T", reply)
}

type help struct {
	Groups []command.Group
	Book   *rules.Book
}

// helpFor answers "help" and "help VERB", which are not of the grammar.
func (v *Request) helpFor(text string) (shown commandResult, wanted bool) {
	words := strings.Fields(text)
	if len(words) == 0 || !strings.EqualFold(words[0], "help") {
		return commandResult{}, false
	}
	state, err := v.State()
	if err != nil {
		return refusedResult(err), true
	}
	name, data := "help", any(help{command.Groups, state.Book})
	shown = commandResult{Kind: "answer", Title: "Commands"}
	if len(words) > 1 {
		verb, err := command.Lookup(words[1])
		if err != nil {
			return refusedResult(err), true
		}
		name, data, shown.Title = "help-verb", verb, verb.Summary
	}
	if shown.HTML, err = render(name, data); err != nil {
		return refusedResult(err), true
	}
	return shown, true
}
