// Package readymade puts the example house rules into a table's own file, and takes them out again.
// Each goes in whole, between two comments, so that the file stays the only record of what the table plays.
package readymade

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/recoup-rpg/recoup/examples"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Rule is one example.
type Rule struct {
	// ID is its file's name, less the number and the ending.
	ID, File      string
	Name, Summary string
	// Options are its numbers.
	Options []*ruleset.Option

	text string
	// extends is the built-in file that it was written for. With a game, it suits all of that game's editions.
	extends, game string
}

// All has the order of the files' numbers. Callers share the result, and must not change it.
var All = sync.OnceValue(func() (rules []Rule) {
	// The tests open every example.
	entries, _ := examples.HouseRules.ReadDir("house-rules")
	for _, entry := range entries {
		text, _ := examples.HouseRules.ReadFile(path.Join("house-rules", entry.Name()))
		file := ruleset.File{Name: entry.Name(), Text: strings.ReplaceAll(string(text), "\r\n", "\n")}
		origin := file.Origin()
		_, id, _ := strings.Cut(strings.TrimSuffix(file.Name, ".toml"), "-")
		rules = append(rules, Rule{
			ID: id, File: file.Name, Name: origin.Name, Summary: origin.Summary, Options: file.Options(),
			text: file.Text, extends: ruleset.ParseReference(file.Extends()).Name, game: origin.Game,
		})
	}
	return rules
})

// For lists those that suit the rules that a table plays, and any other that is in its file already.
func For(book *ruleset.Book) []Rule {
	game := builtin.GameOf(book).Name
	edition := lists.Find(book.Text, func(file ruleset.File) bool { return file.Builtin }).Reference()
	return lists.Filter(All(), func(r Rule) bool {
		meant := book.BuildsOn(r.extends) || game != "" && r.game == game
		return meant && r.opensOver(edition) || r.IsIn(book.Text[0].Text)
	})
}

// opened remembers opensOver, whose answers depend only on files that are built in.
var opened sync.Map

// opensOver is false if an edition has removed something that the rule reads.
func (r Rule) opensOver(edition string) bool {
	key := [2]string{r.ID, edition}
	opens, known := opened.Load(key)
	if !known {
		file := ruleset.File{Name: r.File, Text: r.Extending(edition)}
		_, err := ruleset.Load(r.File, nil, ruleset.Finder(builtin.Find).With(r.File, file))
		opens = err == nil
		opened.Store(key, opens)
	}
	return opens == true
}

// Extending gives the example as a file that builds on other rules.
func (r Rule) Extending(name string) string { return edit.Extend(r.text, name) }

const (
	opening = "# ready-made: "
	closing = "# end of ready-made: "
)

// block matches the rule in a table's file, with the blank line before it.
func (r Rule) block() *regexp.Regexp {
	id := regexp.QuoteMeta(r.ID)
	return regexp.MustCompile(`(?ms)(^\r?\n)?^` + opening + id + `\r?$.*?^` + closing + id + `\r?$\n?`)
}

func (r Rule) IsIn(text string) bool {
	return strings.Contains(text, opening+r.ID) && r.block().MatchString(text)
}

// Choose gives a table's file with just these of the ready-made rules. One that is there already keeps any edits.
func Choose(text string, ids []string) string {
	for _, rule := range All() {
		switch wanted, there := slices.Contains(ids, rule.ID), rule.IsIn(text); {
		case wanted && !there:
			text += rule.written(text)
		case there && !wanted:
			text = rule.block().ReplaceAllLiteralString(text, "")
		}
	}
	return text
}

// written is the block to put after some text. An example's own heading ends at its first blank line.
func (r Rule) written(after string) string {
	_, entries, _ := strings.Cut(r.text, "\n\n")
	block := "\n" + opening + r.ID + "\n" + entries + closing + r.ID + "\n"
	if !strings.HasSuffix(after, "\n") {
		block = "\n" + block
	}
	if strings.Contains(after, "\r\n") {
		return strings.ReplaceAll(block, "\n", "\r\n")
	}
	return block
}
