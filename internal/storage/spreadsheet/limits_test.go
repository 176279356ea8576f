package spreadsheet_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

// pastLimits gives files that are each past one limit, by the word that the refusal must hold.
func pastLimits() map[string]func() spreadsheet.File {
	horde := func(row string) string {
		var rows strings.Builder
		for i := range limits.SheetRows - 10 {
			fmt.Fprintf(&rows, row, i)
		}
		return rows.String()
	}
	const value = "<c><v>1</v></c>"
	repeat := strings.Repeat
	return map[string]func() spreadsheet.File{
		"columns/csv":        func() spreadsheet.File { return text("name,hits\nAria" + repeat(",", 8_000_000)) },
		"columns/csv-quoted": func() spreadsheet.File { return text("name,hits\nAria" + repeat(",,,,,,,\"\n\"", 800_000)) },
		"columns/csv-late": func() spreadsheet.File {
			return text("name,hits\n" + repeat(repeat(",", 16_000)+"\n", 500) + repeat("x,", 1001))
		},
		"rows/csv":  func() spreadsheet.File { return text("name,hits\n" + repeat("a,1\n", 2_000_000)) },
		"cells/csv": func() spreadsheet.File { return text("name,hits\n" + repeat(repeat("1,", 999)+"\n", 4000)) },
		"characters/csv": func() spreadsheet.File {
			return text("name,hits" + repeat(",x", 37) + horde("\nOrc %d,9"+repeat(",1", 37)))
		},
		"columns/xlsx": func() spreadsheet.File { return withRows("<row>" + repeat("<c/>", 4_000_000) + "</row>") },
		"tags/xlsx":    func() spreadsheet.File { return withRows(repeat("<row>"+repeat("<c/>", 1000)+"</row>", 4000)) },
		"rows/xlsx":    func() spreadsheet.File { return withRows(repeat("<row>"+value+"</row>", 600_000)) },
		"cells/xlsx":   func() spreadsheet.File { return withRows(repeat("<row>"+repeat(value, 1000)+"</row>", 1000)) },
		"unpacks/xlsx": func() spreadsheet.File { return withRows(repeat(" ", limits.WorkbookBytes)) },
		"characters/xlsx": func() spreadsheet.File {
			return withRows(horde(`<row><c t="str"><v>Orc %d</v></c>` + repeat(value, 38) + "</row>"))
		},
	}
}

func TestPastEachLimit(t *testing.T) {
	rm2 := played(t, "rm2")
	for name, file := range pastLimits() {
		word, _, _ := strings.Cut(name, "/")
		wantRefusal(t, rm2, file(), usererror.TooLarge, word)
	}
}

// BenchmarkRefusal shows time and memory. B/op counts all that was allocated, and so is above the peak.
func BenchmarkRefusal(b *testing.B) {
	rm2, files := played(b, "rm2"), pastLimits()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		b.Run(name, func(b *testing.B) {
			file := files[name]()
			b.ReportAllocs()
			for b.Loop() {
				if _, err := file.Action(rm2); err == nil || usererror.From(err).Code != usererror.TooLarge {
					b.Fatalf("got %v", err)
				}
			}
		})
	}
}
