package command_test

import (
	"cmp"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
)

func TestWholeNamesAreQuoted(t *testing.T) {
	names := []string{"Mira Vale", "Old Tom", "Aria", "Aria 2", "red leaf tea"}
	for line, want := range map[string]string{
		"damage mira vale 5":          `damage "mira vale" 5`,
		"damage Mira Vale, Old Tom 3": `damage "Mira Vale, Old Tom" 3`,
		"rota Old Tom:3h,Mira Vale":   `rota "Old Tom:3h,Mira Vale"`,
		"give Old Tom red leaf tea 2": `give "Old Tom" "red leaf tea" 2`,
		"sleep Old Tom Mira Vale 2h":  `sleep "Old Tom" "Mira Vale" 2h`,
		"camp --watch Aria:3h 8h":     "",
		"note so it goes, --secret":   "",
		"damage Aria 2":               "",
		`note #2 is Old Tom --secret`: `note "#2" is "Old Tom" --secret`,
		"note so it goes, —secret":    "",
		`damage "Old Tom 3`:           "",
	} {
		if got := command.QuoteNames(line, names); got != cmp.Or(want, line) {
			t.Errorf("%s became %s", line, got)
		}
	}
}
