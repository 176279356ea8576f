package server_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func aFight(t *testing.T, more ...string) (*browser.Table, gmTable) {
	t.Helper()
	table := browser.Serve(t, append([]string{
		"new rmss-book", "add Aria hits=42 co_bonus=3 co_stat=60", "add Brann hits=88 co_bonus=9 co_stat=90",
		"add Orc hits=45 --monster --count 14", "initiative Aria=30 Brann=20 monsters=10",
	}, more...)...)
	return table, gmTable{Page: table.GM()}
}

func entriesIn(table *browser.Table) int { return len(table.Do("log --all").(dispatch.Log).Entries) }

func (gm gmTable) holds(selector, value string) {
	gm.Wait(`document.querySelector("` + selector + `")?.value === "` + value + `"`)
}

func TestACriticalTakesThirteenKeysFromAnywhere(t *testing.T) {
	const keys = ".o4 17 b3 s2\r"
	table, gm := aFight(t)
	for _, place := range []string{"#round", cardOf("Aria") + "[name=blow]", "#blow-amount", cardOf("Orc-9") + ".name", "#tab-log"} {
		gm.Click(place, "")
		before := entriesIn(table)
		gm.Press(keys)
		gm.has("Orc-4", "28/45", "3/round", "2 rounds")
		if made := entriesIn(table) - before; made != 1 {
			t.Fatalf("from %s it made %d entries", place, made)
		}
		gm.Press("u")
		gm.has("Orc-4", "45/45")
	}
}

func TestANameIsFoundByItsStartOrItsInitials(t *testing.T) {
	_, gm := aFight(t, `add "Orc shaman" hits=9 --monster`, `add "Éowyn the Fair" hits=9 --monster`, `add "Cave troll" hits=9 --monster`)
	for typed, name := range map[string]string{
		"o1": "Orc-1", "o14": "Orc-14", "orc12": "Orc-12", "os": "Orc shaman", "eo": "Éowyn the Fair", "ef": "Éowyn the Fair",
		"tr": "Cave troll", "B": "Brann",
	} {
		gm.Press("." + typed + " ")
		gm.See(cardOf(name)+"[name=blow]:focus", "")
	}
	gm.Press(".zz 5 n")
	gm.See("#finder", "Nobody has such a name")
	gm.turnOf("Aria")
}

func TestAPreviewKeepsTheDiceSecretAndNamesASlip(t *testing.T) {
	_, gm := aFight(t)
	gm.Press(".o2 2d6+3")
	gm.See(cardOf("Orc-2")+"live-preview", "Orc-2 takes 2d6+3 damage. The dice are rolled when you apply it.")
	gm.Press(" pron")
	gm.See(cardOf("Orc-2")+"live-preview", "prone")
	gm.Press("\r")
	gm.See("#toast .refusal", "pron")
	gm.holds("#roster [name=blow]:focus", "2d6+3 pron")
	gm.has("Orc-2", "45/45")
}

func TestARowShowsAPreviewedBlowBeforeItIsSaved(t *testing.T) {
	table, gm := aFight(t)
	foretold := func(number string) string { return cardOf("Orc-2") + `.points[data-unsaved="` + number + `"]` }
	strike := func(blow, preview string) {
		gm.Press(".o2 " + blow)
		gm.See(cardOf("Orc-2")+"live-preview:not([aria-busy])", preview)
		gm.SetOffline(true)
		gm.Press("\r")
		gm.See(cardOf("Orc-2")+"form[aria-busy]", "")
	}
	strike("17", "45 → 28")
	gm.See(foretold("28"), "")
	table.Do("damage Orc-2 5")
	gm.SetOffline(false)
	gm.has("Orc-2", "23/45")
	gm.Wait(settled)

	strike("1d6", "The dice are rolled")
	gm.has("Orc-2", "23/45")
	gm.SetOffline(false)
	gm.Miss(cardOf("Orc-2"), "23/45")
	gm.Wait(settled)

	table.Do("heal Orc-2 45")
	gm.has("Orc-2", "45/45")
	gm.Press(".o2 9")
	gm.See(cardOf("Orc-2")+"live-preview:not([aria-busy])", "45 → 36")
	// A change that fires no event leaves the preview promising a blow that is then refused.
	gm.Eval(`document.activeElement.value += " pron"`)
	gm.Press("\r")
	gm.See("#toast .refusal", "pron")
	gm.has("Orc-2", "45/45")
}

