package ruletext_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestAnOutcomeThatIsSwitchedOffLeavesNoOtherwise(t *testing.T) {
	const house = `format = 1
extends = "rm2"
[option.fumbles]
type = "switch"
default = "off"
[action.pray]
check = "1d20"
outcome.fumble = { when = "fumbles and natural == 1", do = [{ damage = 1 }] }
outcome.heard = { when = "roll > 15", do = [{ heal = 2 }] }
outcome.unheard = { do = [{ heal = 1 }] }
`
	for fumbles, want := range map[string]string{"off": "Roll 1d20. If the roll is over 15", "on": "Otherwise if the roll is over 15"} {
		finder := files.Upload{Name: "house.toml", Content: []byte(house)}.FindRules
		book, err := ruleset.Load("house.toml", []ruleset.Setting{{Name: "fumbles", Value: fumbles}}, finder)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(ruletext.NewReference(book, ruletext.GM).Sections); !strings.Contains(got, want) {
			t.Errorf("with fumbles %s, the reference lacks %q:\n%s", fumbles, want, got)
		}
	}
}
