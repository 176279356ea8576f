package server_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// gmTable is the GM's page, with the things that a GM does over and over. None of them types a command.
type gmTable struct {
	*browser.Page
	// narrow is true where the side pane covers the rows.
	narrow bool
}

func atBothSizes(t *testing.T, play func(*testing.T, *browser.Table, gmTable)) {
	for name, screen := range map[string]browser.Screen{"laptop": browser.Laptop, "phone": browser.Phone} {
		t.Run(name, func(t *testing.T) {
			table := browser.ServeFolder(t)
			play(t, table, gmTable{table.Open(table.URL+"/?token="+table.Token, screen), screen.Touch})
		})
	}
}

func (gm gmTable) toRows() {
	if !gm.narrow {
		return
	}
	// A form's answer may be about to close the pane.
	gm.Wait(`!document.querySelector("form[aria-busy]")`)
	if gm.Eval(`document.getElementById("pane").hasAttribute("open")`) == "true" {
		gm.Click("#pane-close", "")
	}
}

func (gm gmTable) press(button string) {
	gm.toRows()
	gm.Click("#situation button", button)
}

func (gm gmTable) blow(name, words string) {
	gm.toRows()
	gm.Type(cardOf(name)+"[name=blow]", words+"\r")
}

func (gm gmTable) has(name string, texts ...string) {
	gm.toRows()
	for _, text := range texts {
		gm.See(cardOf(name), text)
	}
}

func (gm gmTable) look(name string) {
	gm.toRows()
	gm.Click(cardOf(name)+".name", "")
	gm.See("#details:not([inert]) #character h2", name)
}

func (gm gmTable) happened(text string) { gm.See("#latest", text) }

// fill takes pairs such as "hits=42", each for the field of that name in a form. A name that starts with -- has no = of its own.
func (gm gmTable) fill(form string, pairs ...string) {
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		if name != "arg" && !strings.HasPrefix(name, "--") {
			name += "="
		}
		gm.Type(form+` [name="`+name+`"]:not([type=hidden])`, value)
	}
}

func (gm gmTable) add(name string, pairs ...string) {
	gm.fill("#newcomer", append([]string{"arg=" + name}, pairs...)...)
	gm.Click("#newcomer button", "Add")
	gm.happened(name)
	gm.Wait(`document.getElementById("newcomer-name").value === ""`)
}

// rollInitiative takes pairs of a name and the dice as they fell.
func (gm gmTable) rollInitiative(pairs ...string) {
	for _, pair := range pairs {
		name, dice, _ := strings.Cut(pair, "=")
		gm.Type(`.roll [aria-label="`+name+`"]`, dice)
	}
	gm.Click("#rolls-done", "")
	gm.Miss("#sheet", "")
}

func (gm gmTable) turnOf(name string) { gm.See(`#roster > [aria-current] .name`, name) }

func (gm gmTable) next(name string) {
	gm.toRows()
	gm.Click("#next", "")
	gm.turnOf(name)
}

func (gm gmTable) goAhead() {
	gm.Click("#answer-yes", "Go ahead")
	gm.Miss("#answer", "")
}

