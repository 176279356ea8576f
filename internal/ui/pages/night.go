package pages

import (
	"fmt"
	"html/template"
	"slices"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// nightDialog is a plan, with a dry run of it.
type nightDialog struct {
	view.NightPlan
	// Outcome is the dry run's; the night can be played unless it was refused.
	Outcome commandResult
	Notes   []string
	// Danger warns of those who bleed or are dying. The Outcome is then that of going on anyway.
	Danger template.HTML
}

func (p nightDialog) Playable() bool { return p.Outcome.Kind != "refused" }

func showNight(v *Request, table view.Table) (any, error) {
	plan, err := table.NightPlan(v.nightForm())
	p := nightDialog{NightPlan: plan}
	if err != nil {
		p.Outcome = refusedResult(err)
		return p, nil
	}
	words := []string{p.Night.Short(), "--dry-run"}
	if p.Rota != "" {
		words = append(words, "--watch="+p.Rota)
	}
	line, reply, err := v.Play(Command{Line: "camp"}, words)
	if err != nil && RefusalOf(err).Code == usererror.NeedsAnyway {
		p.Danger = refusedResult(err).HTML
		line, reply, err = v.Play(Command{Line: "camp"}, append(words, "--anyway"))
	}
	if night, played := reply.(dispatch.Changed); played {
		// The plan is about the party, and who loses out matters most.
		p.Notes, night.Notes = night.Notes, nil
		night.Changes = slices.DeleteFunc(night.Changes, func(c view.Change) bool {
			return !slices.ContainsFunc(p.Party, func(member view.Member) bool { return member.ID == c.ID })
		})
		reply = night
	}
	p.Outcome = v.resultOf(line, reply, err)
	return p, nil
}

func (v *Request) nightForm() view.NightForm {
	// A field that the form has not sent yet counts as 0.
	number := func(field string) int {
		n, _ := strconv.ParseInt(v.FormValue(field), 10, 32)
		return int(n)
	}
	seconds := func(field string) gametime.Duration { return gametime.Duration(max(number(field), 0)) }
	form := view.NightForm{
		WatchOnly: v.FormValue("only") == "watch", Length: v.FormValue("length"), Standing: v.FormValue("standing"), More: number("more"),
		Ambush: seconds("ambush"), Middle: seconds("middle"), Latest: seconds("latest"),
	}
	// Of last night's plan, only the watches are worth having again.
	if form.Editing = v.Form.Has("more"); !form.Editing {
		form.Length, form.Ambush, form.Middle = "", 0, 0
	}
	if v.Form.Has("watches") {
		form.Watches = make([]view.WatchForm, min(max(number("watches"), 0), limits.Watches))
	}
	for i := range form.Watches {
		form.Watches[i] = view.WatchForm{Length: v.FormValue(fmt.Sprint("length-", i)), Sentries: v.Form[fmt.Sprint("sentry-", i)]}
	}
	return form
}
