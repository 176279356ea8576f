package server_test

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

var rmuParty = []string{
	"new rmu@core --seed 1",
	"add Aria hits=42 pp=30 body_bonus=42 body_ranks=5 co_bonus=0 medicine=40",
	"add Brann hits=88 body_bonus=88 body_ranks=10 co_bonus=6",
}

func rmuTable(t *testing.T, more ...string) *browser.Table {
	return browser.Serve(t, slices.Concat(rmuParty, more)...)
}

// firstAidTable is in a fight's seventh round. Aria presses on Brann's wound, and both owe an endurance roll.
func firstAidTable(t *testing.T) *browser.Table {
	return rmuTable(t, "counter Aria wand 3 --back day", "damage Brann 20 b3 -30 bone", "initiative Aria=20 Brann=10",
		"use Aria pressure --on Brann --rolled 70", "round 6")
}

func TestAPlayerAnswersOnlyTheirOwnOwedRoll(t *testing.T) {
	table := firstAidTable(t)
	aria := table.Invite("Aria")
	owed := func(token string) int { return strings.Count(table.Get(token, "/api/v1/status").Body, `"kind":"owed"`) }
	if mine, all := owed(aria), owed(table.Token); mine != 1 || all != 2 {
		t.Fatalf("she sees %d owed rolls, and the GM %d", mine, all)
	}
	wantAnswer(t, "her page", table.Get(aria, "/me"), 200, `aria-label="Aria: endurance"`)
	wantAnswer(t, "a companion's roll", table.Post(aria, "use Brann endurance --rolled 90"), 403, "forbidden")
	wantAnswer(t, "dismissing her own", table.Post(aria, "dismiss Aria"), 403, "forbidden")
	wantAnswer(t, "a total that the dice cannot give", table.Post(aria, "use Aria endurance --rolled 96"), 422, "96")
	wantAnswer(t, "her roll", table.Post(aria, "use Aria endurance --rolled 20"), 200, "fatigue 10")
	if mine, all := owed(aria), owed(table.Token); mine != 0 || all != 1 {
		t.Errorf("afterwards she sees %d owed rolls, and the GM %d", mine, all)
	}
}

func TestAPlayersFirstAidLeavesTheClockAlone(t *testing.T) {
	table := rmuTable(t, "damage Brann 5 b3")
	aria := table.Invite("Aria")
	wantAnswer(t, "pressure", table.Post(aria, "use Aria pressure --on Brann --rolled 70 --anyway"), 200, "busy")
	status := table.Get(table.Token, "/api/v1/status")
	wantAnswer(t, "the clock", status, 200, `"elapsed":0,`)
	wantAnswer(t, "her task", status, 200, `"busy":{"action":"pressure","label":"pressure","left":180}`)
	wantAnswer(t, "the wound", status, 200, `"kind":"held"`)
	wantAnswer(t, "letting go", table.Post(aria, "stop Aria"), 200, "")
	wantAnswer(t, "the wound afterwards", table.Get(table.Token, "/api/v1/status"), 200, `"bleeding":3`)
}

func TestAPlayerTakesADoseOnlyFromAPatientWhoIsDown(t *testing.T) {
	table := rmuTable(t, "remedy redleaf heal=10", "give Brann redleaf 2", "damage Brann 30")
	aria := table.Invite("Aria")
	const line = "use Aria redleaf --on Brann"
	wantAnswer(t, "while he stands", table.Post(aria, line), 422, `has no \"redleaf\" to use`)
	table.Do("mark Brann unconscious --for 1h")
	wantAnswer(t, "on herself", table.Post(aria, "use Aria redleaf"), 422, `has no \"redleaf\" to use`)
	wantAnswer(t, "on him and on herself", table.Post(aria, line+",Aria"), 422, `has no \"redleaf\" to use`)
	wantAnswer(t, "while he is down", table.Post(aria, line), 200, `"from":58,"to":68`)
	wantAnswer(t, "his doses", table.Post(table.Token, "status Brann"), 200, `{"remedy":"redleaf","count":1}`)
}

func TestMemosRemediesAndMonstersCountersStaySecret(t *testing.T) {
	plain := rmuTable(t)
	secretive := rmuTable(t, "memo Aria A changeling", "memo Brann A spy", "remedy brew heal=1", "remedy wyrmroot treats=bone",
		"add Lurker hits=9 --hidden", "counter Lurker gaze 2 --back day", "damage Lurker 1 b1")
	const house = "format = 1\nextends = \"rmu@core\"\nname = \"Ours\"\n[action.brew]\ndo = [{ heal = 1 }]\n"
	adopt := fmt.Sprintf(`{"line": "adopt a.toml", "file": {"name": "a.toml", "content": %q}}`,
		base64.StdEncoding.EncodeToString([]byte(house)))
	wantAnswer(t, "adopting", plain.Send(plain.Token, "POST", "/api/v1/commands", adopt), 200, "Ours")
	wantAnswer(t, "the GM's note", secretive.Send(secretive.Token, "POST", "/api/v1/commands", adopt), 200, "The table's own brew")
	wantAnswer(t, "the GM's memo", secretive.Get(secretive.Token, "/api/v1/status"), 200, `"note":"A changeling"`)
	seenAt := func(table *browser.Table) map[string]string {
		token := table.Invite("Aria")
		seen := everythingSeen(table, token)
		for _, line := range []string{
			"status Aria", "use Aria wyrmroot", "use Aria wyrmrot", "use Aria brew", "use Aria pressure --on Lurker",
			"spend Aria 1 --pool gaze", "spend Aria 1 --pool gaz", "why Aria gaze", "rules show",
		} {
			seen[line] = table.Post(token, line).Body
		}
		for _, start := range []string{"spend Aria 1 --pool ", "use Aria pressure --wound ", "damage Aria 1 "} {
			seen["completing "+start] = table.Get(token, "/api/v1/completions?line="+url.QueryEscape(start)).Body
		}
		return seen
	}
	want := seenAt(plain)
	for how, got := range seenAt(secretive) {
		if got != want[how] {
			t.Errorf("%s differs: %s", how, cmp.Diff(want[how], got))
		}
	}
}

func TestOwedRollsTasksAndCountersAreStoredUndoneAndRedone(t *testing.T) {
	table := rmuTable(t, "damage Brann 20 b3", "initiative Aria=20 Brann=10")
	status := func() string { return table.Get(table.Token, "/api/v1/status").Body }
	lines := []string{
		"counter Aria wand 3 --back day", "spend Aria 1 --pool wand", "memo Aria A changeling", "use Aria pressure --on Brann --rolled 70",
		"round 6", "use Aria endurance --rolled 20", "dismiss Brann", "stop Aria", "counter Aria wand none",
	}
	history := []string{status()}
	for _, line := range lines {
		wantAnswer(t, line, table.Post(table.Token, line), 200, "")
		if history = append(history, status()); status() == history[len(history)-2] {
			t.Errorf("%s changed nothing", line)
		}
	}
	wantState := func(verb string, i int) {
		table.Restart()
		if wantAnswer(t, verb, table.Post(table.Token, verb), 200, ""); status() != history[i] {
			t.Errorf("%s to step %d gives\n%s\nand not\n%s", verb, i, status(), history[i])
		}
	}
	for i := range slices.Backward(lines) {
		wantState("undo", i)
	}
	for i := range lines {
		wantState("redo", i+1)
	}
}
