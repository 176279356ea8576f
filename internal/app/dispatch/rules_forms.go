package dispatch

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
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
	{word: "keep", usage: "rules keep"},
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
	Settings []ruleset.Setting
}

// RulesNamed checks the form of a "rules" line.
func RulesNamed(line command.Line) (named []NamedRules, err error) {
	i := slices.IndexFunc(rulesForms, func(form rulesForm) bool { return form.word == RulesWord(line) })
	if i < 0 {
		var words []string
		for _, form := range rulesForms[1:] {
			words = append(words, form.word)
		}
		return nil,
			usererror.New(usererror.Usage, "rules cannot %s: %s", usererror.Quote(line.Args[0]), usererror.Hint(line.Args[0], words))
	}
	form := rulesForms[i]
	if stray := line.Without(append([]string{"json"}, form.flags...)...).Flags; len(stray) > 0 {
		return nil, usererror.New(usererror.Usage, "--%s does not go here: write %s", stray[0].Name, form.usage)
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
		last.Settings = append(last.Settings, ruleset.Setting{Name: name, Value: value})
	}
	switch {
	case form.first != "" && (len(named) == 0 || named[0].Name == ""):
		return nil, usererror.New(usererror.Usage, "the %s is missing: write %s", form.first, form.usage)
	case len(named) > form.most:
		return nil, usererror.New(usererror.Usage, "%s is one word too many: write %s", usererror.Quote(named[form.most].Name), form.usage)
	}
	return named, nil
}
