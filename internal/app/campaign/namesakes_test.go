package campaign_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
)

func (g savedGame) logOf(name string) (commands []string) {
	id := g.character(name).ID
	g.check(g.Read(g.Context(), func(r *campaign.Reading) error {
		log := r.Log(id, 0)
		for _, entry := range log.Entries {
			commands = append(commands, entry.Command)
		}
		return nil
	}))
	return commands
}

func TestALogLeavesOutAnEarlierNamesake(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Orc hits=9 --monster", "damage Orc 1", "remove Orc", "add Orc hits=8 --monster", "damage Orc 2")
	g.want("the log", []string{"add Orc hits=8 --monster", "damage Orc 2"}, g.logOf("Orc"))
}

func TestALogOutlastsARemovalThatWasUndone(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Orc hits=9 --monster", "undo", "redo", "damage Orc 1", "remove Orc", "undo")
	g.want("the log", []string{"add Orc hits=9 --monster", "undo", "redo", "damage Orc 1", "remove Orc", "undo"}, g.logOf("Orc"))
}

func TestALinkDoesNotPassToANamesake(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=9")
	invited, err := g.Invite(t.Context(), campaign.Invitee{Name: "Aria"}, campaign.Once{})
	g.check(err)
	for _, step := range []struct {
		line  string
		works bool
	}{
		{"undo", false}, {"redo", true}, {"remove Aria", false}, {"undo", true}, {"undo", false}, {"add Aria hits=30", false},
	} {
		g.play(step.line)
		err := g.Read(t.Context(), func(r *campaign.Reading) error {
			_, err := r.Holder(invited.Hash)
			return err
		})
		g.want("whether the link works after "+step.line, step.works, err == nil)
	}
}