func TestARolemasterEvening(t *testing.T) {
	atBothSizes(t, func(_ *testing.T, _ *browser.Table, gm gmTable) {
		gm.StartCampaign("rmu@core", "The Ford")
		gm.add("Hauser", "hits=92", "body_bonus=40", "qu_bonus=3", "co_bonus=4", "body_ranks=8")
		gm.add("Lexxa", "hits=55", "pp=20", "body_bonus=25", "co_bonus=2", "medicine=55")
		gm.Click(".segments button", "Healing")
		gm.fill("#prescribing", "arg=Knit", "heal=10", "cost=1")
		gm.Click("#prescribing button", "Save")
		gm.Choose(`[aria-label="Who gets Knit"]`, "Lexxa")
		gm.Click("button", "Teach")
		gm.See("#remedies-sheet", "known by Lexxa")
		gm.Click(".segments button", "Foes")
		gm.See(`#newcomer [name="--count"]`, "")
		gm.add("Orc", "--count=2", "hits=30")

		gm.press("Start a fight")
		gm.See(`.roll:has([aria-label="Hauser"])`, "+3")
		gm.rollInitiative("Hauser=17", "Lexxa=4", "Orc-1=12", "Orc-2=11")
		gm.turnOf("Hauser")
		gm.has("Hauser", "20")
		gm.blow("Orc-1", "17 b3 s2")
		gm.has("Orc-1", "13/30", "3/round", "Stun")
		gm.next("Orc-1")
		gm.next("Orc-2")
		gm.look("Hauser")
		gm.Click("#blow-more", "")
		for field, value := range map[string]string{"amount": "60", "b": "2", "s": "0", "f": "10", "injury": "25"} {
			gm.Type("#blow-"+field, value)
		}
		gm.Type("#blow-injury-name", "left ankle")
		gm.Choose("#blow-injury-type", "muscle")
		gm.See("#blow-preview", "92 → 32")
		gm.Click("#blow button", "Apply")
		gm.happened("Hauser takes 60")
		gm.has("Hauser", "32/92", "2/round", "Fatigue", "Left ankle −25")
		gm.Screenshot("evening-rolemaster-fight")
		gm.next("Lexxa")
		gm.blow("Lexxa", "4 pp")
		gm.happened("Lexxa spends 4 power points")
		gm.blow("Orc-2", "90")
		gm.press("End the round")
		gm.happened("Hauser bleeds 2")
		gm.Click("#unrolled button", "Enter the rolls")
		gm.rollInitiative("Hauser=20", "Lexxa=19", "Orc-1=2")
		gm.press("Begin the round")
		gm.blow("Orc-1", "90")
		gm.press("End and clear")
		gm.Miss("#roster", "Orc")

		gm.See("#danger", "Hauser is bleeding")
		gm.look("Lexxa")
		gm.Click("#use-pressure summary", "")
		gm.Type("#rolled-pressure", "95")
		gm.Click("#use-pressure .targets button", "Hauser")
		gm.happened("Lexxa uses pressure")
		gm.has("Hauser", "held")
		gm.See(".fit", "Hauser’s left ankle")
		gm.Click(cardOf("Hauser")+".treat", "")
		gm.Type("#treat-dice", "84")
		gm.See("#treat-preview", "45 days")
		gm.Click("#treating button", "Treat")
		gm.happened("45 days")
		gm.has("Hauser", "45 days")
		gm.See("#way-resting", "Hauser’s left ankle")
		gm.Screenshot("evening-rolemaster-between")

		gm.press("Rest")
		gm.Click("quick-values button", "10 min")
		gm.See("#time-preview", "10 min later")
		gm.Click("#passing button.primary", "Rest")
		gm.happened("10 min")
		gm.toRows()
		gm.Miss(cardOf("Hauser"), "Fatigue")
		gm.press("Camp")
		gm.Click("#daytime button", "Travel until")
		gm.Click("#whole-night", "Play the whole night")
		gm.happened("A night in camp")
		gm.Click("#way-resting button", "Preview")
		gm.goAhead()
		gm.See("#fit", "Everyone is fit")
		gm.has("Hauser", "92/92")
	})
}

