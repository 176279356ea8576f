package builtin_test

import (
	"fmt"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func TestGamesListPublishedEditionsFirstAndSuggestWhatTheirBooksDo(t *testing.T) {
	games, err := builtin.Games()
	if err != nil {
		t.Fatal(err)
	}
	suggested := func(book *ruleset.Book) string {
		started, err := book.With(book.Suggested())
		if err != nil {
			t.Fatal(err)
		}
		return book.ID + ":" + started.Reroll()
	}
	var got string
	for _, game := range games {
		got += fmt.Sprintln(game.Name, lists.Map(game.Editions, suggested), lists.Map(game.Drafts, suggested))
		if game.Summary == "" {
			t.Errorf("%s has no summary", game.Name)
		}
	}
	const want = `Rolemaster [rmu@core:ask rmss-book:ask rmss:ask rm2:off rm2-companion:off] ` +
		`[rmu@draft-3:ask rmu@draft-2:ask rmu@draft-1:ask]
Fifth edition [5e@2024:off 5e@2014:off] []
Dice Mob [dicemob:off] []
`
	if got != want {
		t.Errorf("the games are\n%s", got)
	}
}
