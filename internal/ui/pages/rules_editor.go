package pages

import (
	"regexp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

type editorTab struct {
	Own houseText
	// OnDisk is true if the campaign took its copy from a file, which the page never writes.
	OnDisk bool
	// Earlier is house rules that the campaign no longer plays, if it has any text.
	Earlier houseText
}

type houseText struct{ File, Text string }

// CRLF has to be told apart from the text, since a browser's editor knows only one line ending.
func (h houseText) CRLF() bool { return strings.Contains(h.Text, "\r\n") }

func houseOf(book *ruleset.Book) houseText {
	own := book.Text[0]
	if own.Builtin {
		return houseText{"house.toml", ruletext.Starter(book, ruleset.File{Name: own.Name, Version: own.Version}.Reference())}
	}
	return houseText{own.Name, own.Text}
}

func showEditor(v *Request) (any, error) {
	playing, earlier, err := v.ourRules()
	if err != nil {
		return nil, err
	}
	tab := &editorTab{houseOf(playing), playing.Text[0].Path != "", houseText{earlier.Name, earlier.Text}}
	return rulesPage{Tabs: v.rulesTabs(), Editor: tab}, nil
}

// houseVerdict has either problems or a diff.
type houseVerdict struct {
	Problems, Warnings []ruleset.Problem
	// Own is the table's file as it is now. If that has changed since Draft was begun, Merged has both sets of edits, unless they clash.
	Own           houseText
	Draft, Merged string
	// Name is what to adopt.
	File, Name string
	Diff       ruletext.Diff
	// From and To are the versions that the table plays and would play, and Newer is one that it would still be behind.
	From, To, Newer string
}

// plainFileName has no folder, and nothing that a command would read as a flag, a setting or a version.
var plainFileName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_ .()'-]{0,100}\.toml$`)

func checkDraft(v *Request, table view.Table) (any, error) {
	if err := v.ParseForm(); err != nil {
		return nil, err
	}
	verdict := houseVerdict{Own: houseOf(table.Book()), Draft: v.PostForm.Get("text")}
	verdict.File = verdict.Own.File
	if plainFileName.MatchString(v.PostForm.Get("file")) {
		verdict.File = v.PostForm.Get("file")
	}
	verdict.Merged, _ = edit.Merge(v.PostForm.Get("base"), verdict.Own.Text, verdict.Draft)
	v.Upload = files.Upload{Name: verdict.File, Content: []byte(verdict.Draft)}
	checked, err := Ask[dispatch.Checked](v, "rules", "check", verdict.File)
	if err != nil {
		return nil, err
	}
	verdict.Warnings = checked.Warnings
	if verdict.Problems = checked.Problems; len(verdict.Problems) > 0 {
		return verdict, nil
	}
	rules := files.Table(table.Book(), v.Upload)
	verdict.Name = rules.Next(verdict.File)
	next, err := rules.Open(verdict.Name, nil)
	if err != nil {
		return nil, err
	}
	diff, err := Ask[dispatch.Diff](v, "rules", "diff", verdict.Name)
	verdict.Diff, verdict.To = diff.Diff, next.Text[0].Version
	verdict.Newer = next.Lineage[0].Newer(verdict.To)
	if played := table.Book().Text[0]; !played.Builtin {
		verdict.From = played.Version
	}
	return verdict, err
}