func TestAFifthEditionEvening(t *testing.T) {
	atBothSizes(t, func(_ *testing.T, _ *browser.Table, gm gmTable) {
		gm.StartCampaign("5e@2024", "Green Hollow")
		gm.add("Elara", "hits=32", "ac=12", "wizard=5", "dex=14")
		gm.add("Corvin", "hits=44", "ac=18", "paladin=5", "con=14")
		gm.Click(".segments button", "Foes")
		gm.Type("#search", "goblin war")
		gm.Type(`[aria-label="How many Goblin Warrior"]`, "2\r")
		gm.happened("Goblin Warrior-2")
		gm.Type("#search", "ogre")
		gm.Click(`[aria-label="Add Ogre"]`, "")
		gm.happened("Ogre joins")

		gm.press("Start a fight")
		gm.rollInitiative("Elara=18", "Corvin=3", "Ogre=15", "Goblin Warrior-1=8", "Goblin Warrior-2=7")
		gm.turnOf("Elara")
		gm.look("Elara")
		gm.Click("#marking button", "Concentrating")
		gm.happened("Elara is concentrating")
		gm.Click("#counter-slot3 .full", "")
		gm.happened("Elara spends 1")
		gm.toRows()
		for _, name := range []string{"Ogre", "Goblin Warrior-1", "Goblin Warrior-2"} {
			gm.Click(cardOf(name)+".pick", "")
		}
		gm.Wait(`document.querySelector("#group h2")?.textContent === "3 selected"`)
		gm.Click("#tab-details", "")
		gm.Type("#details:not([inert]) #group #blow-amount", "28 fire")
		gm.Click(".halves label", "Ogre")
		gm.Click("#blow button", "Apply")
		gm.happened("Ogre takes 14 fire damage")
		gm.has("Ogre", "54/68")
		gm.has("Goblin Warrior-2", "Dead")

		gm.next("Ogre")
		gm.look("Ogre")
		gm.Click("#stat-block .dice", "2d8+4 bludgeoning")
		gm.See("#rolled", "Choose the target")
		gm.Click(cardOf("Elara")+".name", "")
		gm.See(cardOf("Elara")+"live-preview", "bludgeoning damage")
		gm.Press("\r")
		gm.See("#pending", "concentration save")
		gm.Screenshot("evening-fifth-fight")
		gm.Click("#pending button", "Failed")
		gm.Miss(cardOf("Elara"), "Concentrating")
		gm.blow("Elara", "26")
		gm.has("Elara", "Dying")
		gm.next("Corvin")
		gm.blow("Ogre", "54 slashing")
		gm.next("Elara")
		gm.Type("#pending [name='--rolled']", "4\r")
		gm.happened("a failure")
		gm.look("Corvin")
		gm.Click("#use-lay-on-hands summary", "")
		gm.Type("#amount-of-lay-on-hands", "10")
		gm.Click("#use-lay-on-hands .targets button", "Elara")
		gm.happened("Elara regains 10 HP")
		gm.press("End and clear")

		gm.press("Short rest")
		gm.See("#time-preview", "1 h later")
		gm.Click("#passing button.primary", "Short rest")
		gm.happened("1 h")
		gm.toRows()
		gm.Type(cardOf("Elara")+".reminder [name='--rolled']", "5\r")
		gm.has("Elara", "15/32")
		gm.Screenshot("evening-fifth-between")
		gm.press("Long rest")
		gm.Click("#whole-night", "Sleep now")
		gm.has("Elara", "32/32")
		gm.See("#fit", "Everyone is fit")
	})
}

