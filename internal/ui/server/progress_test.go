package server_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
	"github.com/recoup-rpg/recoup/internal/ui/server"
)

// longRecovery has months to go with dice, so that its range is slow work on any machine.
func longRecovery(t *testing.T) *browser.Table {
	return browser.Serve(t, "new rm2 --seed 1", "add Lexxa hits=20 pp=30 co_stat=60", "add Brann hits=10/20000 co_stat=90",
		"remedy knit heal=1d10 cost=1", "give Lexxa knit")
}

func TestAProgramCanHearHowFarSlowWorkHasGot(t *testing.T) {
	table := longRecovery(t)
	answer := table.Post(table.Token, "recover --dry-run", "Accept: application/x-ndjson")
	lines := strings.Split(strings.TrimSpace(answer.Body), "\n")
	var last server.Progress
	for _, line := range lines[:len(lines)-1] {
		var next server.Progress
		if err := json.Unmarshal([]byte(line), &next); err != nil || next.Percent <= last.Percent || next.Percent > 100 {
			t.Fatalf("after %d%% came %.100s", last.Percent, line)
		}
		last = next
	}
	if last.Percent < 50 || answer.Header.Get("Content-Type") != "application/x-ndjson" {
		t.Errorf("it got to %d%%, as %s", last.Percent, answer.Header.Get("Content-Type"))
	}
	if plain := table.Post(table.Token, "recover --dry-run").Body; plain != lines[len(lines)-1]+"\n" {
		t.Errorf("the last line is\n%.300s\nand the plain answer\n%.300s", lines[len(lines)-1], plain)
	}
	wantAnswer(t, "a quick refusal", table.Post(table.Token, "recover --target Zed", "Accept: application/x-ndjson"), 404, `{"error":`)
}

func TestARefusalAfterProgressIsTheLastLine(t *testing.T) {
	table := longRecovery(t)
	table.Do("add Titan hits=1/900000 co_stat=50", "remedy knit heal=1 cost=15")
	answer := table.Post(table.Token, "recover", "Accept: application/x-ndjson")
	wantAnswer(t, "recover", answer, 200, "}\n"+`{"error":{"code":"too_large"`)
}

func TestAPlayersWayWithHealingDependsOnNoSecret(t *testing.T) {
	start := []string{
		"new rm2 --seed 1", "add Lexxa hits=2/200 pp=10 co_stat=60", "add Brann hits=10/300 pp=20 co_stat=90",
		"remedy knit heal=1d10 cost=1", "give Lexxa knit",
	}
	plain, secretive := browser.Serve(t, start...), browser.Serve(t, start...)
	secretive.Do("add Lurker hits=5/50 pp=40 --hidden --count 40", "bleed Lurker-1 2", "remedy cure heal=100 cost=1",
		"give Brann,Lurker-2 cure", "remedy elixir heal=200", "give Brann elixir 3", "damage Lurker-3 1d4")
	want := plain.Post(plain.Invite("Lexxa"), "forecast")
	wantAnswer(t, "forecast", want, 200, `"with_healing"`)
	token := secretive.Invite("Lexxa")
	if got := secretive.Post(token, "forecast"); got.Body != want.Body {
		t.Errorf("with secrets it is\n%s\nand without\n%s", got.Body, want.Body)
	}
	wantAnswer(t, "a player's recover", secretive.Post(token, "recover --dry-run"), 403, "forbidden")
}
