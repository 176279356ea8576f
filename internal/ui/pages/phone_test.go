package pages_test

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// smallTargets names the controls that a thumb could miss. A tick box is as large as its label.
const smallTargets = `[...document.querySelectorAll(":is(main, .top) :is(a, button, input, select, summary)")]
	.filter(e => e.checkVisibility()).map(e => e.type === "checkbox" ? e.closest("label") : e)
	.filter(e => Math.min(e.getBoundingClientRect().width, e.getBoundingClientRect().height) < 44)
	.map(e => e.outerHTML.slice(0, 120)).join("\n")`

// inspectPhone inspects a player's page as it stands, and leaves it at a phone's size.
func inspectPhone(t *testing.T, phone *browser.Page, name string) {
	t.Helper()
	phone.Eval(`(document.activeElement.blur(), document.getElementById("toast").replaceChildren(), scrollTo(0, 0))`)
	if small := phone.Eval(smallTargets); small != "" {
		t.Errorf("%s has targets under 44 px:\n%s", name, small)
	}
	phone.Screenshot(name)
	if height, _ := strconv.ParseInt(phone.Eval("document.body.scrollHeight"), 10, 64); os.Getenv("SCREENSHOTS") != "" {
		phone.Resize(browser.Screen{Width: browser.Phone.Width, Height: height, Touch: true})
		phone.Picture(name + "-whole")
	}
	inspect(t, phone, name)
	phone.Resize(browser.Phone)
}

// seeAtTheTop waits for something that needs no scrolling to, and that nothing covers.
func seeAtTheTop(phone *browser.Page, selector, words string) {
	phone.See(selector, words)
	phone.Wait(`(scrollTo(0, 0), [...document.querySelectorAll(` + strconv.Quote(selector) + `)].every(e => {
		const box = e.getBoundingClientRect();
		return [box.top + 2, box.bottom - 2].every(y => e.contains(document.elementFromPoint(box.x + box.width / 2, y)));
	}))`)
}

func use(phone *browser.Page, name, rolled, button string) {
	phone.Click("#unfold-"+name+":not([open]) > summary", "")
	if rolled != "" {
		phone.Type("#rolled-"+name, rolled)
	}
	phone.Click("#unfold-"+name+" button", button)
}

func take(phone *browser.Page, amount, button string) {
	phone.Wait(`document.getElementById("amount").value === ""`)
	phone.Type("#amount", amount)
	phone.Click("#harm button", button)
}

