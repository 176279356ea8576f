package server_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestAnUnhurtPlayerMustSayWhomAHerbIsFor(t *testing.T) {
	table := smallTable(t, "remedy leaf heal=2d6", "give Aria leaf 3", "damage Brann 20")
	aria, brann := table.Player("Aria"), table.Player("Brann")
	for _, dose := range [][2]string{{"7", "75/88"}, {"9", "84/88"}} {
		aria.Type("#rolled-leaf", dose[0]+"\r")
		aria.See("#on-leaf:invalid:focus", "")
		aria.Choose("#on-leaf", "Brann")
		aria.Click("#use-leaf button", "Use")
		brann.See("#own", dose[1])
		aria.Wait(settled)
	}
	brann.See("#toast", "75 → 84")
	brann.See("#story > :first-child header", "Aria")
	brann.Miss("#story > :first-child header", "The GM")

	table.Do("damage Aria 5")
	aria.See("#own", "37/42")
	aria.Type("#rolled-leaf", "4\r")
	aria.See("#own", "41/42")
}

func TestStabiliseIsOfferedForTheDyingAlone(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Lio hits=20", "add Bo hits=20", "add Ann hits=9")
	lio := table.Player("Lio")
	lio.See("#use-potion", "")
	lio.Miss("#use-stabilise", "")
	table.Do("damage Ann 9")
	lio.Wait(`document.querySelector("#use-stabilise select")?.textContent === "Ann"`)
	table.Do("damage Bo 20")
	lio.See("#use-stabilise select:invalid", "")
	lio.Choose("#use-stabilise select", "Ann")
	lio.Click("#use-stabilise button", "Use")
	lio.Wait(`document.querySelector("#use-stabilise select").textContent === "Bo"`)
	lio.Wait(settled)
	lio.Type("#rolled-potion", "4")
	lio.Choose("#on-potion", "Ann")
	table.Do("heal Bo 1")
	lio.Miss("#use-stabilise", "")
	table.Do("damage Bo 1", "damage Ann 1", "heal Bo 1")
	lio.Wait(`document.querySelector("#use-stabilise select")?.textContent === "Ann"`)
	lio.Wait(`document.getElementById("on-potion").selectedOptions[0].text === "Ann"`)
	table.Do("heal Ann 1")
	wantAnswer(t, "a second time", table.Post(table.Token, "use Lio stabilise --on Ann"), 422, "Lio cannot use stabilise on Ann")
	wantAnswer(t, "a wasted potion", table.Post(table.Token, "use Lio potion --rolled 4"), 200, "so it is wasted")
}

func TestAPipTakesTheRollThatIsTyped(t *testing.T) {
	table := browser.Serve(t, "new 5e@2024", "add Ann hits=10/44 level=5 con_mod=2 hit_die=10", "rest 1h")
	ann := table.Player("Ann")
	for _, die := range [][2]string{{"3", "15/44"}, {"10", "27/44"}} {
		ann.Type("#rolled-hit-die", die[0])
		ann.Click(".pips .full", "")
		ann.See("#own", die[1])
		ann.Wait(`document.getElementById("rolled-hit-die").value === ""`)
	}
}
