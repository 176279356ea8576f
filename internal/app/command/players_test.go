package command_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestNoVerbLetsAPlayerActForAnother(t *testing.T) {
	state := campaignOf(t, "rm2", "add Aria hits=40 pp=20", "add Brann hits=40", "add Cael hits=40", "add Orc-1 hits=9 --monster",
		"add Outsider hits=40", "remedy redleaf heal=2d6")
	for _, verb := range command.Verbs() {
		line, err := command.Parse(verb.Example)
		if err != nil {
			t.Fatal(err)
		}
		if !line.IsAction() {
			continue
		}
		if action, err := line.PlayerAction(state, state.Characters[4], files.Upload{}); err == nil {
			t.Errorf("%s gave %+v", verb.Example, action)
		}
	}
}

func TestAVerbNeedsNothingMoreToServePlayers(t *testing.T) {
	state := campaignOf(t, "rm2", "add Aria hits=40", "add Brann hits=40")
	for text, allowed := range map[string]bool{"away Aria": true, "away Aria Brann": false, "round": false, "camp 8h --watch Aria": false} {
		line, _ := command.Parse(text)
		if _, err := line.PlayerAction(state, state.Characters[0], files.Upload{}); (err == nil) != allowed {
			t.Errorf("%s gave %v", text, err)
		}
	}
}

func TestOnlyMarkedVerbsAndFlagsAreSlow(t *testing.T) {
	for text, slow := range map[string]bool{"log": false, "log --all": true, "plan": true, "revoke --all": false} {
		if line, _ := command.Parse(text); line.Slow() != slow {
			t.Errorf("%s: Slow is %v", text, !slow)
		}
	}
}
