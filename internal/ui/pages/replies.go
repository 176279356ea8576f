package pages

import (
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/wording"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func (v *Request) resultOf(line command.Line, reply dispatch.Reply, failed error) commandResult {
	if failed != nil {
		shown := refusedResult(failed)
		// Every fix is the GM's to make.
		if !v.IsGM() {
			shown.Fixes = nil
		}
		return shown
	}
	shown := commandResult{Kind: "answer", Title: phrase.Capital(line.Verb.Name)}
	_, invites := reply.(dispatch.Invited)
	switch {
	case line.DryRun():
		shown.Kind = "preview"
	// A link is shown only once, so it must not fade away.
	case line.Writes() && !invites:
		shown.Kind = "done"
	}
	// The command may have been played, so a fault in telling of it is no refusal.
	var err error
	if shown.HTML, err = v.replyHTML(reply); err != nil {
		shown.HTML = template.HTML(template.HTMLEscapeString(err.Error()))
	}
	return shown
}

func (v *Request) replyHTML(reply dispatch.Reply) (template.HTML, error) {
	switch reply := reply.(type) {
	case dispatch.Changed:
		if reply.DryRun && reply.Passed > 0 {
			return render("passage", reply.Entry)
		}
		return render("entry", reply.Entry)
	case dispatch.Why:
		return render("why", reply.Why)
	case dispatch.Log:
		return render("entries", newestFirst(reply.Log))
	case dispatch.Recap:
		return render("recap", reply)
	case dispatch.Status:
		return render("status", reply.Status)
	case dispatch.Bestiary:
		return render("bestiary", reply.Foes)
	case dispatch.Encounters:
		return render("encounters", reply)
	case dispatch.Remedies:
		return render("remedies", reply)
	case dispatch.Invited:
		return render("invited", reply)
	case dispatch.Invitations:
		return render("invitations", reply)
	case dispatch.Revoked:
		return render("revoked", reply)
	case dispatch.Forecast:
		return forecastHTML(v.Context(), reply)
	case dispatch.Plan:
		return render("plan-answer", reply)
	case dispatch.Fate:
		return render("fate-answer", wording.Fate(reply.Fate))
	case dispatch.Odds:
		return render("odds-answer", shownOdds{reply.Odds})
	case *compare.Comparison:
		return render("compare-answer", shownComparison{reply})
	case dispatch.Rulesets:
		return render("rulesets", reply.Rulesets)
	case dispatch.Reference:
		return render("rules-reference", reply)
	case dispatch.Tracker:
		return render("rules-tracker", reply.Tracker)
	case dispatch.Diff:
		return render("rules-diff", reply.Diff)
	case dispatch.Checked:
		return render("rules-checked", reply)
	case dispatch.Kept:
		return render("rules-kept", reply)
	case dispatch.Amended:
		return render("rules-unsaved", nil)
	}
	return "", fmt.Errorf("no page shows a %T", reply)
}

type help struct {
	Groups []command.Group
	Book   *ruleset.Book
}

// helpFor answers "help" and "help VERB", which are not of the grammar.
func (v *Request) helpFor(text string) (shown commandResult, wanted bool) {
	words := strings.Fields(text)
	if len(words) == 0 || !strings.EqualFold(words[0], "help") {
		return commandResult{}, false
	}
	table, err := v.Table()
	if err != nil {
		return refusedResult(err), true
	}
	name, data := "help", any(help{command.Groups, table.Book()})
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

func RefusalOf(err error) *usererror.Error {
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		err = usererror.New(usererror.TooLarge, "the request is too large: the limits are %d KB for a command, %d MB for a file "+
			"(%d MB from a player) and %d MB for several", limits.LineBytes>>10, limits.FileBytes>>20, limits.PlayerFileBytes>>20,
			limits.UploadBytes>>20)
	}
	return usererror.From(err)
}

// plainRefusal leaves out advice about flags and settings, for which a page has buttons and fields.
func plainRefusal(err error) *usererror.Error {
	refused := RefusalOf(err)
	if _, advises := errors.AsType[*usererror.Advice](err); advises {
		refused.Message = usererror.Plain(err)
	}
	return refused
}

func refusedResult(failed error) commandResult {
	refused := plainRefusal(failed)
	shown := commandResult{Kind: "refused", HTML: refusalHTML(refused.Message), Detail: refused.Detail}
	if refused.Code == usererror.NeedsAnyway {
		shown.Kind = "anyway"
	}
	if advice, is := errors.AsType[*usererror.Advice](failed); is {
		shown.Fields, shown.Fixes = advice.Fields, advice.Fixes
	}
	return shown
}

func refusalHTML(message string) template.HTML {
	html, err := render("refusal", usererror.Error{Message: message})
	if err != nil {
		return template.HTML(template.HTMLEscapeString(message))
	}
	return html
}
