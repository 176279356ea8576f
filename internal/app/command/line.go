package command

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Line is a command whose form is right. Its names and values are not yet looked at.
type Line struct {
	Verb  *Verb
	Args  []string
	Flags []ruleset.Setting
}

// Parse reads a line as typed in a command bar or a request.
func Parse(text string) (Line, error) {
	words, err := Words(text)
	if err != nil {
		return Line{}, err
	}
	return ParseWords(words)
}

// ParseWords reads a line that a shell has split.
func ParseWords(words []string) (_ Line, err error) {
	defer usererror.Catch(&err)
	if len(words) == 0 {
		return Line{}, usererror.New(usererror.Usage, "there is no command: try status")
	}
	whole := strings.Join(words, " ")
	if len(whole) > limits.LineBytes {
		return Line{}, errTooLong
	}
	// Lines are echoed to terminals and kept in the log.
	if strings.ContainsFunc(whole, func(r rune) bool { return r != '\t' && usererror.Unshowable(r) }) {
		return Line{}, usererror.New(usererror.Invalid, "%s holds a character that cannot be shown: type it again without",
			usererror.Quote(whole))
	}
	verb := must(Lookup(words[0]))
	line := Line{Verb: verb}
	line.read(words[1:])
	switch {
	case len(line.Args) < verb.Least:
		return Line{}, verb.Misused("something is missing")
	case verb.Most != Unbounded && len(line.Args) > verb.Most:
		return Line{}, verb.Misused("%s is one word too many (a name with spaces goes in double quotes)",
			usererror.Quote(line.Args[verb.Most]))
	}
	if verb.Changes && !line.Changes() {
		for _, flag := range verb.Flags {
			check(line.RefuseFlags("does nothing when "+verb.Name+" only lists", flag.Name))
		}
	}
	if verb.implied != nil && verb.implied(line) != "" {
		line.Args = slices.Insert(line.Args, 0, verb.implied(line))
	}
	check(line.checkForm())
	check(line.checkSecrecy())
	return line, nil
}

// mostDurationWords is a number and a word for each unit.
const mostDurationWords = 14

// durationWords counts the leading words that make one duration, as "1d 4h" and "8 hours" do.
func durationWords(words []string) int {
	for n := min(len(words), mostDurationWords); n > 0; n-- {
		if gametime.Resembles(strings.Join(words[:n], " ")) {
			return n
		}
	}
	return 0
}

// durationStart is where the duration that ends some words begins, or -1.
func durationStart(words []string) int {
	for i := max(len(words)-mostDurationWords, 0); i < len(words); i++ {
		if gametime.Resembles(strings.Join(words[i:], " ")) {
			return i
		}
	}
	return -1
}

// Flag gives a flag's value, and whether it was given.
func (l Line) Flag(name string) (string, bool) { return l.Value(name), l.Has(name) }

func (l Line) Has(name string) bool { return l.given(name).Name != "" }

// Value gives a flag's value, or "".
func (l Line) Value(name string) string { return l.given(name).Value }

func (l Line) given(name string) ruleset.Setting {
	return lists.Find(l.Flags, func(flag ruleset.Setting) bool { return flag.Name == name })
}

// Word gives the argument at i in lower case, or "".
func (l Line) Word(i int) string {
	if i >= len(l.Args) {
		return ""
	}
	return strings.ToLower(l.Args[i])
}

func (l Line) lists() bool { return l.Verb.lists != nil && l.Verb.lists(l) }

// Changes reports whether the line would change the campaign.
func (l Line) Changes() bool { return l.Verb.Changes && !l.lists() }

// Writes reports whether the line could change anything in the campaign's file.
func (l Line) Writes() bool {
	return (l.Changes() && !l.DryRun()) || (l.Verb.Writes && !l.lists()) || l.form().writes ||
		slices.ContainsFunc(l.Verb.Flags, func(flag Flag) bool { return flag.Writes && l.Has(flag.Name) })
}

// Slow reports whether the line may take long to answer.
func (l Line) Slow() bool {
	return l.Verb.Slow || slices.ContainsFunc(l.Verb.Flags, func(flag Flag) bool { return flag.Slow && l.Has(flag.Name) })
}

func (l Line) DryRun() bool { return l.Has(dryRunFlag.Name) }
func (l Line) JSON() bool   { return l.Has(jsonFlag.Name) }

// Without gives the line less some flags.
func (l Line) Without(flags ...string) Line {
	l.Flags = lists.Filter(l.Flags, func(flag ruleset.Setting) bool { return !slices.Contains(flags, flag.Name) })
	return l
}

// String gives the line as Parse reads it, without the flags that only say how to show it.
func (l Line) String() string {
	words := append([]string{l.Verb.Name}, lists.Map(l.Args, phrase.Typed)...)
	for _, given := range l.Without(jsonFlag.Name, dryRunFlag.Name).Flags {
		switch flag, _ := l.Verb.flag(given.Name); {
		case flag.Value == "":
			words = append(words, "--"+given.Name)
		// Either would be misread as a word of its own.
		case l.Verb.isFlag(given.Value) || given.Value == "":
			words = append(words, "--"+given.Name+"="+phrase.Typed(given.Value))
		default:
			words = append(words, "--"+given.Name, phrase.Typed(given.Value))
		}
	}
	return strings.Join(words, " ")
}

// Settings reads words of the form NAME=VALUE.
func (l Line) Settings(words []string) ([]ruleset.Setting, error) {
	var settings []ruleset.Setting
	for i := 0; i < len(words); i++ {
		name, value, found := strings.Cut(words[i], "=")
		if !found || name == "" {
			return nil, l.Verb.Misused("%s is not NAME=VALUE (a name with spaces goes in double quotes)", usererror.Quote(words[i]))
		}
		if n := durationWords(append([]string{value}, words[i+1:min(len(words), i+mostDurationWords)]...)); n > 1 {
			value = strings.Join(append([]string{value}, words[i+1:i+n]...), " ")
			i += n - 1
		}
		settings = append(settings, ruleset.Setting{Name: name, Value: value})
	}
	return settings, nil
}
