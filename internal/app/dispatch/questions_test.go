package dispatch_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// answers plays lines parted by semicolons, and gives a function that holds the JSON of a further line to have some texts.
func answers(t *testing.T, lines string) func(line string, wanted ...string) {
	all := strings.Split(lines, "; ")
	table := newRulesTable(t, files.Upload{}, all[0])
	for _, line := range all[1:] {
		table.do(line)
	}
	return func(line string, wanted ...string) {
		t.Helper()
		reply, err := table.try(line)
		data, _ := json.Marshal(reply)
		if err != nil {
			data = []byte("refused: " + err.Error())
		}
		for _, want := range wanted {
			if !strings.Contains(string(data), want) {
				t.Errorf("%s: wanted %s in %s", line, want, data)
			}
		}
	}
}

func TestTheChanceOfDeathComesFromTheRulesetsSteps(t *testing.T) {
	for _, ruleset := range []string{"5e@2014", "5e@2024"} {
		ask := answers(t, "new "+ruleset+"; add Ann hits=20; add Bo hits=20; damage Ann 20")
		ask("odds Ann", `"dies":"3239/8000"`, `"lives":"4761/8000"`, `"undecided":"0"`, `"rounds":5`)
		ask("odds Bo", "refused: Bo is not dying")
		// With two failures she lives only by a 20, or three successes, before any roll under 10: 1 - (1/20 × 7/4 + 1/8).
		ask("damage Ann 1 --critical")
		ask("odds Ann", `"dies":"63/80"`)
	}
	ask := answers(t, "new 5e@2024; add Ann hits=20; mark Ann exhaustion 5; damage Ann 20; damage Ann 1 --critical")
	ask("odds Ann", `"dies":"19/20"`)
}

func TestAPlanSparesSentriesAndSavesItsRota(t *testing.T) {
	ask := answers(t, "new rm2; add Ann hits=7/9; add Bo hits=7/9; add Cy hits=9")
	ask("plan --spare Bo", `"command":"camp 2h --watch Ann,Cy"`)
	ask("plan --spare party", "refused: nobody is left")
	ask("plan --spare Cy --save", `"saved":true`, `"rota":"Ann,Bo"`)
	ask("camp 8h", `"watched":14400`)
	ask("plan --save", "refused: no night is needed")
	ask("undo", "A night in camp")
	ask("undo", "The standing watch changes")
}

func TestCompareTakesAFifthEditionParty(t *testing.T) {
	ask := answers(t, "new 5e@2014 --start 22:00; add Ann hits=5/20 level=6 hit_dice=0/6")
	// Half the hit dice a night, with 24 hours between two, against all of them at once.
	ask("compare 5e@2014 5e@2024", `"in":115200`, `"in":28800`)
	ask("compare current 5e@2014 rests=gritty", `"in":604800`)
	ask("compare 5e@2014 5e@2024 --sweep level=1..4 --stats hits=8*level", `"pool":"hit_dice"`)
}
