package campaign_test

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

func (g savedGame) story(name string) view.Story {
	id := g.character(name).ID
	story, err := campaign.Get(g.Context(), g.Campaign, func(r *campaign.Reading) (view.Story, error) { return r.Story(id), nil })
	g.check(err)
	return story
}

func TestAStoryThatWasKeptIsTheOneThatWouldBeRead(t *testing.T) {
	lines := []string{
		"damage Aria 1", "damage Brann 1", "damage party 1", "heal Brann 2", "undo", "undo", "redo", "wait 3h", "note Rain",
		"note Spy --secret", "date 14 March 1492", "date 2 May 1300", "option pp_once_a_day=on", "option pp_once_a_day=off",
	}
	random := rand.New(rand.NewPCG(25, 1))
	g := startSavedGame(t, "new rm2", "add Aria hits=900", "add Brann hits=900")
	var played []string
	for range 60 {
		for range 1 + random.IntN(2) {
			played = append(played, lines[random.IntN(len(lines))])
			// An undo with nothing to take back, or a second of one option, is refused.
			if _, err := g.try(played[len(played)-1]); err == nil && len(g.state().Characters) < 2 {
				g.play("redo")
			}
		}
		name := []string{"Aria", "Brann"}[random.IntN(2)]
		if diff := cmp.Diff(g.reopened().story(name), g.story(name)); diff != "" {
			t.Fatalf("after %q, %s's story is stale:\n%s", played, name, diff)
		}
	}
}

func TestAStoryFollowsABackupThatIsCopiedOverTheCampaign(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=90", "damage Aria 7")
	other := startSavedGame(t, "new rm2", "add Aria hits=90", "damage Aria 31")
	g.story("Aria")
	g.check(other.Close())
	copied, err := os.ReadFile(other.path)
	g.check(err)
	g.check(os.WriteFile(g.path, copied, 0o600))
	if newest := g.story("Aria").Episodes[0].Lines[0]; !strings.Contains(newest, "takes 31") {
		t.Errorf("her story ends with %q", newest)
	}
}
