package server_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestARefusalPointsAtItsFieldAndOffersItsMend(t *testing.T) {
	table := smallTable(t, "kill Orc-1")
	gm := table.GM()
	showAdding(gm, "Character")
	gm.Type("#newcomer-name", "Cael")
	gm.Type(`#newcomer [name="hits="]`, "many\r")
	gm.See(`#newcomer [name="hits="][aria-invalid="true"]`, "")
	gm.Click("#details [data-close]", "")

	gm.Type("#line", "damage Bramn 3\r")
	gm.Click(".refusal button", "Use “Brann”")
	gm.See(cardOf("Brann"), "85/88")

	gm.Type(boxOf("Orc-1"), "+4\r")
	gm.Click(".refusal button", "Revive Orc-1, then go on")
	table.AwaitCommand("heal Orc-1 4")
	gm.Miss(cardOf("Orc-1"), "Dead")

	// One word is made of two fields here, and the advice about typing it is for the command bar alone.
	showDetails(gm, "Brann")
	gm.Type("#blow-amount", "2")
	gm.Click("#blow-more", "")
	gm.Type("#blow-injury-name", "rib\r")
	gm.See("#blow-injury:invalid:focus", "")
	gm.Press("sore\r")
	gm.See("#details .refusal", "sore")
	gm.Type(`#blow-injury[aria-invalid="true"]`, "10\r")
	gm.See(cardOf("Brann"), "Rib −10")
	gm.Type("#line", "damage Brann 2 --injure arm\r")
	gm.See(".refusal", "write --injure femur:30")
}

func TestAWordThatFitsSeveralNamesOffersEach(t *testing.T) {
	gm := smallTable(t, `add "Mad Tom" hits=30`, `add "Mae Rook" hits=20`).GM()
	gm.Type("#line", "damage ma 3\r")
	gm.See(".refusal button", "Use “Mad Tom”")
	gm.Click(".refusal button", "Use “Mae Rook”")
	gm.See(cardOf("Mae Rook"), "17/20")
	gm.Type("#line", "damage \"ma\" 4\r")
	gm.Click(".refusal button", "Use “Mad Tom”")
	gm.See(cardOf("Mad Tom"), "26/30")
}

func TestARefusedImportOffersToUpdate(t *testing.T) {
	gm := smallTable(t).GM()
	sheet := filepath.Join(t.TempDir(), "party.csv")
	if err := os.WriteFile(sheet, []byte("Name,Max Hits\nAria,50\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	showAdding(gm, "Import")
	gm.Do(chromedp.SetUploadFiles(chromedp.CSS("#import-file"), []string{sheet}))
	gm.Click("#importing button", "Preview the import")
	gm.See("#details .refusal button", "Change those who are here")
	gm.Miss("#details .refusal", "--update")
	gm.Click("#details .refusal button", "Change those who are here")
	gm.Click("#answer-yes", "Go ahead")
	gm.See(cardOf("Aria"), "50/50")
	gm.Miss("#details .refusal", "")
}

func TestAnUpdateOnThePageKeepsWoundsUnlessToldOtherwise(t *testing.T) {
	gm := smallTable(t, "set Aria hits=31/40").GM()
	sheet := filepath.Join(t.TempDir(), "party.csv")
	if err := os.WriteFile(sheet, []byte("Name,Hits\nAria,48/50\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ as, want string }{{"--update", "41/50"}, {"--current", "48/50"}} {
		showAdding(gm, "Import")
		gm.Do(chromedp.SetUploadFiles(chromedp.CSS("#import-file"), []string{sheet}))
		gm.Choose("#import-as", step.as)
		gm.Click("#importing button", "Preview the import")
		gm.Click("#answer-yes", "Go ahead")
		gm.See(cardOf("Aria"), step.want)
		gm.Wait(settled)
	}
}

func TestAPlayerIsOfferedNoMendThatIsTheGMs(t *testing.T) {
	aria := smallTable(t, "kill Aria").Player("Aria")
	aria.Miss("#doing", "")
	aria.Type("#amount", "3")
	aria.Click("#harm button", "Heal")
	aria.See(".refusal", "Aria is dead")
	aria.Miss(".refusal button", "")
}

func TestTheCommandBarAnswersInThePagesOwnForms(t *testing.T) {
	gm := smallTable(t, "damage Aria 9", "stun Brann 1", "bestiary save Orc-1").GM()
	for _, asked := range [][3]string{
		{"help", ".help", "Take hits"}, {"help stanch", "p", "the worst wound"}, {"status", ".status", "33 of 42 hits"},
		{"status Brann", ".status", "penalty: stun"},
		{"log --last 3", ".log", "Aria takes 9 damage"}, {"bestiary", "small", "Hits 20"}, {"invite Aria", "code", "token="},
		{"forecast", "details:has(svg) > summary", "Charts"}, {"odds Aria 3d6", "th", "1"},
		{"rules", "a", "Dice Mob"}, {"rules show rmss", "li", "per hour"}, {"rules diff rmss", ".effect", "Aria"},
		{"rules log rmu", ".decision", "Accepted"}, {"rules check latest", "p", "no problems"},
	} {
		gm.Type("#line", asked[0]+"\r")
		gm.See("#answer-body "+asked[1], asked[2])
		gm.Click("#answer-no", "Close")
		gm.Wait(`document.getElementById("line").value === ""`)
	}
	gm.Type("#line", "plan\r")
	gm.Click("#answer button", "Play this night")
	gm.Miss("#answer", "")
	gm.See(cardOf("Aria"), "42/42")
}
