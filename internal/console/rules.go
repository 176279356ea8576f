package console

import (
	"context"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/describe"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/rulesets"
)

// rulesForm is what may follow one of the words after "rules".
type rulesForm struct {
	word, usage string
	// first is what must follow the word, if anything must.
	first string
	// most counts the words that are not settings.
	most    int
	flags   []string
	options bool
}

const verdictUsage = "[--reason TEXT] [--link URL] [--date DATE]"

var rulesForms = []rulesForm{
	{word: "", usage: "rules"},
	{"show", "rules show [RULESET] [OPTION=VALUE...] [--markdown]", "", 1, []string{"markdown"}, true},
	{"log", "rules log [RULESET] [--topic TOPIC] [--status STATUS] [--since VERSION]", "", 1, []string{"topic", "status", "since"}, false},
	{"diff", "rules diff [A [OPTION=VALUE...]] B [OPTION=VALUE...]", "", 2, nil, true},
	{"new", "rules new FILE [--extends RULESET]", "file", 1, []string{"extends"}, false},
	{"check", "rules check FILE", "file", 1, nil, false},
	{"publish", "rules publish FOLDER [RULESET] [OPTION=VALUE...]", "folder", 2, nil, true},
	{
		"propose", "rules propose ID [FILE] [KEY=VALUE...] --summary TEXT [--topic TOPIC] " + verdictUsage, "id", 2,
		[]string{"summary", "topic", "reason", "link", "date"}, true,
	},
	{"accept", "rules accept ID [FILE] --into VERSION " + verdictUsage, "id", 2, []string{"into", "reason", "link", "date"}, false},
	{"reject", "rules reject ID [FILE] " + verdictUsage, "id", 2, []string{"reason", "link", "date"}, false},
}

// RulesWord gives the word after "rules", or "".
func RulesWord(line command.Line) string {
	if len(line.Args) == 0 {
		return ""
	}
	return strings.ToLower(line.Args[0])
}

// NamedRules is a ruleset and the options typed after it. An empty name means the campaign's rules.
type NamedRules struct {
	Name     string
	Settings []rules.Setting
}

// RulesNamed checks the form of a "rules" line.
func RulesNamed(line command.Line) (named []NamedRules, err error) {
	i := slices.IndexFunc(rulesForms, func(form rulesForm) bool { return form.word == RulesWord(line) })
	if i < 0 {
		var words []string
		for _, form := range rulesForms[1:] {
			words = append(words, form.word)
		}
		return nil, refusal.New(refusal.Usage, "rules cannot %s: %s", refusal.Quote(line.Args[0]), refusal.Mend(line.Args[0], words))
	}
	form := rulesForms[i]
	if stray := line.Without(append([]string{"json"}, form.flags...)...).Flags; len(stray) > 0 {
		return nil, refusal.New(refusal.Usage, "--%s does not go here: write %s", stray[0].Name, form.usage)
	}
	for _, word := range line.Args[min(1, len(line.Args)):] {
		name, value, isSetting := strings.Cut(word, "=")
		if !isSetting || !form.options || strings.HasSuffix(strings.ToLower(word), ".toml") {
			named = append(named, NamedRules{Name: word})
			continue
		}
		if len(named) == 0 {
			named = append(named, NamedRules{})
		}
		last := &named[len(named)-1]
		last.Settings = append(last.Settings, rules.Setting{Name: name, Value: value})
	}
	switch {
	case form.first != "" && (len(named) == 0 || named[0].Name == ""):
		return nil, refusal.New(refusal.Usage, "the %s is missing: write %s", form.first, form.usage)
	case len(named) > form.most:
		return nil, refusal.New(refusal.Usage, "%s is one word too many: write %s", refusal.Quote(named[form.most].Name), form.usage)
	}
	return named, nil
}

// namesRuleset tells "rules rmu", which means "rules show rmu", from a mistyped word.
func namesRuleset(word string) bool {
	_, err := rulesets.Find(word, rules.File{})
	return err == nil || word == files.Latest || strings.ContainsAny(word, `./\@+`)
}

func answerRules(ctx context.Context, request Request) (Reply, error) {
	if namesRuleset(RulesWord(request.Line)) {
		request.Line.Args = append([]string{"show"}, request.Line.Args...)
	}
	line := request.Line
	if request.Player != "" {
		return rulesForPlayer(ctx, request)
	}
	named, err := RulesNamed(line)
	if err != nil {
		return nil, err
	}
	switch RulesWord(line) {
	case "show":
		return request.library(ctx).reference(named, line)
	case "log":
		return request.library(ctx).tracker(named, line)
	case "diff":
		return request.library(ctx).diff(named)
	case "check":
		finder := request.library(ctx).finder
		problems, err := rules.Check(named[0].Name, finder)
		return Checked{named[0].Name, append([]rules.Problem{}, problems...), rules.Warnings(named[0].Name, finder)}, err
	case "propose", "accept", "reject":
		return request.library(ctx).amended(named, line)
	case "publish":
		return nil, refusal.New(refusal.Forbidden, "rules publish writes a folder, so it works only in the terminal: the Rules page has a zip")
	case "new":
		return nil, refusal.New(refusal.Forbidden, "rules new writes a file, so it works only in the terminal: run it there, or use the House rules page")
	}
	books, err := rulesets.All()
	var list Rulesets
	for _, book := range books {
		list.Rulesets = append(list.Rulesets, report.Listed{ID: book.ID, Name: book.Name, Summary: book.Summary, Options: describe.Options(book)})
	}
	return list, err
}

func rulesForPlayer(ctx context.Context, request Request) (Reply, error) {
	line := request.Line
	if RulesWord(line) != "show" || len(line.Args) > 1 {
		return nil, refusal.New(refusal.Forbidden, "players can read only the rules that this table plays: write rules show")
	}
	state, err := request.state(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := campaign.PlayerOf(state, request.Player); err != nil {
		return nil, err
	}
	return Reference{describe.NewReference(state.Book, describe.Players), line.Has("markdown")}, nil
}

// library is where a line's rulesets are found, inside a campaign or outside one.
type library struct {
	finder rules.Finder
	// state and ours are nil if there is no campaign, and absent says why.
	state  *engine.State
	ours   *rules.Book
	absent error
}

func (r Request) library(ctx context.Context) library {
	state, err := r.state(ctx)
	if err != nil {
		return library{finder: r.Files.FindRules, absent: err}
	}
	return library{files.Ours(r.Files, state.Book.Text), state, state.Book, nil}
}

// isOurs reports whether a name has a meaning only in a campaign.
func isOurs(name string) bool {
	name = rules.ParseReference(name).Name
	return name == "" || strings.EqualFold(name, files.Latest)
}

// open gives a ruleset the campaign's options, as adopt would.
func (s library) open(named NamedRules) (*rules.Book, error) {
	if s.ours == nil && isOurs(named.Name) {
		return nil, s.absent
	}
	return command.OpenRules(named.Name, named.Settings, s.ours, s.finder)
}

type Rulesets struct {
	Rulesets []report.Listed `json:"rulesets"`
}

func (r Rulesets) Text() string { return report.Rulesets(r.Rulesets) }
