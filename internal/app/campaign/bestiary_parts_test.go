package campaign_test

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// prepared reads "Warg Orc; ford (Orc × 2, Warg); pp_once_a_day=on".
func (g savedGame) prepared() string {
	state, err := g.StateWithBestiary(g.Context())
	g.check(err)
	var foes, encounters []string
	for _, foe := range state.Bestiary.Kept().Foes {
		foes = append(foes, foe.Name)
	}
	for _, encounter := range state.Bestiary.Kept().Encounters {
		encounters = append(encounters, fmt.Sprintf("%s (%s)", encounter.Name, encounter))
	}
	return fmt.Sprintf("%s; %s; %s", strings.Join(foes, " "), strings.Join(encounters, " "), state.Book.Settings[0])
}

func TestAnOldBestiaryMixesWithNewChangesThroughUndoAndRedo(t *testing.T) {
	g := openCopy(t, "testdata/old-bestiary/")
	const ford, cave, off, on = "ford (Orc × 2, Warg)", "cave (Warg × 3)", "; pp_once_a_day=off", "; pp_once_a_day=on"
	states := []string{
		"; " + off, "Warg Orc Bat; " + off, "Warg Orc Bat; " + ford + off, "Warg Orc Bat; " + ford + on, "Warg Orc; " + ford + on,
	}
	for _, step := range [][2]string{
		{"redo", "Warg Orc; " + ford + " " + cave + on},
		{"add Imp hits=5 --monster", "Warg Orc; " + ford + " " + cave + on},
		{"bestiary save Imp", "Warg Orc Imp; " + ford + " " + cave + on},
		{"encounter save ford Imp:2", "Warg Orc Imp; " + cave + " ford (Imp × 2)" + on},
		{"option pp_once_a_day=off", "Warg Orc Imp; " + cave + " ford (Imp × 2)" + off},
		{"add Warg", "Warg Orc Imp; " + cave + " ford (Imp × 2)" + off},
		{"bestiary save Warg", "Warg Orc Imp; " + cave + " ford (Imp × 2)" + off},
		{"bestiary remove orc", "Warg Imp; " + cave + " ford (Imp × 2)" + off},
		{"encounter remove cave", "Warg Imp; ford (Imp × 2)" + off},
	} {
		g.play(step[0])
		g.want("after "+step[0], step[1], g.prepared())
		states = append(states, step[1])
	}
	for range 2 {
		for _, want := range slices.Backward(states[:len(states)-1]) {
			g.play("undo")
			g.want("after an undo", want, g.reopened().prepared())
		}
		g.refuses("undo", usererror.Refused)
		for _, want := range states[1:] {
			g.play("redo")
			g.want("after a redo", want, g.prepared())
		}
		g.refuses("redo", usererror.Refused)
	}

	// From the middle of the old past, a new change takes the old part apart again.
	for range len(states) - 2 {
		g.play("undo")
	}
	g.play("encounter save roost Bat:9")
	g.want("the new branch", "Warg Orc Bat; roost (Bat × 9)"+off, g.prepared())
}

func withFoes(t testing.TB, count int) savedGame {
	g := startSavedGame(t, "new rm2", "add Imp hits=5 --monster")
	var foes strings.Builder
	for i := range count {
		fmt.Fprintf(&foes, "Beast %d,52 (7d10 + 14),5,2d8+4 club,60,4\n", i)
	}
	g.uploading("Name,HP,Level,Damage,OB,AT\n" + foes.String()).play("import party.csv --bestiary")
	return g
}

// storedBytes is the size of the whole log and of the present state.
func (g savedGame) storedBytes() (bytes float64) {
	db, err := sql.Open("sqlite", g.path)
	g.check(err)
	defer db.Close()
	const query = "SELECT (SELECT sum(length(record) + length(patch)) FROM entry) + (SELECT sum(length(data)) FROM part)"
	g.check(db.QueryRowContext(g.Context(), query).Scan(&bytes))
	return bytes
}

