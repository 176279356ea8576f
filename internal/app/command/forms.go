package command

import (
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Form is what may follow one of a verb's first words, such as the show of "rules show".
type Form struct {
	word, args string
	// first is what must follow the word, if anything must.
	first string
	// most counts the words that are not settings, and settings allows those.
	most     int
	settings bool
	// flags are all that it takes. The one that it needs, if any, is not shown in brackets.
	flags []string
	needs string
	// writes is as for a verb.
	writes bool
}

// Named is a word of a line, such as a ruleset's name, and the settings typed after it. The name is "" if the settings come first.
type Named struct {
	Name     string
	Settings []ruleset.Setting
}

// form is the zero Form for a line that has none.
func (l Line) form() Form {
	return lists.Find(l.Verb.Forms, func(form Form) bool { return form.word == l.Word(0) })
}

// Named gives what follows the first word, in a line of a verb that has Forms.
func (l Line) Named() (named []Named) {
	form := l.form()
	for _, word := range l.Args[min(1, len(l.Args)):] {
		name, value, isSetting := strings.Cut(word, "=")
		if !isSetting || !form.settings || strings.HasSuffix(strings.ToLower(word), ".toml") {
			named = append(named, Named{Name: word})
			continue
		}
		if len(named) == 0 {
			named = append(named, Named{})
		}
		last := &named[len(named)-1]
		last.Settings = append(last.Settings, ruleset.Setting{Name: name, Value: value})
	}
	return named
}

func (l Line) checkForm() error {
	if l.Verb.Forms == nil {
		return nil
	}
	form := l.form()
	named, usage := l.Named(), form.usage(l.Verb)
	switch stray := l.Without(form.flags...).Without(jsonFlag.Name).Flags; {
	case form.word == "" && len(l.Args) > 0:
		return usererror.New(usererror.Usage, "%s cannot %s: %s", l.Verb.Name, usererror.Quote(l.Args[0]),
			usererror.Hint(l.Args[0], wordsOf(l.Verb.Forms)))
	case len(stray) > 0:
		return usererror.New(usererror.Usage, "--%s does not go here: write %s", stray[0].Name, usage)
	case form.first != "" && (len(named) == 0 || named[0].Name == ""):
		return usererror.New(usererror.Usage, "the %s is missing: write %s", form.first, usage)
	case len(named) > form.most:
		return usererror.New(usererror.Usage, "%s is one word too many: write %s", usererror.Quote(named[form.most].Name), usage)
	}
	return nil
}

func (f Form) usage(verb *Verb) string {
	usage := strings.TrimSpace(verb.Name + " " + f.word + " " + f.args)
	for _, name := range f.flags {
		if flag, _ := verb.flag(name); name == f.needs {
			usage += " " + flag.String()
		} else {
			usage += " [" + flag.String() + "]"
		}
	}
	return usage
}

func wordsOf(forms []Form) []string {
	return lists.Map(forms, func(form Form) string { return form.word })
}
