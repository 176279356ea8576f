package campaign_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestAPlayerUsesOnlyWhatTheCharacterWasGiven(t *testing.T) {
	start := []string{"new rm2", "add Aria hits=5/40 pp=20", "remedy knit heal=3 cost=1", "give Aria knit"}
	plain := startSavedGame(t, start...).asPlayerOf("Aria")
	g := startSavedGame(t, append(start, "add Lich hits=90 pp=90 --hidden", "remedy lichdust heal=9", "give Lich lichdust 2",
		"remedy drain heal=5 cost=2", "give Lich drain")...)
	player := g.asPlayerOf("Aria")
	for _, text := range []string{"use Aria lichdust", "use Aria lich", "use Aria drain", "use Aria drian 4 --rolled 3"} {
		_, want := plain.try(text)
		if _, got := player.try(text); want == nil || got == nil || got.Error() != want.Error() {
			t.Errorf("%s: got %v, but %v where there are no secrets", text, got, want)
		}
	}
	known := g.state().AsKnownTo(g.character("Aria"))
	g.want("the completions", []string{"knit"}, command.Complete(known, []string{"use", "Aria"}, "").Words)
	healed := g.play("use Lich lichdust --on Aria --dry-run").About(known.Characters[0].ID)
	g.want("what a hidden monster's remedy is called", "a remedy", healed.Changes[0].Pools[0].Causes[0].Text)

	player.play("use Aria knit")
	g.play("use Aria drain")
	g.play("remedy knit heal=4 cost=1")
	player.play("use Aria knit")
	g.wantAriasHits(17)
	g.play("give Aria knit none")
	player.refuses("use Aria knit", usererror.Refused)
	g.refuses("give Aria knit 2", usererror.Refused)
}

func TestATablesOwnPotionKeepsPlayersFromTheFreeOne(t *testing.T) {
	g := startSavedGame(t, "new 5e@2024", "add Aria hits=1/40", "remedy potion heal=7", "give Aria potion")
	g.asPlayerOf("Aria").play("use Aria potion")
	g.asPlayerOf("Aria").refuses("use Aria potion", usererror.Refused)
	g.wantAriasHits(8)
}

func TestANewcomerKnowsNoSpellOfOneWhoWasRemoved(t *testing.T) {
	g := startSavedGame(t, "new rm2", "remedy drain heal=5 cost=2", "add Lich hits=9 pp=9 --monster", "give Lich drain",
		"remove Lich", "add Lich hits=9 pp=9 --monster")
	g.want("its spells", 0, len(g.state().SpellsOf(g.character("Lich"))))
}

func TestEveryoneWithThePoolKnowsTheSpellsOfFormat2(t *testing.T) {
	g := openCopy(t, format2)
	spells := g.state().SpellsOf(g.character("Aria"))
	if len(spells) == 0 {
		t.Fatal("Aria knows none of the campaign's spells")
	}
	g.asPlayerOf("Aria").play("use Aria " + spells[0])
	g.play("remedy ward heal=1 cost=1")
	g.asPlayerOf("Aria").refuses("use Aria ward", usererror.Refused)
}

func TestAQuietConditionStaysOutOfAPlayersLog(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=40")
	const house = "format = 1\nextends = \"rm2\"\n[condition.cursed]\nquiet = true\n"
	g.request.Files = files.Upload{Name: "house.toml", Content: []byte(house)}
	g.play("adopt house.toml")
	entries := func() (count int) {
		g.check(g.Read(t.Context(), func(r *campaign.Reading) error {
			log := r.PlayerLog(r.State.Characters[0].ID, 0)
			count = len(log.Entries)
			return nil
		}))
		return count
	}
	before := entries()
	for _, text := range []string{"mark Aria cursed", "unmark Aria cursed", "unmark Aria cursed"} {
		if notes := strings.Join(g.play(text).Notes, " "); !strings.Contains(notes, "cursed") {
			t.Errorf("%s tells the GM %q", text, notes)
		}
	}
	g.want("the entries that the player reads", before, entries())
}