func TestADiceMobEvening(t *testing.T) {
	atBothSizes(t, func(_ *testing.T, _ *browser.Table, gm gmTable) {
		gm.StartCampaign("dicemob", "The Bridge")
		gm.add("Mira", "hits=20", "mana=14", "defense=1")
		gm.add("Torvald", "hits=40", "defense=3")
		gm.Click(".segments button", "Healing")
		gm.fill("#prescribing", "arg=Mend", "heal=6", "cost=2")
		gm.Choose(`[name="natural="]`, "Magical")
		gm.Click("#prescribing button", "Save")
		gm.Click("button", "Teach")
		gm.See("#remedies-sheet", "known by Mira")
		gm.Click(".segments button", "Foes")
		gm.See(`#newcomer [name="--count"]`, "")
		gm.Choose(`#newcomer [name="regeneration="]`, "race")
		gm.add("Troll", "hits=30", "defense=6")

		gm.press("Start a fight")
		gm.Click("#as-totals", "")
		gm.rollInitiative("Mira=8", "Torvald=5", "Troll=6")
		gm.blow("Troll", "10")
		gm.has("Troll", "26/30", "4 taken", "Regenerating")
		gm.next("Troll")
		gm.blow("Torvald", "27")
		gm.has("Torvald", "16/40")
		gm.Screenshot("evening-dicemob-fight")
		gm.next("Torvald")
		gm.look("Troll")
		gm.Click("#handling button", "Spare")
		gm.happened("spared")
		gm.Type("#blow-amount", "26")
		gm.Choose("#blow-kind", "fire")
		gm.Click("#blow button", "Ignore defence")
		gm.happened("Troll takes 26 fire")
		gm.has("Troll", "Unconscious")
		gm.press("End fight")
		gm.See("#situation button", "Start a fight")
		gm.See("#roster > [data-selected] .name", "Troll")

		gm.look("Torvald")
		gm.Click("#handling button", "Edit")
		gm.Type("#counter-name", "luck")
		gm.Type("#counter-max", "3\r")
		gm.happened("luck")
		gm.Click("#edit [data-close]", "")
		gm.look("Torvald")
		gm.Click("#counter-luck .full", "")
		gm.happened("Torvald spends 1 luck")
		gm.toRows()
		gm.Click("#way-healing button", "Show the plan")
		gm.See("#plan", "Mira casts Mend")
		gm.Screenshot("evening-dicemob-between")
		gm.Click("#recovering button", "Play this plan")
		gm.has("Torvald", "40/40")
		gm.See("#fit", "Everyone is fit")
		gm.Click("#undo", "")
		gm.has("Torvald", "16/40")
	})
}

func TestAShortEveningInFirefox(t *testing.T) {
	table := browser.Serve(t, "new rm2 --start 22:00", "add Aria hits=42 co_stat=60", "add Orc hits=30 --monster --count 4")
	gm := gmTable{Page: table.Firefox()}
	gm.Press("i")
	gm.See(".roll input:focus", "")
	gm.Press("20\r")
	gm.Type("#total-1", "5")
	gm.rollInitiative()
	gm.turnOf("Aria")
	gm.Press(".o4 17 b3 s2")
	gm.See(cardOf("Orc-4")+"live-preview", "30 → 13")
	gm.Press("\r")
	gm.has("Orc-4", "13/30", "3/round")
	gm.Press("n")
	gm.turnOf("Orc-1")
	gm.Press(".a 9\r")
	gm.has("Aria", "33/42")
	gm.press("End fight")
	gm.See("#way-resting", "Aria’s hits")
	gm.press("Camp")
	gm.Click("#whole-night", "")
	gm.has("Aria", "41/42")
}

// The file was saved by 8f9ac6e in the middle of a fight, which had broken a journey.
func TestAnEveningWithACampaignOfTheLastRelease(t *testing.T) {
	gm := gmTable{Page: browser.ServeCopy(t, "../../app/campaign/testdata/format-2/campaign.recoup").GM()}
	gm.has("Brann", "70/88", "Rib −10", "Leg 2/round")
	gm.has("Cael", "Away")
	gm.Press(".w 11 b1 s1 -10\r")
	gm.has("Warg", "1/round", "Stun", "Injury −10")
	gm.look("Aria")
	gm.Click("#use-redleaf summary", "")
	gm.Type("#rolled-redleaf", "7")
	gm.Click("#use-redleaf .targets button", "Brann")
	gm.has("Brann", "77/88")
	gm.press("End fight")
	gm.Click(cardOf("Brann")+".treat", "")
	gm.Type("#treat-days", "2\r")
	gm.has("Brann", "Rib −10 · 2 days")
	gm.Click("#broken-night button", "Resume the journey")
	gm.goAhead()
	gm.Miss("#broken-night", "")
	gm.Click("#tab-log", "")
	gm.See("#log", "The guide is a spy")
}
