package ruleset

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/rules/formula"
)

// Check finds every problem in a file, in each of its versions and proposals, and in what it extends.
// The error is for a ruleset that cannot be found.
func Check(name string, finder Finder) (Problems, error) {
	wanted := ParseReference(name)
	file, err := finder(wanted.Name, File{})
	if err != nil {
		return nil, err
	}
	found, lostKeys, readable := skipUnreadable(&file)
	if !readable {
		return found.sorted(), nil
	}
	note := func(err error) {
		problems, placed := errors.AsType[Problems](err)
		if !placed && err != nil {
			problems.add(Position{file.Name, 1, 1}, "%v", err)
		}
		// A skipped line is reported once, not again as missing.
		found = append(found, slices.DeleteFunc(problems, func(p Problem) bool { return slices.Contains(lostKeys, p.missing) })...)
	}
	text, err := Gather(name, finder.With(wanted.Name, file))
	if note(err); err == nil {
		for _, variant := range text.variants() {
			book, err := variant.Open(nil)
			if err == nil {
				note(book.mistakes.Err())
				err = book.tryRules()
			}
			note(err)
		}
	}
	return found.sorted(), nil
}

const mostUnreadable = 50

var keyLine = regexp.MustCompile(`^\s*([\w-]+)\s*=(?:[^"]|""?[^"])*[^\[,\s]\s*$`)

// skipUnreadable blanks the lines that are not TOML, since its parser stops at the first.
// It gives up at one that the lines after it depend on.
func skipUnreadable(file *File) (problems Problems, keys []string, readable bool) {
	for range mostUnreadable {
		var faults Problems
		if parseDocument(*file, &faults, false) != nil {
			return problems, keys, true
		}
		problems = append(problems, faults...)
		lines := strings.Split(file.Text, "\n")
		at := min(faults[len(faults)-1].Line, len(lines)) - 1
		key := keyLine.FindStringSubmatch(lines[at])
		if key == nil || key[1] == "format" || key[1] == "extends" {
			break
		}
		lines[at] = ""
		file.Text, keys = strings.Join(lines, "\n"), append(keys, strings.ToLower(key[1]))
	}
	return problems, keys, false
}

// variants are the text as it is, at each version, and with each proposal on the version that it belongs to.
func (t Text) variants() []Text {
	origin := t[0].Origin()
	variants := []Text{t}
	for _, version := range origin.Versions {
		variants = append(variants, t.At(Reference{Version: version.ID}))
	}
	for _, decision := range origin.Decisions {
		if decision.HasChange {
			variants = append(variants, t.At(Reference{Version: cmp.Or(decision.Version, t[0].Version), Proposals: []string{decision.ID}}))
		}
	}
	return variants
}

// tryRules finds the rules that these options make unplayable for everyone, as a divisor of 0 does.
func (b *Book) tryRules() error {
	var problems Problems
	for _, rule := range b.Recovery {
		if b.MayHold(rule.When) && b.tryRule(rule, 7) != nil {
			if err := b.tryRule(rule, 31); err != nil {
				problems.add(rule.At, "with the options at their defaults, %v", err)
			}
		}
	}
	return problems.Err()
}

func (b *Book) tryRule(rule *Rule, sample int64) error {
	var read []string
	scope := formula.Scope{Roll: func(dice.Amount) int64 { return sample }, Lookup: func(name string) (formula.Value, error) {
		if value, err := b.Lookup(name); err == nil {
			return value, nil
		}
		if !slices.Contains(read, name) {
			read = append(read, name)
		}
		return formula.Int(sample + int64(slices.Index(read, name))), nil
	}}
	for _, f := range rule.Formulas() {
		if _, err := f.Number(scope); err != nil {
			return err
		}
	}
	if rule.Per == nil {
		return nil
	}
	_, err := rule.Per.Length(scope, b.RoundLength)
	return err
}
