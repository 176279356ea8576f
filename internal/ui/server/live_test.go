package server_test

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestEventsGiveTheStatusNowAndAfterEveryChange(t *testing.T) {
	table := smallTable(t)
	for _, token := range []string{table.Token, table.Invite("Aria")} {
		stream := table.Listen(token, "/api/v1/events")
		for _, change := range []func(){func() {}, func() { table.Do("damage Brann 1") }, func() { table.Post(table.Token, "wait 1h") }} {
			change()
			if heard, status := must(stream.Next()), table.Get(token, "/api/v1/status").Body; heard != status {
				t.Errorf("the event is\n%s\nand the status\n%s", heard, status)
			}
		}
	}
}

func TestAPageIsSentOnlyThePartsThatChanged(t *testing.T) {
	table := smallTable(t)
	stream := table.Listen(table.Token, "/live?feed=table")
	must(stream.Until(`id="topbar"`))
	table.Do("damage Brann 8")
	sent := must(stream.Until(`id="topbar"`))
	if !strings.Contains(sent, "<b>80</b>/88") || strings.Contains(sent, "Aria") {
		t.Errorf("wanted Brann's card alone, got %s", sent)
	}
}

func TestRevokingEndsOpenStreams(t *testing.T) {
	table := smallTable(t)
	gm := table.Do("invite --gm").(dispatch.Invited).Token
	brann := table.Listen(table.Invite("Brann"), "/api/v1/events")
	for line, token := range map[string]string{"revoke Aria": table.Invite("Aria"), "revoke --gm": gm} {
		stream := table.Listen(token, "/api/v1/events")
		must(stream.Next())
		table.Do(line, "damage Brann 1")
		if data, err := stream.Next(); !errors.Is(err, io.EOF) {
			t.Errorf("after %s the stream gave %q and %v", line, data, err)
		}
	}
	must(brann.Until(`"current":86`))
}

func TestOneLinkHasOnlySoManyStreams(t *testing.T) {
	table := smallTable(t)
	aria := table.Invite("Aria")
	for range limits.StreamsPerLink {
		if status := table.Listen(aria, "/api/v1/events").Status; status != 200 {
			t.Fatalf("a stream within the limit got %d", status)
		}
	}
	wantAnswer(t, "one more", table.Get(aria, "/api/v1/events"), 429, `"busy"`)
	must(table.Listen(table.Token, "/api/v1/events").Until("Aria"))
}

func TestAMonsterKeepsTheNumberThatPlayersHaveSeen(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Aria hits=9", "add Orc hits=9 --hidden --count 4", "reveal Orc-2..4", "kill Orc-4")
	aria := table.Invite("Aria")
	for _, step := range [][2]string{
		{"status", "Orc-1 Orc-2 Orc-3"}, {"remove Orc-2", "Orc-2 Orc-3"}, {"reveal Orc-1", "Orc-2 Orc-3 Orc-4"},
		{"remove Orc-1,Orc-3", "Orc-3"},
	} {
		table.Do(step[0])
		seen := regexp.MustCompile(`Orc(-\d)?`).FindAllString(table.Get(aria, "/api/v1/status").Body, -1)
		slices.Sort(seen)
		if strings.Join(seen, " ") != step[1] {
			t.Errorf("after %s the players see %v, not %s", step[0], seen, step[1])
		}
	}
}
