package web_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/limits"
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
	must(stream.Until(`id="masthead"`))
	table.Do("damage Brann 8")
	sent := must(stream.Until(`id="masthead"`))
	if !strings.Contains(sent, "<b>80</b>/88") || strings.Contains(sent, "Aria") {
		t.Errorf("wanted Brann's card alone, got %s", sent)
	}
}

func TestRevokingEndsOpenStreams(t *testing.T) {
	table := smallTable(t)
	gm := table.Do("invite --gm").(console.Invited).Token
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
