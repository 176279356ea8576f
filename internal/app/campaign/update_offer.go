package campaign

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// offerUpdate adds to a refusal the offer to update the campaign's copy of its rules, if the command
// names something that only the newer rules declare. The update keeps the table's version and proposals.
func offerUpdate(book *ruleset.Book, request Request, refused error) error {
	line, wanted := request.Line, ruleset.Reference{}
	// A version or a proposal that only the newer file has can be adopted in the same command.
	if line.Verb.Name == "adopt" && ruleset.ParseReference(line.Args[0]).Name == "" {
		wanted = ruleset.ParseReference(line.Args[0])
	}
	update, newer := newerRules(book, request, wanted)
	if newer == nil {
		return refused
	}
	words := slices.Concat(namesIn(line), wanted.Proposals, []string{wanted.Version})
	if line.Verb.Name == "treat" && !line.Has("days") {
		words = append(words, newer.Injuries.Treatment)
	}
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

// checkMarks finds the conditions in an action that only the newer rules declare. The campaign's copy would take one for a name
// of the GM's own, on which no rule acts. So it is refused unless it has a penalty or a bonus, and then it brings the offer to update.
func checkMarks(book *ruleset.Book, request Request, action engine.Action) (offers []string, err error) {
	parts := []engine.Action{action}
	if critical, is := action.(engine.Critical); is {
		parts = lists.Map(critical.Besides, func(part func([]engine.ID) engine.Action) engine.Action { return part(critical.Who) })
	}
	for _, part := range parts {
		mark, is := part.(engine.Mark)
		if !is || mark.Apart || book.ConditionCalled(mark.Condition) != nil {
			continue
		}
		update, newer := newerRules(book, request, ruleset.Reference{})
		if newer == nil || newer.ConditionCalled(mark.Condition) == nil {
			continue
		}
		if mark.Penalty == 0 {
			return nil, usererror.New(usererror.NotFound, "no rule would act on it")
		}
		offers = append(offers, fmt.Sprintf("This campaign's copy of the rules is too old to know %s, so only your figure counts. "+
			"To update the rules, write adopt %s.", usererror.Quote(mark.Condition), phrase.Typed(update)))
	}
	return offers, nil
}

// offerForMonsters offers the newer rules if they play more of a monster that is being added than the campaign's copy does.
func offerForMonsters(book *ruleset.Book, request Request, action engine.Action) []string {
	add, _ := action.(engine.Add)
	if !slices.ContainsFunc(add.Recruits, func(r engine.Recruit) bool { return r.Incomplete }) {
		return nil
	}
	update, newer := newerRules(book, request, ruleset.Reference{})
	if newer == nil {
		return nil
	}
	return []string{"The newer rules play them. To update, write adopt " + phrase.Typed(update) + ", and add the monster again."}
}

// newerRules gives the campaign's rules as they now stand, and the name that adopts them. The book is nil if nothing has changed.
func newerRules(book *ruleset.Book, request Request, wanted ruleset.Reference) (name string, newer *ruleset.Book) {
	if !slices.ContainsFunc(book.Text, isOutOfDate) {
		return "", nil
	}
	table, version := files.Table(book, request.Files), cmp.Or(wanted.Version, book.Text[0].Version)
	name = table.Next(ruleset.File{Name: adoption.Latest, Version: version, Proposals: wanted.Proposals}.Reference())
	// Rules that do not open are no help to offer.
	newer, _ = table.Open(name, nil)
	return name, newer
}

func isOutOfDate(kept ruleset.File) bool {
	now, err := files.Refresh(kept)
	return err == nil && now.Text != kept.Text
}

// namesIn gives the words of a line, so "luck=3" gives "luck" and "3". The verb counts too, since initiative needs [initiative].
func namesIn(line command.Line) []string {
	words := append(slices.Clone(line.Args), line.Verb.Name)
	for _, flag := range line.Flags {
		words = append(words, flag.Value)
	}
	return strings.FieldsFunc(strings.ToLower(strings.Join(words, ",")), func(r rune) bool { return strings.ContainsRune("=:,.", r) })
}

func declares(book *ruleset.Book, name string) bool {
	pool, stat := book.PoolOrStat(name)
	decision, _ := book.Decision(name)
	isLetter := func(letter ruleset.Letter) bool {
		return letter.ID == strings.TrimRight(name, "0123456789") && letter.ID != name
	}
	return slices.ContainsFunc(book.Letters, isLetter) || pool != nil || stat != nil || decision.ID != "" ||
		book.ConditionCalled(name) != nil ||
		slices.Contains(ruleset.IDs(book.Lineage[0].Versions), name) ||
		slices.ContainsFunc(book.Entries(), func(entry ruleset.Entry) bool { return entry.ID == name })
}