func TestAFireballOnFiveIsOneFormAndOneUndo(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Elara wizard=5 hits=32", "add Ogre --count 6", "initiative everyone 10")
	gm := gmTable{Page: table.GM()}
	for _, name := range []string{"Ogre-1", "Ogre-2", "Ogre-3"} {
		gm.Click(cardOf(name)+".pick", "")
	}
	// What is typed stays as more are ticked.
	gm.See("#group h2", "3 selected")
	gm.Type("#blow-amount", "29")
	gm.Choose("#blow-kind", "fire")
	gm.Click(".halves label", "Ogre-2")
	gm.Click(cardOf("Ogre-4")+".pick", "")
	gm.Click(cardOf("Ogre-5")+".pick", "")
	gm.Click(".halves label", "Ogre-5")
	gm.See("#blow-preview", "Ogre-5 takes 14 fire damage")
	gm.Screenshot("fireball")
	gm.Click("#blow button", "Apply")
	for i, left := range []string{"39", "54", "39", "39", "54", "68"} {
		gm.has(fmt.Sprint("Ogre-", i+1), left+"/68")
	}
	gm.Miss(".pick :checked", "")
	gm.Click("#undo", "")
	gm.Wait(`[...document.querySelectorAll(".foe .points")].every(points => points.textContent === "68/68")`)
}

func TestSixteenRowsAndAPromptFitALaptop(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Hero hits=30 --count 4", "add Ogre --count 12", "initiative everyone 10",
		"mark Hero-1 concentrating", "damage Hero-1 4")
	gm := table.GM()
	gm.See("#pending", "concentration save")
	if hidden := gm.Eval(`(stage => stage.scrollHeight - stage.clientHeight)(document.querySelector(".stage"))`); hidden != "0" {
		t.Errorf("%s pixels are out of sight", hidden)
	}
}

func TestTheTurnIsKeptInViewAndAMovedRowKeepsTheFocus(t *testing.T) {
	table, gm := aFight(t, "add Warg hits=9 --monster --count 20", "initiative Warg-all 5")
	for range 33 {
		table.Do("next")
	}
	gm.turnOf("Warg-18")
	gm.Wait(`(box => box.top > 0 && box.bottom < innerHeight)(document.querySelector("#roster > [aria-current]").getBoundingClientRect())`)
	gm.Miss("#situation button", "round")
	gm.Press(".w20 1")
	for _, move := range []struct{ total, place string }{{"99", "first"}, {"1", "last"}} {
		table.Do("initiative Warg-20 " + move.total)
		gm.See("#roster > :"+move.place+"-child", "Warg-20")
		gm.Press("0")
	}
	gm.holds("#roster > :last-child [name=blow]:focus", "100")
}

func TestWhatIsDoneToTheTickedIsDoneToThemAll(t *testing.T) {
	table, gm := aFight(t)
	tick := func(names ...string) {
		gm.Press(kb.Escape)
		for _, name := range names {
			gm.Click(cardOf(name)+".pick", "")
		}
		gm.See("#details:not([inert]) #group .halves", names[len(names)-1])
	}
	tick("Orc-1", "Orc-2")
	gm.Click("#handling button", "Leave the fight")
	gm.has("Orc-1", "Left the fight")
	gm.has("Orc-2", "Left the fight")
	table.Do("fight end")
	gm.See("#start-fight", "")
	tick("Aria", "Brann")
	gm.Click("#activities button", "Sleep")
	gm.happened("Now asleep: Aria, Brann")
}

func TestTheFormOfACriticalReadsEachFieldAsItsOwn(t *testing.T) {
	_, gm := aFight(t)
	gm.look("Orc-3")
	gm.Click("#blow-more", "")
	gm.Type("#blow-amount", "5")
	gm.Type("#blow-b", "0")
	gm.Type("#blow-injury", "-15")
	gm.Type("#blow-turns", "2\r")
	gm.See("#blow-condition:invalid:focus", "")
	gm.Choose("#blow-condition", "must parry")
	gm.Click("#blow-more", "")
	gm.See("#blow-turns", "")
	gm.Type("#blow-s", "two\r")
	gm.See("#blow-s[aria-invalid=true]:focus", "")
	gm.Type("#blow-s", "1\r")
	gm.has("Orc-3", "40/45", "Injury −15", "Must parry · 2 turns", "1 round")
	gm.Miss(cardOf("Orc-3"), "/round")
}
