package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

const (
	pagesListening = 200
	commandsPlayed = 200
	commandsApart  = time.Second / 20
	ariasHits      = 100_000
)

// Every command costs Aria one hit, so her hits tell a page's reader which change it has reached.
var (
	ariasMaximum = fmt.Sprint("</b>/", ariasHits)
	ariasGauge   = regexp.MustCompile(`<b>(\d+)` + ariasMaximum)
)

// BenchmarkTwoHundredPages times each change from before its command is sent until each page has read it. The
// pages are shared evenly among the GM and six players. The memory is the whole process's, readers included.
func BenchmarkTwoHundredPages(b *testing.B) {
	overHTTP := func(table *browser.Table, line string) { table.Post(table.Token, line) }
	plain, dice := []string{"new rm2"}, []string{"new ../../../examples/house-rules/05-healing-by-dice.toml"}
	b.Run("damage", func(b *testing.B) { playToPages(b, plain, "damage Aria 1", overHTTP) })
	b.Run("round", func(b *testing.B) { playToPages(b, plain, "round", overHTTP) })
	b.Run("terminal", func(b *testing.B) {
		playToPages(b, plain, "damage Aria 1", func(table *browser.Table, line string) { table.Do(line) })
	})
	b.Run("dice-damage", func(b *testing.B) { playToPages(b, dice, "damage Aria 1", overHTTP) })
	b.Run("dice-round", func(b *testing.B) { playToPages(b, dice, "round", overHTTP) })
	b.Run("bestiary-damage", func(b *testing.B) {
		playToPages(b, append(plain, fmt.Sprintf("import %q --bestiary", largeBestiary(b))), "damage Aria 1", overHTTP)
	})
}

func largeBestiary(b *testing.B) (path string) {
	sheet := []byte("Name,HP,Level,Damage\n")
	for i := range 2000 {
		sheet = fmt.Appendf(sheet, "Beast %d,52,5,2d8+4 club\n", i)
	}
	path = filepath.Join(b.TempDir(), "foes.csv")
	if err := os.WriteFile(path, sheet, 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

func playToPages(b *testing.B, start []string, line string, play func(*browser.Table, string)) {
	var waits []time.Duration
	for b.Loop() {
		table, pages := crowdedTable(b, start)
		heard := make([][]time.Time, len(pages))
		var readers sync.WaitGroup
		for i, page := range pages {
			readers.Go(func() { heard[i] = timesHeard(page) })
		}
		// Each command is timed from when it was due, so a server that falls behind is charged for the queue.
		began := time.Now()
		due := func(command int) time.Time { return began.Add(time.Duration(command) * commandsApart) }
		for command := range commandsPlayed {
			time.Sleep(time.Until(due(command)))
			play(table, line)
		}
		readers.Wait()
		for _, times := range heard {
			if len(times) != commandsPlayed {
				b.Fatalf("a page ended on change %d of %d", len(times), commandsPlayed)
			}
			for command, at := range times {
				waits = append(waits, at.Sub(due(command)))
			}
		}
	}
	slices.Sort(waits)
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric(float64(memory.Sys)/1e6, "MB")
}

func crowdedTable(b *testing.B, start []string) (*browser.Table, []*browser.Stream) {
	table := browser.Serve(b, start...)
	table.Do(fmt.Sprint("add Aria pp=30 hits=", ariasHits), "add Hero hits=40/60 pp=5/20 --count 5",
		"add Orc hits=30/45 --monster --count 8",
		"initiative party 2d10", "bleed Aria 1")
	tokens := []string{table.Token, table.Invite("Aria")}
	for i := range 5 {
		tokens = append(tokens, table.Invite(fmt.Sprint("Hero-", i+1)))
	}
	pages := make([]*browser.Stream, pagesListening)
	for i := range pages {
		pages[i] = table.Listen(tokens[i%len(tokens)], "/live?feed=table")
		must(pages[i].Until(`id="topbar"`))
	}
	return table, pages
}

// timesHeard gives the moment at which each change, or a later one, arrived.
func timesHeard(page *browser.Stream) (times []time.Time) {
	for len(times) < commandsPlayed {
		data, err := page.Next()
		if err != nil {
			return times
		}
		if !strings.Contains(data, ariasMaximum) {
			continue
		}
		if found := ariasGauge.FindStringSubmatch(data); found != nil {
			for len(times) < ariasHits-must(strconv.Atoi(found[1])) {
				times = append(times, time.Now())
			}
		}
	}
	return times
}