func TestAPlayersEveningInFifthEdition(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024 --seed 3 --start 18:00",
		"add Maren hits=52 paladin=5 sorcerer=2 con_mod=2 ac=18 resistant=fire", "add Thorin hits=49 fighter=5 con_mod=3",
		"add Elara hits=32 wizard=5", "add Vex hits=38 rogue=5", "counter Maren Luck 3 --back long",
		`remedy cure heal=2d8+3 cost=1 from=slot1`, "give Maren cure",
		"add Goblin hits=10 --monster --count 3", "add Ogre hits=68 --monster")
	maren := table.Player("Maren")

	table.Do("initiative Ogre=21 Thorin=17 Goblin-all=12 Elara=9 Vex=7")
	seeAtTheTop(maren, "#rolling", "Roll for initiative")
	maren.Type("#own-roll", "15")
	maren.Click("#rolling button", "Roll")
	seeAtTheTop(maren, "#turn", "Ogre’s turn Yours in 2 turns")
	table.Do("damage Elara 21", "damage Goblin-1 10", "damage Ogre 12", "next")
	maren.See("#turn", "You are next")
	table.Do("next")
	maren.See("#turn", "Your turn")
	maren.Miss("#rest", "")

	use(maren, "cure", "7", "Elara 11/32")
	maren.See("#companions", "21/32")
	maren.Click(`[aria-label^="2nd-level slots"] .full`, "")
	maren.See(`[aria-label="2nd-level slots: 2 of 3"]`, "")
	maren.Click(`[aria-label^="Luck"] .full:last-child`, "")
	maren.See(`[aria-label="Luck: 2 of 3"]`, "")
	use(maren, "concentrate", "", "Use")
	maren.See("#vitals", "Concentrating")

	// She resists fire, and saves for half.
	maren.Choose("#kind", "Fire")
	maren.Click("#half", "")
	take(maren, "28", "Damage")
	maren.See("#vitals", "45/52")
	maren.Click(".prompt button", "Made it")
	maren.Miss(".prompt", "")
	table.Do("damage Maren 24 bludgeoning prone")
	seeAtTheTop(maren, ".prompt", "12")
	seeAtTheTop(maren, "#vitals", "21/52")
	maren.See("#lately", "Maren takes 24 bludgeoning damage")
	inspectPhone(t, maren, "phone-5e-fight")
	maren.Type(".prompt input:not([type=hidden])", "19")
	maren.Click(".prompt button", "Roll")
	maren.Miss(".prompt", "")
	maren.Click("#endings button", "End concentration")
	maren.Miss("#vitals", "Concentrating")

	table.Do("damage Vex 38")
	use(maren, "stabilise", "", "Vex")
	maren.See("#companions", "Stable")
	maren.Click("#unfold-lay-on-hands > summary", "25 left")
	maren.Type("#amount-of-lay-on-hands", "10")
	inspectPhone(t, maren, "phone-5e-targets")
	maren.Click("#unfold-lay-on-hands button", "Vex")
	maren.See("#companions", "10/38")
	maren.See("#resources", "Lay on hands 15/25")

	table.Do("damage Maren 21", "next", "next", "next", "next", "next", "next", "next")
	seeAtTheTop(maren, ".prompt", "death save")
	inspectPhone(t, maren, "phone-5e-dying")
	maren.Type(".prompt input:not([type=hidden])", "20")
	maren.Click(".prompt button", "Roll")
	maren.See("#vitals", "1/52")

	table.Do("kill Ogre,Goblin-2,Goblin-3", "fight end --clear", "rest 1h")
	seeAtTheTop(maren, "#use-hit-die", "")
	maren.See("#rest", "Finished a short rest")
	inspectPhone(t, maren, "phone-5e-rest")
	maren.Type("#rolled-hit-die", "5")
	maren.Click("#use-hit-die button", "d6")
	maren.See("#vitals", "8/52")
	maren.See("#resources", "D6 hit dice 1/2")
	use(maren, "create-slot", "", "Slot 1")
	maren.See("#resources", "Sorcery points 0/2")

	maren.Click("#details > summary", "")
	sheet, _ := filepath.Abs("../../storage/dndbeyond/testdata/maren.json")
	maren.Do(chromedp.SetUploadFiles("#sheet-file", []string{sheet}))
	maren.Click("#upload button", "Send")
	maren.See("#details", "Waiting for the GM")
	maren.See("#vitals", "8/52")
	inspectPhone(t, maren, "phone-5e-sheet")
	table.Do("camp 8h")
	maren.See("#vitals", "52/52")
	table.Do("accept Maren")
	maren.Miss("#details", "Waiting for the GM")
	maren.Miss("#vitals", "/52")
}

