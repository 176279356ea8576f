package site

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// awkward is what a link, a shell or some disk would not take as part of a name.
var awkward = regexp.MustCompile(`[^\pL\pN_-]+`)

// selfContained writes into a house file what a playtester would otherwise not get with it: the chosen options, and an id.
func selfContained(book *ruleset.Book) (*ruleset.Book, error) {
	if book.Text[0].Builtin {
		return book, nil
	}
	text := slices.Clone(book.Text)
	text[0].Text = identified(text[0])
	text[0].Text = edit.SetDefaults(text[0], book.Chosen())
	return text.Open(book.Settings)
}

// identified derives a missing id from the text, so that the site is the same bytes each time.
func identified(file ruleset.File) string { return edit.Identify(file.Text, file.Text) }

// readFiles offers a built-in ruleset's own text if a copy of it plays. One that brings a bestiary can only be extended.
func (c *contents) readFiles(book *ruleset.Book) {
	own := book.Text[0]
	if !own.Builtin {
		c.Files = houseFiles(book.Text)
		return
	}
	copied := slices.Clone(book.Text)
	copied[0].Builtin = false
	if _, err := copied.OpenStrictly(nil); err != nil {
		c.Extended = book.Name
		own.Text = fmt.Sprintf("# This plays %s, as built into Recoup. Write any house rules below.\nformat = %d\nextends = %q\n",
			book.Name, ruleset.Format, own.Reference())
	}
	c.Files = Site{{own.Name + ".toml", []byte(edit.SetDefaults(own, book.Chosen()))}}
}

// houseFiles gives the ruleset's file and the house rules that it extends. They
// lie side by side on the site, so no extends line keeps the designer's folders.
func houseFiles(text ruleset.Text) (made Site) {
	for i, file := range text {
		if file.Builtin {
			break
		}
		stem := strings.Trim(awkward.ReplaceAllString(strings.TrimSuffix(file.Name, filepath.Ext(file.Name)), "-"), "-")
		if stem == "" || files.IsReserved(stem) {
			stem = strings.TrimPrefix(stem+"-rules", "-")
		}
		name := files.FreeName(stem, ".toml", func(name string) bool {
			return slices.ContainsFunc(made, func(other File) bool { return strings.EqualFold(other.Name, name) })
		})
		if i > 0 {
			file.Name = name
			made[i-1].Content = []byte(edit.Extend(text[i-1].Text, file.Reference()))
		}
		made = append(made, File{name, []byte(file.Text)})
	}
	return made
}

// beneath opens the rules that a file extends, or gives nil if those are only what several rulesets have in common.
func beneath(text ruleset.Text) *ruleset.Book {
	if len(text) < 2 {
		return nil
	}
	base := ruleset.File{Name: text[1].Name, Version: text[1].Version}
	if text[1].Builtin && !slices.Contains(builtin.Names, base.Reference()) {
		return nil
	}
	book, err := text[1:].Open(nil)
	if err != nil {
		return nil
	}
	return book
}

// withOptions adds to a ruleset's name the options that are not at their defaults, and tells them in words.
func withOptions(name string, book *ruleset.Book) (typed, told string) {
	words, chosen := []string{name}, []string(nil)
	for _, setting := range book.Chosen() {
		option := book.Option(setting.Name)
		words = append(words, phrase.Typed(setting.String()))
		chosen = append(chosen, fmt.Sprintf("%s is %s (usually %s)", option.Label, setting.Value, option.Usual()))
	}
	return strings.Join(words, " "), phrase.Join(chosen, "and")
}
