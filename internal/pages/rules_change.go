package pages

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/describe"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

func init() {
	addRoute(route{pattern: "GET /rules/change", template: "rules.html", title: "Change the rules", show: showChange})
	addRoute(route{pattern: "GET /rules/house", template: "rules.html", title: "House rules", show: showHouse})
	addRoute(route{pattern: "POST /rules/house", template: "rules-verdict", show: checkHouse})
}

type changeTab struct {
	Name     string
	Options  []field
	Notices  []campaign.Notice
	From, To rulesetMenu
	// Diff is nil until two different rulesets are chosen.
	Diff    *describe.Diff
	Names   [2]string
	Refusal *refusal.Error
	// Adopted are the options of the rules to adopt, as the campaign would have them.
	Adopted []field
}

func optionFields(book *rules.Book) (fields []field) {
	for i, option := range book.Options {
		f := fieldOf(option.Field, book.Settings[i].Value)
		if f.Why = option.Why; option.Type != rules.TypeSwitch {
			f.Why = strings.TrimSpace(f.Why + " It can be " + describe.Allowed(option.Field) + ".")
		}
		fields = append(fields, f)
	}
	return fields
}

func showChange(v *Request) (any, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	ours := state.Book
	tab := &changeTab{
		Name: ours.Name, Options: optionFields(ours), Notices: campaign.NoticesFor(ours),
		From: v.menuOf("from", "From"), To: v.menuOf("to", "To"),
	}
	page := rulesPage{Tabs: v.rulesTabs(), Change: tab}
	if tab.From.Chosen == tab.To.Chosen {
		return page, nil
	}
	var books [2]*rules.Book
	for i, name := range []string{tab.From.Chosen, tab.To.Chosen} {
		if books[i], err = command.OpenRules(name, nil, ours, files.Ours(v.Upload, ours.Text)); err != nil {
			tab.Refusal = plainRefusal(err)
			return page, nil
		}
		tab.Names[i] = books[i].Name
	}
	tab.Diff, tab.Adopted = new(describe.NewDiff(books[0], books[1], state)), optionFields(books[1])
	return page, nil
}

type houseTab struct {
	File, Text string
	// Suffix keeps the version and the proposals that the campaign plays.
	Suffix string
	// OnDisk is true if the campaign took its copy from a file, which the page never writes.
	OnDisk bool
	// Earlier is the text of house rules that the campaign no longer plays, or "".
	Earlier string
}

func houseOf(book *rules.Book) *houseTab {
	own := book.Text[0]
	if own.Builtin {
		return &houseTab{File: "house.toml", Text: describe.Starter(book, own.Reference())}
	}
	return &houseTab{own.Name, own.Text, strings.TrimPrefix(own.Reference(), own.Name), own.Path != "", ""}
}

func showHouse(v *Request) (any, error) {
	page := rulesPage{Tabs: v.rulesTabs()}
	err := v.Read(func(r *campaign.Reading) error {
		earlier, err := r.EarlierHouseRules()
		page.House = houseOf(r.State.Book)
		page.House.Earlier = earlier.Text
		return err
	})
	return page, err
}

// houseVerdict has either problems or a diff.
type houseVerdict struct {
	Problems, Warnings []rules.Problem
	// Name is what to adopt.
	File, Name string
	Diff       describe.Diff
}

func checkHouse(v *Request) (any, error) {
	state, err := v.State()
	if err != nil {
		return nil, err
	}
	if err := v.ParseForm(); err != nil {
		return nil, err
	}
	house := houseOf(state.Book)
	v.Upload = files.Upload{Name: house.File, Content: []byte(v.PostForm.Get("text"))}
	verdict := houseVerdict{File: house.File}
	reply, err := v.Ask("rules", "check", house.File)
	if err != nil {
		return nil, err
	}
	verdict.Warnings = reply.(console.Checked).Warnings
	if verdict.Problems = reply.(console.Checked).Problems; len(verdict.Problems) > 0 {
		return verdict, nil
	}
	// The edit may have taken away the version or the proposal that is played.
	for _, suffix := range []string{house.Suffix, ""} {
		verdict.Name = house.File + suffix
		if reply, err = v.Ask("rules", "diff", verdict.Name); err == nil {
			verdict.Diff = reply.(console.Diff).Diff
			break
		}
	}
	return verdict, err
}
