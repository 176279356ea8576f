package server_test

import (
	"regexp"
	"slices"
	"testing"
)

func TestAPhoneIsSentOnlyWhatHasChanged(t *testing.T) {
	table := smallTable(t, "damage Aria 9", "initiative Aria=20 Brann=10")
	phone := table.Listen(table.Invite("Aria"), "/me/live?feed=table")
	must(phone.Until(`id="topbar"`))
	table.Do("damage Brann 5")
	heard := must(phone.Until("83</b>"))
	table.Do("round")
	heard += must(phone.Until(`id="topbar"`))
	var sent []string
	for _, part := range regexp.MustCompile(`(?m)^<[\w-]+ id="([a-z]+)`).FindAllStringSubmatch(heard, -1) {
		sent = append(sent, part[1])
	}
	if !slices.Equal(sent, []string{"companion", "topbar"}) {
		t.Errorf("a companion's wound and a round sent %q:\n%s", sent, heard)
	}
}
