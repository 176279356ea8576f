package compare

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// Current names the campaign's own rules, house rules and all.
const Current = "current"

// question is a compare line, read.
type question struct {
	Request
	entrants []entrant
	scenario string
	sweep    *forecast.Sweep
	stats    []ruleset.Setting
}

// entrant is a ruleset with the options that were typed for it.
type entrant struct {
	name    string
	book    *ruleset.Book
	options []ruleset.Setting
	// own marks the campaign's rules, which keep their options.
	own bool
}

func ask(request Request) (*question, error) {
	line := request.Line
	q := &question{Request: request, scenario: line.Value("scenario")}
	if text, given := line.Flag("sweep"); given {
		sweep, err := forecast.ParseSweep(text)
		if err != nil {
			return nil, err
		}
		q.sweep = &sweep
	}
	for _, word := range line.Args {
		if err := q.readWord(word); err != nil {
			return nil, err
		}
	}
	stray, stats := cutSettings(line.Value("stats"))
	q.stats = append(q.stats, stats...)
	switch {
	case stray != "":
		return nil, usererror.New(usererror.Invalid, `%s is not STAT=FORMULA: write --stats like "pp=3*level realm_bonus=5"`,
			usererror.Quote(stray))
	case q.sweep == nil && len(q.stats) > 0:
		return nil, line.Verb.Misused("--stats goes with --sweep")
	case q.sweep != nil && q.scenario != "":
		return nil, line.Verb.Misused("give a scenario or a sweep, not both")
	case line.Has("drained") && (q.sweep != nil || q.scenario != ""):
		return nil, line.Verb.Misused("--drained is for the party, and goes with no scenario or sweep")
	case q.sweep == nil && len(q.entrants) == 0:
		return nil, line.Verb.Misused("no ruleset is named")
	}
	return q, nil
}

func (q *question) readWord(word string) error {
	name, settings := cutSettings(word)
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case name == "":
	case extension != ".scenario" && extension != ".txt":
		if err := q.enter(name); err != nil {
			return err
		}
	case q.scenario != "":
		return q.Line.Verb.Misused("two scenarios are named")
	default:
		q.scenario = name
	}
	for _, setting := range settings {
		if err := q.set(setting); err != nil {
			return err
		}
	}
	return nil
}

func (q *question) enter(name string) error {
	if len(q.entrants) == limits.Compared {
		return usererror.New(usererror.TooLarge, "that is too many rulesets to compare at once: the limit is %d", limits.Compared)
	}
	if strings.EqualFold(name, Current) {
		state, err := q.State()
		if err == nil {
			q.entrants = append(q.entrants, entrant{name: Current, book: state.Book, own: true})
		}
		return err
	}
	if adoption.IsOurs(name) {
		state, err := q.State()
		if err != nil {
			return err
		}
		book, err := files.Table(state.Book, q.Files).Open(name, nil)
		q.entrants = append(q.entrants, entrant{name: name, book: book})
		return err
	}
	book, err := ruleset.Load(name, nil, q.Files.FindRules)
	q.entrants = append(q.entrants, entrant{name: name, book: book})
	return err
}

// set takes a setting as an option of the ruleset before it or, in a sweep where it is none, as a stat.
func (q *question) set(setting ruleset.Setting) error {
	err := q.Line.Verb.Misused("%s follows no ruleset", usererror.Quote(setting.String()))
	if len(q.entrants) > 0 {
		last := &q.entrants[len(q.entrants)-1]
		if _, err = last.book.OptionCalled(setting.Name); err == nil {
			last.options = append(last.options, setting)
			return nil
		}
	}
	if q.sweep == nil {
		return err
	}
	q.stats = append(q.stats, setting)
	return nil
}

// settingStart is a name and an equals sign that is not part of ==.
var settingStart = regexp.MustCompile(`(?:^|[\s,;])([\pL_][\pL\pN_.-]*)\s*=(?:[^=]|$)`)

// cutSettings parts a head from the NAME=VALUE pairs after it. The head and the values may hold spaces.
func cutSettings(text string) (head string, settings []ruleset.Setting) {
	for _, found := range slices.Backward(settingStart.FindAllStringSubmatchIndex(text, -1)) {
		_, value, _ := strings.Cut(text[found[3]:], "=")
		settings = append(settings, ruleset.Setting{Name: text[found[2]:found[3]], Value: strings.Trim(value, " \t,;")})
		text = text[:found[0]]
	}
	slices.Reverse(settings)
	return strings.TrimSpace(text), settings
}

// sides opens the entrants. As with adopt, options that the earlier rules have too keep their values; earlier may be nil.
func (q *question) sides(earlier *ruleset.Book) ([]*Side, error) {
	var sides []*Side
	for _, entrant := range q.entrants {
		book, err := entrant.bookAfter(earlier)
		if err != nil {
			return nil, err
		}
		side := &Side{Label: entrant.label(book), Rules: book.ID, Options: book.Settings, Pools: []*Result{}, Problems: []Problem{},
			book: book, own: entrant.own}
		side.routine = forecast.Only(ruleset.Sleep)
		if text, given := q.Line.Flag("routine"); given {
			if side.routine, err = forecast.ParseRoutine(text, book); err != nil {
				return nil, err
			}
		}
		sides = append(sides, side)
	}
	q.tellApart(sides)
	return sides, nil
}

// tellApart adds the name that was typed to labels that are alike, as those of two files with one name are.
func (q *question) tellApart(sides []*Side) {
	alike := map[string]int{}
	for _, side := range sides {
		alike[side.Label]++
	}
	for i, side := range sides {
		if name := q.entrants[i].name; alike[side.Label] > 1 && name != side.Rules {
			side.Label += " (" + name + ")"
		}
	}
}

func (e entrant) bookAfter(earlier *ruleset.Book) (*ruleset.Book, error) {
	if earlier == nil || e.own {
		return e.book.With(e.options)
	}
	return e.book.Inherit(earlier, e.options)
}

func (e entrant) label(book *ruleset.Book) string {
	words := []string{book.ID}
	for i, option := range book.Options {
		typed := slices.ContainsFunc(e.options, func(s ruleset.Setting) bool { return option.Answers(s.Name) })
		if typed || book.Settings[i].Value != option.Usual() {
			words = append(words, book.Settings[i].String())
		}
	}
	return strings.Join(words, " ")
}

// enterAll stands in for a sweep that names no ruleset: every built-in one that knows all its names.
func (q *question) enterAll() error {
	books, err := builtin.All()
	if err != nil {
		return err
	}
	for _, book := range books {
		if unknown := q.unknownTo(book); unknown == nil {
			q.entrants = append(q.entrants, entrant{book: book})
		} else if err == nil {
			err = unknown
		}
	}
	if len(q.entrants) > 0 {
		return nil
	}
	return err
}
