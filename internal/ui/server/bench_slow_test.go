package server_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/testkit/browser"
)

// BenchmarkStatusDuringSlowWork asks for the GM's status again and again, for as long as the work lasts.
func BenchmarkStatusDuringSlowWork(b *testing.B) {
	b.Run("command", func(b *testing.B) {
		const everySecond = `format = 1
extends = "rm2"
rule.slow = { pool = "hits", during = "always", amount = "1d2", per = "1s", pay = "period" }`
		house := filepath.Join(b.TempDir(), "house.toml")
		if err := os.WriteFile(house, []byte(everySecond), 0o600); err != nil {
			b.Fatal(err)
		}
		table := browser.Serve(b, fmt.Sprintf("new %q", house), "add Aria hits=1/1000000")
		askDuring(b, table, table.Token, "wait 4d", 1)
	})
	b.Run("logs", func(b *testing.B) {
		table := tableWithLog(b, 60_000)
		token := table.Invite("Aria")
		askDuring(b, table, token, "log --all", 10)
	})
}

func askDuring(b *testing.B, table *browser.Table, token, line string, atOnce int) {
	var waits []time.Duration
	for b.Loop() {
		var work sync.WaitGroup
		for range atOnce {
			work.Go(func() {
				askAndDiscard(b, table, token, line)
			})
		}
		done := make(chan struct{})
		go func() { work.Wait(); close(done) }()
		for busy := true; busy; {
			asked := time.Now()
			if answer := table.Get(table.Token, "/api/v1/status"); answer.Status != 200 {
				b.Fatal(answer.Body)
			}
			waits = append(waits, time.Since(asked))
			select {
			case <-done:
				busy = false
			case <-time.After(commandsApart):
			}
		}
	}
	slices.Sort(waits)
	b.ReportMetric(float64(len(waits)), "asked")
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(waits[len(waits)-1].Seconds()*1000, "worst-ms")
}

// askAndDiscard reads the whole answer and keeps none of it: a real asker's memory is not the server's.
func askAndDiscard(b *testing.B, table *browser.Table, token, line string) {
	request := must(http.NewRequest(http.MethodPost, table.URL+"/api/v1/commands", strings.NewReader(fmt.Sprintf(`{"line": %q}`, line))))
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.Error(err)
		return
	}
	defer response.Body.Close()
	if _, err := io.Copy(io.Discard, response.Body); err != nil || response.StatusCode != http.StatusOK {
		b.Errorf("%s: %s, %v", line, response.Status, err)
	}
}

// tableWithLog plays in memory, since a disk would sync each entry.
func tableWithLog(b *testing.B, entries int) *browser.Table {
	c, _, err := campaign.Create(b.Context(), campaign.InMemory, must(command.Parse("new rm2")), files.Upload{})
	if err != nil {
		b.Fatal(err)
	}
	defer c.Close()
	text := fmt.Sprint("add Aria hits=", ariasHits)
	for range entries - 1 {
		must(c.Do(b.Context(), campaign.Request{Role: campaign.GM, Line: must(command.Parse(text)), Files: files.Upload{}}))
		text = "damage Aria 1"
	}
	table := browser.Serve(b)
	if err := c.Backup(b.Context(), table.File); err != nil {
		b.Fatal(err)
	}
	return table
}
