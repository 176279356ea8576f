package spreadsheet_test

import (
	"strings"
	"testing"
	"unicode"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

// importsOrRefuses holds for any file: it gets a one-line refusal, or gives a party that survives a round trip.
func importsOrRefuses(t *testing.T, state *engine.State, file spreadsheet.File) {
	after, outcome, err := importInto(state, file)
	said := strings.Join(sentence.Notes(outcome.Notes), " ")
	if err != nil {
		said = err.Error()
		if usererror.From(err).Code == usererror.Failed {
			t.Errorf("an error without a code: %v", err)
		}
	} else {
		wantBack(t, after, sheetsOf(after)...)
	}
	if strings.ContainsFunc(said, unicode.IsControl) {
		t.Errorf("%q would steer a terminal", said)
	}
}

func FuzzImport(f *testing.F) {
	for _, name := range []string{"clean.csv", "european-excel.csv", "typed.csv", "bad-cell.csv"} {
		f.Add([]byte(sample(name)))
	}
	f.Add([]byte("sep=\t\nName\tHits\t\tsize\tweakness\tmonster\n\tNow\tMax\n'=1\t(3)\t1.200\tlarge\tfire/acid\tx\nTotal\t3"))
	f.Add([]byte("name,size,regeneration,regen,recovery\n\"A\nB\",tiny,race,3 of 7,\"0,5\"\n"))
	states := []*engine.State{played(f, "rm2"), played(f, "dicemob")}
	f.Fuzz(func(t *testing.T, content []byte) {
		for _, state := range states {
			importsOrRefuses(t, state, text(string(content)))
		}
	})
}

// FuzzSheet changes what is inside a workbook, which changes to its zipped bytes would never reach.
func FuzzSheet(f *testing.F) {
	book := thursdayWorkbook()
	rewritten(book, func(sheet string) string {
		f.Add(sheet[strings.Index(sheet, "<sheetData>"):strings.Index(sheet, "<mergeCells")])
		return sheet
	})
	f.Add(`<sheetData><row><c t="s"><v>1</v></c><c t="inlineStr"><is><t>hp</t></is></c></row>` +
		`<row r="4"><c t="b"><v>1</v></c><c r="B4" s="1"><f>1</f><v>4.2E1</v></c></row></sheetData>`)
	rm2 := played(f, "rm2")
	f.Fuzz(func(t *testing.T, rows string) {
		importsOrRefuses(t, rm2, rewritten(book, func(string) string { return "<worksheet>" + rows + "</worksheet>" }))
	})
}
