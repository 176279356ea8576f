package command

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Phones and word processors turn two hyphens into one long dash.
const dashes = `(?:--|-?[‒–—―−]+-?)`

var flagDashes = regexp.MustCompile(`^` + dashes)

func withoutDashes(word string) string { return word[len(flagDashes.FindString(word)):] }

// isFlag tells a flag from an argument. It goes by the word alone, because a shell and a page's form give no sign of quotes.
func (v *Verb) isFlag(word string) bool {
	rest := withoutDashes(word)
	name, _, _ := strings.Cut(strings.ToLower(rest), "=")
	_, known := v.flag(name)
	switch hyphens := strings.HasPrefix(word, "--"); {
	case rest == word:
		return false
	case !v.prose:
		return hyphens || known
	case strings.IndexFunc(rest, unicode.IsLetter) != 0 || strings.ContainsFunc(rest, unicode.IsSpace):
		return false
	default:
		// A mistyped --secret must be refused. If it were taken as text, the note would be public.
		return hyphens || v.resemblesFlag(name)
	}
}

func (v *Verb) resemblesFlag(name string) bool {
	return slices.ContainsFunc(v.AllFlags(), func(flag Flag) bool {
		return len(name) > len(flag.Name)/2 && usererror.Nearest(name, []string{flag.Name}) != ""
	})
}

// read sorts the words after the verb into arguments and flags.
func (l *Line) read(words []string) {
	for len(words) > 0 {
		if !l.Verb.isFlag(words[0]) || l.isWholeText(words) {
			l.Args, words = append(l.Args, words[0]), words[1:]
		} else {
			words = must(l.takeFlag(words))
		}
	}
}

// isWholeText reports whether the next word, though it looks like a flag, is all that a note says, as in: note --interlude--
func (l *Line) isWholeText(words []string) bool {
	name, _, _ := strings.Cut(withoutDashes(words[0]), "=")
	isText := func(word string) bool { return !l.Verb.isFlag(word) }
	return l.Verb.prose && len(l.Args) == 0 && !l.Verb.resemblesFlag(name) && !slices.ContainsFunc(words[1:], isText)
}

func (l *Line) takeFlag(words []string) (rest []string, err error) {
	name, value, joined := strings.Cut(withoutDashes(words[0]), "=")
	name, rest = strings.ToLower(name), words[1:]
	flag, known := l.Verb.flag(name)
	switch {
	case !known:
		return nil, l.Verb.unknownFlag(name)
	case l.Has(name):
		return nil, usererror.New(usererror.Usage, "--%s is given twice: keep one", name)
	case flag.OnByDefault && joined:
		if value = strings.ToLower(value); value != "on" && value != "off" {
			return nil, usererror.New(usererror.Usage, "--%s is on or off: write --%s=off, or leave it out", name, name)
		}
	case flag.Value == "" && joined:
		return nil, usererror.New(usererror.Usage, "--%s takes no value: write it alone", name)
	case flag.Value != "" && !joined:
		if len(rest) == 0 || l.Verb.isFlag(rest[0]) {
			return nil, usererror.New(usererror.Usage, "--%s needs a value: write %s", name, flag)
		}
		taken := 1
		if flag.Slot == SlotDuration {
			taken = max(durationWords(rest), 1)
			if len(rest) > 1 && inTurns.MatchString(rest[0]+" "+rest[1]) {
				taken = 2
			}
		}
		value, rest = strings.Join(rest[:taken], " "), rest[taken:]
	}
	l.Flags = append(l.Flags, ruleset.Setting{Name: name, Value: value})
	return rest, nil
}

func (v *Verb) flagWords() []string {
	return lists.Map(v.AllFlags(), func(flag Flag) string { return "--" + flag.Name })
}

func (v *Verb) unknownFlag(name string) error {
	err := usererror.New(usererror.Usage, "%s has no flag %s: %s", v.Name, usererror.Quote("--"+name),
		usererror.Hint("--"+name, v.flagWords()))
	if v.prose {
		return usererror.Wrap("", err, " (if it is part of the text, put the whole text in double quotes)")
	}
	return err
}

// secrecyFlags keep something from the players, so a slip in typing one cannot be taken back.
var secrecyFlags = []struct {
	name  string
	stray *regexp.Regexp
}{{"secret", strayFlag("secret")}, {"hidden", strayFlag("hidden")}}

// strayFlag matches a flag that has ended up in the text: inside quotes, joined to a word, split by a space or short of a hyphen.
// It leaves ordinary prose alone, such as "top-secret" or "a door — secret, of course".
func strayFlag(name string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)--` + name + `\b|(^|\s)(-|` + dashes + `)` + name + `\b|^` + dashes + `\s+` + name + `\b|` +
		dashes + `\s*` + name + `[^\pL\pN]*$`)
}

// checkSecrecy refuses a line that was probably meant to be kept from the players, and would not be.
func (l Line) checkSecrecy() error {
	texts := l.Args
	if l.Verb.prose {
		texts = []string{strings.Join(l.Args, " ")}
	}
	for _, flag := range secrecyFlags {
		if _, takes := l.Verb.flag(flag.name); !takes || l.Has(flag.name) || !slices.ContainsFunc(texts, flag.stray.MatchString) {
			continue
		}
		return &usererror.Advice{
			Code: usererror.Usage, Cause: "--" + flag.name + " is part of the text here, so the players would see this",
			Typed:  "write --" + flag.name + " as a word of its own, outside any quotes, or take it out",
			Plain:  "take it out of the text, and tick the box to keep this from them",
			Fields: []string{"--" + flag.name},
		}
	}
	return nil
}

// RefuseFlags refuses any of some flags that would do nothing in this line. The reason follows the flag's name.
func (l Line) RefuseFlags(reason string, flags ...string) error {
	i := slices.IndexFunc(flags, l.Has)
	if i < 0 {
		return nil
	}
	flag := "--" + flags[i]
	return &usererror.Advice{Code: usererror.Usage, Cause: flag + " " + reason, Typed: "leave it out", Fields: []string{flag}}
}
