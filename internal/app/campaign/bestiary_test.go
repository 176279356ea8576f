package campaign_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

func TestTheBestiaryOutlastsCommandsThatDoNotReadIt(t *testing.T) {
	g := startSavedGame(t, "new rm2", "add Aria hits=9", "import party.csv --bestiary", "damage Aria 1", "sleep 8h", "undo", "undo", "undo")
	g.refuses("add Søl --roll", usererror.NotFound)
	for _, line := range []string{"redo", "adopt rmu", "remove Aria", "add Søl"} {
		g.play(line)
	}
	g.want("the table", []string{"Søl ok 17/17"}, g.summary())
}

func TestAKeyIsForOneFile(t *testing.T) {
	g := startSavedGame(t, "new rm2").withKey("a")
	first := g.uploading("name,hits\nAria,9").play("import party.csv")
	g.want("the repeat", first.Number, g.reopened().uploading("name,hits\nAria,9").play("import party.csv").Number)
	g.uploading("name,hits\nBrann,9").refuses("import party.csv", usererror.Conflict)
}

// BenchmarkBestiary plays a blow, and reads the status as a live update does, with no bestiary and with one of 2,000.
// The two take turns, so that whatever else the machine is doing falls on both.
func BenchmarkBestiary(b *testing.B) {
	table := []string{"new rm2", "add Hero hits=1000000 pp=40 --count 6", "add Orc hits=40 --monster --count 12"}
	games := []savedGame{startSavedGame(b, table...), startSavedGame(b, table...)}
	var foes strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&foes, "Beast %d,52 (7d10 + 14),5,2d8+4 club,60,4\n", i)
	}
	games[1].uploading("Name,HP,Level,Damage,OB,AT\n" + foes.String()).play("import party.csv --bestiary")
	compare := func(work func(savedGame)) func(*testing.B) {
		return func(b *testing.B) {
			var spent [2]float64
			for round := 0; b.Loop(); round++ {
				for _, i := range []int{round % 2, 1 - round%2} {
					g, began := games[i], b.Elapsed()
					g.TB = b
					work(g)
					spent[i] += (b.Elapsed() - began).Seconds() * 1000
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(spent[0]/float64(b.N), "ms/without")
			b.ReportMetric(spent[1]/float64(b.N), "ms/with")
			b.ReportMetric(spent[1]/spent[0], "with/without")
		}
	}
	b.Run("damage", compare(func(g savedGame) { g.play("damage Hero-1 1") }))
	b.Run("status", compare(func(g savedGame) {
		_, err := view.ForGM(g.state())
		g.check(err)
	}))
}
