package pages

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/readymade"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// houseTab is the ready-made house rules that suit the campaign.
type houseTab struct {
	Name  string
	Rules []readyMadeOffer
}

type readyMadeOffer struct {
	readymade.Rule
	Played  bool
	Numbers []optionField
}

func showHouse(v *Request, table view.Table) (any, error) {
	book := table.Book()
	offers := lists.Map(readymade.For(book), func(rule readymade.Rule) readyMadeOffer {
		return readyMadeOffer{rule, rule.IsIn(book.Text[0].Text), readyMadeOptions(rule, book)}
	})
	return rulesPage{Tabs: v.rulesTabs(), House: &houseTab{book.Name, offers}}, nil
}

func previewHouse(v *Request, table view.Table) (any, error) {
	if err := v.ParseForm(); err != nil {
		return nil, err
	}
	book, settings := table.Book(), v.postedSettings()
	own := houseOf(book)
	text := readymade.Choose(own.Text, v.PostForm["rule"])
	preview := rulesPreview{Playing: book.Name, Note: "Tick a house rule, and set its numbers."}
	if text == own.Text && len(settings) == 0 {
		return preview, nil
	}
	name := ""
	preview.Note = ""
	switch {
	case text == own.Text:
	case isOnlyAStart(text, book):
		name = book.Text[0].Extends()
	default:
		if err := checkReadyMade(book, own, v.PostForm["rule"]); err != nil {
			return nil, err
		}
		v.Upload = files.Upload{Name: own.File, Content: []byte(text)}
		name = files.Table(book, v.Upload).Next(own.File)
		if book.Text[0].Path != "" {
			preview.Note = "This goes into the campaign’s own copy of " + own.File + ". Your file stays as it is, and the campaign " +
				"stops following it: download the copy from the Editor to replace it."
		}
	}
	diff, err := Ask[dispatch.Diff](v, append([]string{"rules", "diff", "", name}, settings...)...)
	if preview.Diff = &diff.Diff; err != nil {
		return nil, err
	}
	if name == "" {
		return &preview, preview.offer(v, "option", settings...)
	}
	return &preview, preview.offer(v, "adopt", append([]string{name}, settings...)...)
}

// isOnlyAStart reports whether a text is the untouched start of a house-rule file, so that the table can go back to the built-in rules.
func isOnlyAStart(text string, book *ruleset.Book) bool {
	if book.Text[0].Builtin || !book.Text[1].Builtin || len(book.Text[0].Proposals) > 0 {
		return false
	}
	edition, err := book.Text[1:].Open(nil)
	if err == nil {
		edition, err = edition.Inherit(book, nil)
	}
	return err == nil && text == houseOf(edition).Text
}

// checkReadyMade names the rules that cannot be played together. The line of a file that the GM has never seen would be no help.
func checkReadyMade(book *ruleset.Book, own houseText, ids []string) error {
	opens := func(rules ...readymade.Rule) bool {
		text := readymade.Choose(own.Text, lists.Map(rules, func(r readymade.Rule) string { return r.ID }))
		table := files.Table(book, files.Upload{Name: own.File, Content: []byte(text)})
		_, err := ruleset.Load(table.Next(own.File), nil, table.Find)
		return err == nil
	}
	ticked := lists.Filter(readymade.All(), func(r readymade.Rule) bool { return slices.Contains(ids, r.ID) })
	if opens(ticked...) {
		return nil
	}
	if !opens() {
		return usererror.New(usererror.BadRules,
			"your own house rules need one of those that are unticked: tick it again, or see the Editor")
	}
	for i, rule := range ticked {
		if opens(ticked[:i+1]...) {
			continue
		}
		if !opens(rule) {
			return usererror.New(usererror.BadRules,
				"“%s” changes something that your own house rules change too: untick it, or join the two in the Editor", rule.Name)
		}
		if other := lists.Find(ticked[:i], func(other readymade.Rule) bool { return !opens(other, rule) }); other.ID != "" {
			return usererror.New(usererror.BadRules, "“%s” and “%s” change the same thing: untick one of them", other.Name, rule.Name)
		}
	}
	return usererror.New(usererror.BadRules, "those are too many rules to play together: untick some of them")
}
