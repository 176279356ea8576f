package durability_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// playedFor plays a party of six until the log has so many entries: in memory, since a disk would sync each one.
func playedFor(b *testing.B, entries int) folder {
	f := emptyFolder(b)
	parse := func(text string) command.Line {
		line, err := command.Parse(text)
		f.check(err)
		return line
	}
	c, _, err := campaign.Create(b.Context(), campaign.InMemory, parse("new rmss"), files.Upload{})
	f.check(err)
	defer c.Close()
	evening := []string{"damage Hero-# 2d6", "spend Hero-# 1", "damage Hero-# 9 --kind fire", "undo", "heal Hero-# 3", "sleep 8h", "wake"}
	for i := range entries - 1 {
		text := "add Hero hits=9000 pp=40 co_bonus=5 realm_bonus=9 --count 6"
		if i > 0 {
			text = strings.ReplaceAll(evening[(i-1)%len(evening)], "#", strconv.Itoa(i%6+1))
		}
		_, err := c.Do(b.Context(), campaign.Request{Role: campaign.GM, Line: parse(text), Files: files.Upload{}, Key: fmt.Sprint(i)})
		f.check(err)
	}
	f.check(c.Backup(b.Context(), f.path(campaignName)))
	return f
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// BenchmarkLongCampaign times whole processes, on a new campaign and on one of 100,000
// entries. The two take turns, so that whatever else the machine is doing falls on both.
func BenchmarkLongCampaign(b *testing.B) {
	fresh, long := playedFor(b, 2).with(reportMemory, 1), playedFor(b, 100_000).with(reportMemory, 1)
	for _, run := range []struct{ name, setUp, line string }{
		{"status", "", "status"}, {"damage", "", "damage Hero-1 1"}, {"undo", "damage Hero-1 1", "undo"},
	} {
		b.Run(run.name, func(b *testing.B) {
			var spent [2]float64
			var peak int
			for b.Loop() {
				for i, f := range []folder{fresh, long} {
					f.TB = b
					if run.setUp != "" {
						f.must(run.setUp)
					}
					began := b.Elapsed()
					p := f.must(run.line)
					spent[i] += (b.Elapsed() - began).Seconds() * 1000
					if found := peakMemory.FindSubmatch(p.errs.Bytes()); found != nil {
						kilobytes, _ := strconv.Atoi(string(found[1]))
						peak = max(peak, kilobytes)
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(spent[0]/float64(b.N), "ms/new")
			b.ReportMetric(spent[1]/float64(b.N), "ms/long")
			b.ReportMetric(spent[1]/spent[0], "long/new")
			if peak > 0 {
				b.ReportMetric(float64(peak)/1024, "peak-MB")
			}
		})
	}
}
