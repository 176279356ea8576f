package publish

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/amend"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/rulesets"
)

// awkward is what a link, a shell or some disk would not take as part of a name.
var awkward = regexp.MustCompile(`[^\pL\pN_-]+`)

// sources gives the ruleset's file and the house rules that it extends. They
// lie side by side on the site, so no extends line keeps the designer's folders.
func sources(text rules.Text) (site Site) {
	if own := text[0]; own.Builtin {
		return Site{{own.Name + ".toml", []byte(builtinSource(text))}}
	}
	for i, file := range text {
		if file.Builtin {
			break
		}
		stem := strings.Trim(awkward.ReplaceAllString(strings.TrimSuffix(file.Name, filepath.Ext(file.Name)), "-"), "-")
		if stem == "" {
			stem = "rules"
		}
		name := stem + ".toml"
		for n := 2; slices.ContainsFunc(site, func(other File) bool { return strings.EqualFold(other.Name, name) }); n++ {
			name = fmt.Sprintf("%s-%d.toml", stem, n)
		}
		if i > 0 {
			file.Name = name
			site[i-1].Content = []byte(amend.Extend(text[i-1].Text, file.Reference()))
		}
		site = append(site, File{name, []byte(file.Text)})
	}
	return site
}

// builtinSource extends a ruleset that no copy can stand in for, such as one that brings a bestiary.
func builtinSource(text rules.Text) string {
	copied := slices.Clone(text)
	copied[0].Builtin = false
	if _, err := copied.OpenStrictly(nil); err == nil {
		return text[0].Text
	}
	return fmt.Sprintf("# These rules are built into Recoup. House rules may follow.\nformat = %d\nextends = %q\n",
		rules.Format, text[0].Reference())
}

// beneath opens the rules that a file extends, or gives nil if those are only what several rulesets have in common.
func beneath(text rules.Text) *rules.Book {
	if len(text) < 2 || (text[1].Builtin && !slices.Contains(rulesets.Names, at(text[1:], text[1].Version)[0].Reference())) {
		return nil
	}
	book, err := text[1:].Open(nil)
	if err != nil {
		return nil
	}
	return book
}

// adoptWords adds to a ruleset's name the options that are not at their defaults.
func adoptWords(name string, book *rules.Book) string {
	words := []string{name}
	for i, option := range book.Options {
		if usual, _ := option.Read(option.Default); book.Settings[i].Value != usual {
			words = append(words, phrase.Typed(book.Settings[i].String()))
		}
	}
	return strings.Join(words, " ")
}