func TestASmallChangeStoresLittleWhateverTheBestiaryHolds(t *testing.T) {
	g := withFoes(t, limits.Foes-1)
	for _, line := range []string{
		`encounter save ford "Beast 7:3"`, "undo", "redo", "bestiary save Imp", `bestiary remove "Beast 0"`, "encounter remove ford",
		"option pp_once_a_day=on", "undo",
	} {
		before := g.storedBytes()
		g.play(line)
		if grown := g.storedBytes() - before; grown > 3000 {
			t.Errorf("%s stored %.0f bytes", line, grown)
		}
	}
}

func TestACommandThatReadsAFewFoesStillKnowsOfAll(t *testing.T) {
	g := withFoes(t, limits.Foes-1)
	g.want("the count", "The bestiary takes Imp, and now holds 5000.", g.play("bestiary save Imp").Notes[0])
	g.play("add Elf hits=5")
	g.refuses("bestiary save Elf", usererror.TooLarge)
	for _, line := range []string{"encounter save ford Inp:2", "add Inp", "bestiary remove Inp"} {
		if _, err := g.try(line); err == nil || !strings.Contains(err.Error(), `did you mean "Imp"`) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestAFoeOfOnesOwnWinsOverTheRulesets(t *testing.T) {
	g := startSavedGame(t, "new 5e@2014", "add Goblin hits=99 --monster", "bestiary save Goblin", "remove Goblin")
	for _, line := range []string{"encounter save ford GOBLIN:1 kobold", "encounter start ford", "add goblin"} {
		g.play(line)
	}
	for name, want := range map[string]int64{"Goblin": 99, "Kobold": 5, "Goblin-2": 99} {
		g.want(name, want, g.character(name).Pool("hits").Max)
	}
}

func TestAHiddenFoeIsReadThoughTheLineGivesItsHits(t *testing.T) {
	g := startSavedGame(t, "new rm2")
	g.uploading("Name,HP,Hidden\nLurker,9,yes").play("import party.csv --bestiary")
	g.play("add lurker hits=30 --monster")
	g.want("hidden", true, g.character("lurker").Hidden)
}

// BenchmarkSmallChange makes the same change to a bestiary of 50 foes and to one of 5,000.
// The two take turns, so that whatever else the machine is doing falls on both.
func BenchmarkSmallChange(b *testing.B) {
	for name, lines := range map[string][]string{
		"encounter": {`encounter save ford "Beast 7:3" "Beast 40"`, `encounter save ford "Beast 8:2"`},
		"foe":       {"bestiary save Imp", "bestiary remove Imp"},
	} {
		b.Run(name, func(b *testing.B) {
			// One place is left for the foe that is saved.
			games := []savedGame{withFoes(b, 50), withFoes(b, limits.Foes-1)}
			if name == "encounter" {
				games[1].play("bestiary save Imp")
			}
			var spent [2]float64
			stored := [2]float64{games[0].storedBytes(), games[1].storedBytes()}
			for round := 0; b.Loop(); round++ {
				for _, i := range []int{round / 2 % 2, 1 - round/2%2} {
					began := b.Elapsed()
					games[i].play(lines[round%2])
					spent[i] += (b.Elapsed() - began).Seconds() * 1000
				}
			}
			b.ReportMetric(0, "ns/op")
			for i, size := range []string{"50", "5000"} {
				stored[i] = games[i].storedBytes() - stored[i]
				b.ReportMetric(spent[i]/float64(b.N), "ms/"+size)
				b.ReportMetric(stored[i]/float64(b.N), "bytes/"+size)
			}
			b.ReportMetric(spent[1]/spent[0], "time-ratio")
			b.ReportMetric(stored[1]/stored[0], "bytes-ratio")
		})
	}
}

func TestAnUnknownFoeIsRefusedThoughTheCountOfFoesIsWrong(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Orc hits=5 --monster", "bestiary save Orc")
	db, err := sql.Open("sqlite", g.path)
	g.check(err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), `UPDATE part SET data = '{"foes":2,"places":1}' WHERE name = 'bestiary/counts'`)
	g.check(err)
	g.refuses("add Warg", usererror.NotFound)
}
