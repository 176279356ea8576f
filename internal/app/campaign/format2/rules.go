// Package format2 reads the rules that campaigns of format 2 stored.
//
// The built-in files of that release marked some entries with "added", and kept those out of the way of house files. For example,
// a house file's [stat.db] replaced the built-in stat instead of changing it. A campaign that holds such files plays by them as it
// always did, until it adopts newer ones.
package format2

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Rules gives stored files that compile as they did in format 2. Files without its marks come back as they are.
// The text is not changed, so the same happens again when they are stored with another option, version or proposal.
func Rules(stored ruleset.Text) ruleset.Text {
	if !slices.ContainsFunc(stored, func(file ruleset.File) bool { return file.Builtin && strings.Contains(file.Text, "\nadded = ") }) {
		return stored
	}
	stored = slices.Clone(stored)
	stored[len(stored)-1].Dialect = dialect{}
	return stored
}

type dialect struct{}

// Compile tries again for as long as the problems could have been caused by the marked entries.
func (dialect) Compile(text ruleset.Text) (*ruleset.Ruleset, error) {
	changes, err := text.Changes()
	if err != nil {
		return nil, err
	}
	var broken, amended []string
	for {
		marked := follow(changes, broken, amended)
		compiled, err := without(text, marked.dropped).Compile()
		if err == nil {
			moveLast(compiled, marked.untouched)
			return compiled, nil
		}
		problems, _ := errors.AsType[ruleset.Problems](err)
		// A house entry that cannot stand alone was meant as a change to the built-in one.
		if found := atFault(marked.replaced, problems); len(found) > 0 {
			amended = append(amended, found...)
		} else if found := atFault(marked.untouched, problems); len(found) > 0 {
			broken = append(broken, found...)
		} else {
			return nil, err
		}
	}
}

func atFault(keys []string, problems ruleset.Problems) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		return !slices.ContainsFunc(problems, func(p ruleset.Problem) bool { return strings.HasPrefix(p.Key+".", key+".") })
	})
}

// headingLine matches every heading in that release's built-in files, and gives it without its version.
var headingLine = regexp.MustCompile(`^\[(?:version\.[\w-]+\.)?(.+)]$`)

// without takes entries, and keys of [injuries], out of the built-in files. Every other line keeps its number.
func without(text ruleset.Text, dropped []string) ruleset.Text {
	text = slices.Clone(text)
	text[len(text)-1].Dialect = nil
	for i, file := range text {
		if !file.Builtin || len(dropped) == 0 {
			continue
		}
		lines, heading := strings.Split(file.Text, "\n"), ""
		for n, line := range lines {
			if match := headingLine.FindStringSubmatch(strings.TrimSpace(line)); match != nil {
				heading = match[1]
			}
			if key, _, _ := strings.Cut(line, " = "); slices.Contains(dropped, heading) {
				lines[n] = ""
			} else if slices.Contains(dropped, heading+"."+key) {
				lines[n] = key + ` = ""`
			}
		}
		text[i].Text = strings.Join(lines, "\n")
	}
	return text
}

// moveLast puts the marked names after all others. The order shows in lists, and decides between two entries with one alias.
func moveLast(compiled *ruleset.Ruleset, untouched []string) {
	isMarked := func(collection, id string) bool { return slices.Contains(untouched, collection+"."+id) }
	compiled.Options = lastIf(compiled.Options, func(option *ruleset.Option) bool { return isMarked("option", option.ID) })
	compiled.Stats = lastIf(compiled.Stats, func(stat *ruleset.Stat) bool { return isMarked("stat", stat.ID) })
	compiled.Conditions = lastIf(compiled.Conditions,
		func(condition *ruleset.Condition) bool { return isMarked("condition", condition.ID) })
}

func lastIf[T any](items []T, late func(T) bool) []T {
	var first, last []T
	for _, item := range items {
		if late(item) {
			last = append(last, item)
		} else {
			first = append(first, item)
		}
	}
	return append(first, last...)
}