func TestAPlayersEveningInRolemaster(t *testing.T) {
	table := browser.Serve(t, "new rmu --seed 3 --start 18:00",
		"add Lexxa hits=55 pp=52 level=4 body_bonus=20 medicine=60", "add Hauser hits=92 body_bonus=40",
		"add Moriah hits=61 pp=12 body_bonus=25",
		"remedy redleaf heal=2d6", "remedy mending heal=1d10 cost=3", "remedy knit treats=bone days=2 cost=6", "remedy bluebell heal=5",
		"give Lexxa redleaf 2", "give Lexxa mending", "give Lexxa knit", "give Moriah bluebell", "add Orc hits=45 --monster --count 3")
	lexxa := table.Player("Lexxa")
	lexxa.Miss("#kind, #half, #upload", "")
	lexxa.See("#doing", "Meditate")

	table.Do("initiative Orc-all=14 Hauser=12 Moriah=3")
	lexxa.Type("#own-roll", "19")
	lexxa.Click("#rolling button", "Roll")
	seeAtTheTop(lexxa, "#turn", "Your turn")
	take(lexxa, "4", "Spend")
	lexxa.See("#resources", "PP 48/52")
	table.Do("damage Hauser 30", "bleed Hauser 3 --name thigh", `bleed Hauser 2 --name "left arm"`, "damage Orc-2 30",
		"damage Lexxa 17 b1 -10 bone")
	use(lexxa, "mending", "8", "Hauser 62/92")
	lexxa.See("#companions", "70/92")
	lexxa.See("#resources", "45/52")
	lexxa.Click("#unfold-pressure > summary", "")
	inspectPhone(t, lexxa, "phone-rolemaster-fight")
	lexxa.Type("#rolled-pressure", "95")
	lexxa.Click("#unfold-pressure button", "Hauser left arm 2/round")
	lexxa.Miss("#companions", "Left arm")
	lexxa.See("#companions", "Thigh bleeding 3/round")
	lexxa.Click("#stop button", "Break off pressure")
	lexxa.Miss("#stop", "")

	table.Do("round 6")
	seeAtTheTop(lexxa, ".prompt", "endurance")
	lexxa.Type(`.prompt [name="--rolled"]:not([inputmode])`, "95")
	lexxa.Click(".prompt button", "Roll")
	lexxa.Miss(".prompt", "")

	table.Do("damage Moriah 62")
	lexxa.Click("#fallen summary", "Moriah")
	lexxa.Miss("body", "bluebell")
	lexxa.Type(`#fallen [required]`, "bluebell")
	lexxa.Click("#fallen button", "Give it")
	lexxa.See("#companions", "4/61")

	table.Do("stanch party", "kill Orc-all", "fight end --clear", "set Lexxa hits.current=38")
	use(lexxa, "endurance", "20", "Use")
	lexxa.See("#vitals", "Fatigue")
	use(lexxa, "knit", "", "Lexxa bone −10")
	lexxa.See("#vitals", "2 days")
	use(lexxa, "redleaf", "9", "Lexxa")
	lexxa.See("#vitals", "47/55")
	lexxa.See("#use-redleaf", "1 left")
	lexxa.Click("#doing button", "Rest")
	seeAtTheTop(lexxa, "#rest", "Hits full in")
	inspectPhone(t, lexxa, "phone-rolemaster-rest")
	table.Do("camp 8h")
	lexxa.See("#lately", "Lexxa regains")
	lexxa.See("#vitals", "55/55")
}

func TestAPlayersEveningInDiceMob(t *testing.T) {
	table := browser.Serve(t, "new dicemob --seed 3 --start 20:00", "add Mira size=medium mana=14 defense=1 weakness=silver",
		"add Torvald size=large defense=3", "remedy healing heal=1d6+2 cost=2", "give Mira healing",
		"add Troll size=large --monster", "add Vampire size=medium weakness=garlic --hidden")
	mira := table.Player("Mira")
	mira.See("#foes", "Troll unhurt")
	mira.Miss("#kind", "Garlic")
	mira.Miss("#doing", "Meditate")

	table.Do("initiative Troll=30 Torvald=1")
	mira.Click("#rolling button", "Roll")
	mira.See("#order", "Mira")
	take(mira, "4", "Attack")
	mira.See("#vitals", "(3 taken)")
	mira.Choose("#kind", "Fire")
	take(mira, "2", "Damage")
	mira.See("#story", "2 fire damage")
	table.Do("attack Torvald 12", "damage Troll 3", "next")
	seeAtTheTop(mira, "#turn", "Your turn")
	inspectPhone(t, mira, "phone-dicemob-fight")
	use(mira, "healing", "4", "Torvald")
	mira.See("#resources", "12/14")
	// A type that was chosen and then thought better of does not stop her healing.
	mira.Choose("#kind", "Fire")
	take(mira, "1", "Heal")
	mira.See("#vitals", "(4 taken)")

	table.Do("fight end", "hide Troll")
	mira.Click("#doing button", "Sleep")
	seeAtTheTop(mira, "#rest", "Mana full")
	inspectPhone(t, mira, "phone-dicemob-rest")
	table.Do("sleep 16h")
	mira.See("#resources", "14/14")
}
