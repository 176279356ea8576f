package dispatch_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func tableAfter(t *testing.T, ruleset string, lines ...string) rulesTable {
	t.Helper()
	table := newRulesTable(t, houseRules, "new "+ruleset)
	for _, line := range lines {
		table.do(line)
	}
	return table
}

// prints plays a line, and checks that its text has each piece. A piece that starts with ! must be absent.
func (table rulesTable) prints(line string, pieces ...string) {
	table.t.Helper()
	text := terminal.Plain(table.do(line).Text())
	for _, piece := range pieces {
		if piece, absent := strings.CutPrefix(piece, "!"); strings.Contains(text, piece) == absent {
			table.t.Errorf("%s: %q should be there: %t, in\n%s", line, piece, !absent, text)
		}
	}
}

func TestARecapHasEveryNoteThatIsNoSecret(t *testing.T) {
	table := tableAfter(t, "rm2", "note earlier", "evening", "note The mayor is spy #2 --secret")
	want := []string{"!earlier", "!mayor"}
	for i := range 20 {
		want = append(want, fmt.Sprintf("-- clue #%d --", i))
		table.do("note " + want[len(want)-1])
	}
	table.prints("log --recap", want...)
}

func TestNobodyWhoWasHurtIsWithoutAScratch(t *testing.T) {
	for want, lines := range map[string][]string{
		"Aria was injured and is now fit.":             {"injure Aria rib 10 --days 1", "rest 2d"},
		"Aria lost a limb and is now fit.":             {"maim Aria arm", "cure Aria arm"},
		"Aria bled and is now fit.":                    {"bleed Aria 2", "stanch Aria"},
		"Aria was stunned and is now fit.":             {"damage Aria 0 --stun 1", "round 3"},
		"Aria is now suffering from mortal wound, 2 h": {"mark Aria mortal_wound --for 2h"},
	} {
		table := tableAfter(t, "rm2", append([]string{"add Aria hits=40 co_stat=50", "add Brann hits=40", "evening"}, lines...)...)
		table.prints("log --recap", want, "Without a scratch: Brann.")
	}
}

func TestTheLogAndTheRecapFollowACorrectedDate(t *testing.T) {
	table := tableAfter(t, "rm2", "add Aria hits=40", "date 14 March 1942", "evening", "injure Aria rib 10 --days 1")
	table.prints("rest 3d", "(Sunday, 15 March 1942, 08:00)", "!day 2")
	table.do("date 17 March 1492")
	table.prints("log --recap", "From Monday, 14 March 1492, 08:00 to Thursday, 17 March 1492, 08:00", "!1942")
	table.prints("log", "#2  Monday, 14 March 1492, 08:00", "(Tuesday, 15 March 1492, 08:00)", "!  day 1", "!day 2")
	table.prints("log --markdown", "## Monday, 14 March 1492", "## Thursday, 17 March 1492", "!## Day")
	table.prints("why Aria", "!day 1")
	table.prints("undo", "!1492, 08:00")
	table.prints("log Aria", "Saturday, 14 March 1942")
	table.request.Role = campaign.AsPlayer(table.do("status").(dispatch.Status).Characters[0].ID)
	table.prints("log", "Saturday, 14 March 1942", "!day 1,")
}

func TestPenaltiesOnActionsAndCastingAreShownApart(t *testing.T) {
	table := tableAfter(t, "rmss",
		"add Aria hits=40 pp=20 co_stat=50 co_bonus=4 realm_bonus=4", "add Brann hits=40 co_stat=50 co_bonus=4")
	table.prints("damage Aria 35", "penalty on actions 0 → -30\n")
	table.prints("damage Brann 35", "penalty 0 → -30")
	table.prints("spend Aria 19 --dry-run", "penalty on actions -30, on casting 0 → -30", "!-60")
	spent, err := json.Marshal(table.do("spend Aria 19"))
	want := `"penalty":{"from":-30,"to":-60},"penalty_actions":{"from":-30,"to":-30},"penalty_casting":{"from":0,"to":-30}`
	if err != nil || !strings.Contains(string(spent), want) {
		t.Errorf("the JSON is %s, %v", spent, err)
	}
	table.prints("status", "-30 act, -30 cast", "!-60")
	table.prints("rules diff rmu", "-30 on actions and -30 on casting", "!-60")
	table.prints("stun Aria 1", "penalty on actions -30 → -80, on casting -30 → -80")
	table.prints("log", "on casting 0 → -30", "!-60", "!-110")
}

func TestMarkdownKeepsUsersTextAsText(t *testing.T) {
	const typed, escaped = `<img src=x> **b** __i__ [a](b) a|b`, `&lt;img src=x> \*\*b\*\* \_\_i\_\_ \[a\](b) a\|b`
	house := fmt.Sprintf(`format = 1
name = %[1]q
summary = "one\n\n# two\n<script>"
extends = "rm2"
[pool.hits]
label = %[1]q
[rule.extra]
pool = "hits"
during = "rest"
amount = 1
per = "1h"
pay = "smooth"
source = %[1]q
`, typed)
	table := newRulesTable(t, files.Upload{Name: "house.toml", Content: []byte(house)}, "new house.toml")
	for _, line := range []string{`add "<b>Aria" hits=40`, "evening " + typed, "note # " + typed, "note 1. " + typed, "damage <b>Aria 3"} {
		table.do(line)
	}
	for _, line := range []string{"log --markdown", "log --recap --markdown", "rules show --markdown"} {
		table.prints(line, escaped, "!<img", "!<b>", "!<script", "!**b**", "!\n# two")
	}
	table.prints("log --recap --markdown", "\n\n\\# &lt;", "\n\n1\\. &lt;")
	table.prints("rules show --markdown", "| "+escaped)
}

func TestAFlagThatWouldDoNothingIsRefused(t *testing.T) {
	table := tableAfter(t, "5e", "add Aria hits=40", "encounter save ford Ogre")
	for line, want := range map[string]string{
		"log --recap --last 3":             "--last",
		"add Ogre hits=5 --roll":           "--roll has nothing",
		"encounter remove ford --hidden":   "--hidden does not go",
		"encounter start ford --overwrite": "--overwrite goes with",
		"encounter --hidden":               "--hidden does nothing",
		"log --recap --all":                "--all",
		"log --all --last 3":               "--all",
		"log Aria --recap":                 "leave out \"Aria\"",
	} {
		if _, err := table.try(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want a refusal that names %s", line, err, want)
		}
	}
}

func TestWhyLooksFarBackOnlyForAPoolThatIsShort(t *testing.T) {
	table := newRulesTable(t, houseRules, "new rm2")
	for _, line := range []string{"add Aria hits=500 pp=30", "counter Aria wand 2", "spend Aria 7", "spend Aria 1 --pool wand"} {
		table.do(line)
	}
	table.do("heal Aria 1 --pool wand")
	for range 201 {
		table.do("damage Aria 1")
	}
	for pool, rows := range map[string]int{"pp": 1, "wand": 0} {
		if ledger := table.do("why Aria " + pool).(dispatch.Why).Ledgers[0]; len(ledger.Rows) != rows || !ledger.Whole {
			t.Errorf("%s: got %+v, want a whole ledger of %d rows", pool, ledger, rows)
		}
	}
}
