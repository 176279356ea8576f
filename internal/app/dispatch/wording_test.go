package dispatch_test

import (
	"reflect"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// tableUnder offers house.toml, which extends rm2, and then plays some lines.
func tableUnder(t *testing.T, house string, lines ...string) rulesTable {
	t.Helper()
	file := files.Upload{Name: "house.toml", Content: []byte("format = 1\nextends = \"rm2\"\n" + house)}
	table := newRulesTable(t, file, lines[0])
	for _, line := range lines[1:] {
		table.do(line)
	}
	return table
}

func TestEachGameHasItsOwnWords(t *testing.T) {
	table := tableAfter(t, "5e@2014", "add Elara hits=32 ac=15")
	table.prints("damage Elara 14 --kind poison", "Elara takes 14 poison damage (32 → 18 HP)\n")
	table.prints("mark Elara poisoned", "Elara is poisoned\n")
	table.prints("status", "Elara  AC 15  HP ")
	table.do("rest 4h")
	table.prints("sleep 4h", "Elara needs 2 more hours of sleep to finish a long rest\n")
	table.do("damage Elara 20")
	table.prints("heal Elara 1", "wakes up")
	buttons := []view.TimeButton{
		{ID: "rest.short", Label: "Short rest"}, {ID: "rest.long", Label: "Long rest"}, {ID: "travel", Label: "Travel"},
	}
	if got := table.do("status").(dispatch.Status).Labels; got.MainPool != "HP" || !reflect.DeepEqual(got.TimeButtons, buttons) {
		t.Errorf("fifth edition's labels are %+v", got)
	}
	tableAfter(t, "dicemob", "add Brak hits=10").prints("damage Brak 3", "(10 → 7 hit points)")
	if got := tableAfter(t, "rm2").do("status").(dispatch.Status).Labels; !reflect.DeepEqual(got.Blow, ruleset.DefaultLabels().Blow) {
		t.Errorf("rules with no [labels] offer only %v", got.Blow)
	}
}

func TestAnEntryReadsTheSameAfterTheRulesAndTheNamesChange(t *testing.T) {
	const house = "[pool.hits]\nlabel = \"vigour\"\n[condition.prone]\nlabel = \"floored\"\n"
	table := tableUnder(t, house, "new rm2", "add Aria hits=40", "add Brann hits=40", "damage Aria 5", "mark Aria prone",
		"initiative Aria=9 Brann=5", "adopt house.toml", "rename Aria Zed", "remove Brann")
	table.prints("log", "Aria takes 5 damage (40 → 35 hits)", "Aria is prone", "Order: Aria 9, Brann 5.")
	table.prints("damage Zed 5", "(35 → 30 vigour)")
}

func TestTheReasonForNoHealingNamesARestThatCanBeTaken(t *testing.T) {
	const house = `[pool.luck]
[rest.coma]
during = ["unconscious"]
length = "3h"
do = [{ heal = "all", pool = "luck" }]
[rest.trance]
during = ["rest"]
when = "level >= 5"
length = "2h"
do = [{ heal = "all", pool = "luck" }]
[rest.nap]
during = ["sleep"]
length = "4h"
do = [{ heal = "all", pool = "luck" }]`
	table := tableUnder(t, house, "new house.toml", "add Aria hits=40 luck=1/5 level=1")
	table.prints("travel 1h", "gets no luck yet: a nap takes 4 hours")
	table.prints("sleep 1h", "needs 3 more hours to finish a nap")
	table.prints("status Aria", "a trance is possible only when level is at least 5", "!>=")
}

func TestPlayersAreShownNoFormulas(t *testing.T) {
	const house = "[rule.hits-active]\namount = \"max(1, round(level / 2))\"\n"
	table := tableUnder(t, house, "new house.toml", "add Aria hits=10/40 level=4")
	table.prints("travel 3h", "regains 2 hits (10 → 12): 2 per 3 h active", "!max(")
	table.prints("why Aria", "max(1, round(level / 2))")
	table.request.Role = campaign.AsPlayer(table.do("status").(dispatch.Status).Characters[0].ID)
	table.prints("why Aria", "2 per 3 h active", "!max(")
}

func TestAnActionThatTheRulesRepeatIsCounted(t *testing.T) {
	const house = `[rest.day]
during = ["rest", "sleep"]
length = "24h"
repeats = true
[action.mope]
check = "1d2"
outcome.failure = { do = [] }
[trigger.daily]
on = "rest"
use = "mope"`
	tableUnder(t, house, "new house.toml", "add Aria hits=40 pp=9").prints("rest 30d", "uses mope 25 more times: failure")
}
