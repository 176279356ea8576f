package pages_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

func TestAnyoneCanUseTheListOfWaitingTaps(t *testing.T) {
	table := browser.Serve(t, "new rm2", "add Aria hits=42")
	aria := table.Player("Aria")
	tapOffline := func(keys string) {
		aria.SetOffline(true)
		aria.Type("#amount", keys)
	}
	tapOffline("lots\r")
	aria.See("#doubt", "waiting")
	aria.SetOffline(false)
	aria.See("#taps .refusal", "lots")
	tapOffline("5\r3\r")
	aria.See("#doubt", "2 taps")
	inspect(t, aria, "waiting-taps")

	aria.Close()
	table.Do("round")
	aria = aria.Reopen("/me")
	aria.See("#moved-on", "")
	inspect(t, aria, "held-taps")
}
