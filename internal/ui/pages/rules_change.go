package pages

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

type changeTab struct {
	From, To rulesetMenu
	// Played names the built-in rules beneath the campaign's.
	Played string
	// Options are those of To, as the campaign would have them.
	Options []optionField
	Notices []campaign.Notice
}

func showChange(v *Request, table view.Table) (any, error) {
	ours := table.Book()
	tab := &changeTab{From: v.menuOf("from", ""), To: v.menuOf("to", ""), Played: editionOf(ours).Reference()}
	if tab.To.Chosen == "" {
		tab.Notices = campaign.NoticesFor(ours)
	}
	// The preview tells of rules that cannot be opened.
	if from, err := files.Table(ours, v.Upload).Open(tab.From.Chosen, nil); err == nil {
		tab.From.name(from.Name)
	}
	if to, err := files.Table(ours, v.Upload).Open(tab.To.Chosen, nil); err == nil {
		tab.To.name(to.Name)
		tab.Options = optionFields(to, cmp.Or(tab.To.Chosen, "ours"))
	}
	return rulesPage{Tabs: v.rulesTabs(), Change: tab}, nil
}

func editionOf(book *ruleset.Book) ruleset.File {
	return lists.Find(book.Text, func(file ruleset.File) bool { return file.Builtin })
}

// rulesPreview is what would come of a form on the Rules pages.
type rulesPreview struct {
	Playing, Note string
	// Diff is nil while the form has the rules as they are played.
	Diff *ruletext.Diff
	// Command is a pageCommand in JSON that makes just this change. It is "" if there is a Refusal, or nothing to adopt.
	Command string
	Refusal *usererror.Error
	// Leaves is true of a move to other rules, which asks first.
	Leaves bool
}

// offer tries a command, so that the page has a button only for one that would be played.
func (p *rulesPreview) offer(v *Request, verb string, words ...string) error {
	if _, err := Ask[dispatch.Changed](v, slices.Concat([]string{verb}, words, []string{"--dry-run"})...); err != nil {
		p.Refusal = plainRefusal(err)
		return nil
	}
	given := pageCommand{Command: Command{Line: verb}, Words: words}
	if v.Upload.Name != "" {
		given.File = &v.Upload
	}
	encoded, err := json.Marshal(given)
	p.Command = string(encoded)
	return err
}

// postedSettings gives the options that the reader has changed, as OPTION=VALUE.
func (v *Request) postedSettings() (settings []string) {
	for _, name := range slices.Sorted(maps.Keys(v.PostForm)) {
		if strings.HasSuffix(name, "=") {
			settings = append(settings, name+v.PostForm.Get(name))
		}
	}
	return settings
}

func previewChange(v *Request, table view.Table) (any, error) {
	if err := v.ParseForm(); err != nil {
		return nil, err
	}
	ours, from, to, settings := table.Book(), v.PostForm.Get("from"), v.PostForm.Get("to"), v.postedSettings()
	preview := rulesPreview{Playing: ours.Name, Note: "Change an option, or choose other rules.", Leaves: to != ""}
	if from == "" && to == "" && len(settings) == 0 {
		return preview, nil
	}
	diff, err := Ask[dispatch.Diff](v, append([]string{"rules", "diff", from, to}, settings...)...)
	if err != nil {
		return nil, err
	}
	var books [2]*ruleset.Book
	for i, name := range []string{from, to} {
		if books[i], err = files.Table(ours, v.Upload).Open(name, nil); err != nil {
			return nil, err
		}
	}
	if preview.Diff, preview.Note = &diff.Diff, ""; from != to {
		preview.Note = "From " + books[0].Name + " to " + books[1].Name + "."
	}
	switch {
	case to == "" && len(settings) > 0:
		err = preview.offer(v, "option", settings...)
	// An earlier version with a change that the table already plays is shown only as history.
	case to != "" && !slices.ContainsFunc(books[1].Text[0].Proposals, ours.Includes):
		err = preview.offer(v, "adopt", append([]string{to}, settings...)...)
	}
	return preview, err
}
