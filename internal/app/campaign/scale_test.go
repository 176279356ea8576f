package campaign_test

import (
	"fmt"
	"testing"

	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// BenchmarkScale sets the usual table beside one with ten times the characters. Passing time is
// also shown with ten times the years, which with those characters is a hundred times the work.
func BenchmarkScale(b *testing.B) {
	for _, size := range []struct {
		name                   string
		party, monsters, years int
	}{{"usual", 6, 50, 1}, {"tenfold", 60, 500, 10}} {
		g := startSavedGame(b, "new rmss",
			fmt.Sprint("add Hero hits=10/90 pp=0/40 co_bonus=5 realm_bonus=9 --count ", size.party),
			fmt.Sprint("add Orc hits=5/40 --monster --count ", size.monsters))
		b.Run(size.name+"/status", func(b *testing.B) {
			for b.Loop() {
				status, err := view.ForGM(g.state())
				if err != nil || terminal.Status(status, false) == "" {
					b.Fatal(err)
				}
			}
		})
		for _, run := range []struct{ name, line string }{
			{"damage", "damage Hero-6 1"}, {"damage-party", "damage party 1"}, {"night", "camp 8h --watch Hero-1,Hero-2"},
			{"years", fmt.Sprintf("wait %dd", 365*size.years)},
		} {
			b.Run(size.name+"/"+run.name, g.timing(run.line, "undo"))
		}
		g.play("sleep 8h")
		b.Run(size.name+"/undo-night", g.timing("undo", "redo"))
	}
}

// timing plays a line, and then, untimed, the one that sets the table for it again.
func (g savedGame) timing(line, reset string) func(*testing.B) {
	return func(b *testing.B) {
		g.TB = b
		for b.Loop() {
			g.play(line)
			b.StopTimer()
			g.play(reset)
			b.StartTimer()
		}
	}
}
