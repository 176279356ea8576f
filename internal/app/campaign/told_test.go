package campaign_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestWhatTheRulesTellInOneEntryIsBounded(t *testing.T) {
	message := strings.Repeat("x", limits.RulesetTell)
	g := startSavedGame(t, "new rm2", "add Hero hits=9")
	house := "format = 1\nextends = 'rm2'\n[trigger.nag]\non = 'damage'\ndo = [" + strings.Repeat("{ tell = '"+message+"' },", 50) + "]"
	g.request.Files = files.Upload{Name: "house.toml", Content: []byte(house)}
	g.play("adopt house.toml")

	alone := g.play("damage Hero 1").Changes[0].Events
	g.want("the last of many messages to one character", message, alone[len(alone)-1].Text)

	g.play("add Extra hits=9 --count 200")
	entry, bytes := g.play("damage party 1"), 0
	for _, change := range entry.Changes {
		for _, event := range change.Events {
			bytes += len(event.Text)
		}
	}
	if bytes < limits.ToldBytes || bytes > limits.ToldBytes*5/4 {
		t.Errorf("the entry tells %d bytes, and the limit is %d", bytes, limits.ToldBytes)
	}
	last := entry.Changes[len(entry.Changes)-1].Events
	g.want("the last character hears that messages are left out", true, strings.Contains(last[0].Text, "left out"))
}
