package campaign

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// offerUpdate adds to a refusal the offer to update the campaign's copy of its rules, if the command
// names something that only the newer rules declare. The update keeps the table's version and proposals.
func offerUpdate(book *ruleset.Book, request Request, refused error) error {
	if !slices.ContainsFunc(book.Text, isOutOfDate) {
		return refused
	}
	// A version or a proposal that only the newer file has can be adopted in the same command.
	text, line := book.Text, request.Line
	wanted := ruleset.Reference{}
	if line.Verb.Name == "adopt" && ruleset.ParseReference(line.Args[0]).Name == "" {
		wanted = ruleset.ParseReference(line.Args[0])
		text = text.At(wanted)
	}
	update := files.Reread(text)
	newer, err := ruleset.Load(update, nil, files.Ours(request.Files, book.Text))
	if err != nil {
		return refused
	}
	words := slices.Concat(namesIn(line), wanted.Proposals, []string{wanted.Version})
	i := slices.IndexFunc(words, func(word string) bool { return declares(newer, word) && !declares(book, word) })
	if i < 0 {
		return refused
	}
	adopt := "adopt " + phrase.Typed(update)
	offer := &usererror.Advice{
		Code:  usererror.From(refused).Code,
		Cause: "this campaign's copy of the rules is too old to know " + usererror.Quote(words[i]).String(),
		Typed: "write " + adopt, Plain: "update the rules first",
		Fixes: []usererror.Fix{{Label: "Update the rules", First: adopt}},
	}
	if wanted.Version == "" && len(wanted.Proposals) == 0 {
		// The command may have been refused for another reason as well.
		offer.Cause, offer.Typed = offer.Cause+" ("+usererror.Plain(refused)+")", adopt+" first"
	}
	return offer
}

func isOutOfDate(kept ruleset.File) bool {
	now, err := files.Refresh(kept)
	return err == nil && now.Text != kept.Text
}

// namesIn gives the words of a line's arguments and flags, so "luck=3" gives "luck" and "3".
func namesIn(line command.Line) []string {
	words := slices.Clone(line.Args)
	for _, flag := range line.Flags {
		words = append(words, flag.Value)
	}
	var names []string
	for _, word := range words {
		names = append(names, strings.FieldsFunc(strings.ToLower(word), func(r rune) bool { return strings.ContainsRune("=:,.", r) })...)
	}
	return names
}

func declares(book *ruleset.Book, name string) bool {
	pool, stat := book.PoolOrStat(name)
	own := book.Lineage[0]
	return pool != nil || stat != nil || slices.Contains(ruleset.IDs(own.Versions), name) ||
		slices.ContainsFunc(own.Decisions, func(decision ruleset.Decision) bool { return decision.ID == name }) ||
		slices.ContainsFunc(book.Entries(), func(entry ruleset.Entry) bool { return entry.ID == name })
}
