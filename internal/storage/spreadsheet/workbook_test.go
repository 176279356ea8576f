package spreadsheet_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

const firstSheet = "Sheet1"

func fill(file *excelize.File, sheet string, rows ...[]any) {
	must(file.NewSheet(sheet))
	for i := range rows {
		check(file.SetSheetRow(sheet, fmt.Sprint("A", i+1), &rows[i]))
	}
}

func saved(file *excelize.File) spreadsheet.File { return text(must(file.WriteToBuffer()).String()) }

// rewritten changes the XML of a workbook's first sheet.
func rewritten(file spreadsheet.File, change func(string) string) spreadsheet.File {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range must(zip.NewReader(bytes.NewReader(file.Content), int64(len(file.Content)))).File {
		content := string(must(io.ReadAll(must(part.Open()))))
		if part.Name == "xl/worksheets/sheet1.xml" {
			content = change(content)
		}
		must(io.WriteString(must(archive.Create(part.Name)), content))
	}
	check(archive.Close())
	return text(out.String())
}

func thursdayWorkbook() spreadsheet.File {
	file := excelize.NewFile()
	fill(file, firstSheet, []any{"Thursday party"}, nil,
		[]any{"Name", "Hits", nil, "Power Points", "Co Bonus", "Realm Bonus"},
		[]any{nil, "Current", "Max"},
		[]any{"Éowen", 31, 42, "12/30", 5, "+9"},
		[]any{"Brann the Red", 88, 88.00000000000001, "-", 11},
		[]any{"Søl, Jr.", 9, 17, 6, -3, 2},
		[]any{"Total", 128, 147})
	for _, merged := range [][2]string{{"A1", "F1"}, {"A3", "A4"}, {"B3", "C3"}} {
		check(file.MergeCell(firstSheet, merged[0], merged[1]))
	}
	check(file.SetCellStyle(firstSheet, "E5", "E7", must(file.NewStyle(&excelize.Style{CustomNumFmt: new("+0;(0)")}))))
	return saved(file)
}

// withRows adds XML beneath the Thursday party.
func withRows(rows string) spreadsheet.File {
	return rewritten(thursdayWorkbook(), func(sheet string) string {
		return strings.Replace(sheet, "</sheetData>", rows+"</sheetData>", 1)
	})
}

func TestWorkbook(t *testing.T) {
	if notes := wantParty(t, played(t, "rmss"), thursdayWorkbook(), thursdayParty...); notes != `Rows not used: 8 ("Total").` {
		t.Errorf("notes: %s", notes)
	}
}

func TestFormattedCells(t *testing.T) {
	rm2 := played(t, "rm2")
	hits := func(value float64, format string) spreadsheet.File {
		file := excelize.NewFile()
		fill(file, firstSheet, []any{"name", "hits"}, []any{"Aria", value})
		check(file.SetCellStyle(firstSheet, "B2", "B2", must(file.NewStyle(&excelize.Style{CustomNumFmt: &format}))))
		return saved(file)
	}
	const september17 = 46282
	wantParty(t, rm2, hits(42, `0.000" hp"`), "Aria hits=42/42")
	wantParty(t, rm2, hits(46000, "#,##0"), "Aria hits=46000/46000")
	for _, format := range []string{"m/d", "d-mmm", "mmm-yy", "yyyy-mm-dd", "m/d/yy", `m"月"d"日"`} {
		wantRefusal(t, rm2, hits(september17, format), usererror.Invalid, "row 2, column B", "date")
	}
	wantRefusal(t, rm2, hits(41.5, "0"), usererror.Invalid, "41.5")
	wantRefusal(t, rm2, hits(0.75, "# ?/?"), usererror.Invalid, "0.75")
	for _, format := range []string{"# ??/??", "0/0", "#/#", "# ?/4"} {
		wantRefusal(t, rm2, hits(1, format), usererror.Invalid, "fraction")
	}
	wantParty(t, rm2, hits(31, `0"/40"`), "Aria hits=31/31")
	wantRefusal(t, rm2, hits(1, "[h]:mm"), usererror.Invalid, "a time", "24h")
}

func TestFormulas(t *testing.T) {
	rm2, file := played(t, "rm2"), excelize.NewFile()
	fill(file, firstSheet, []any{"name", "pp", "hits"}, []any{"Aria", 777, 42})
	pp := func(cell string) spreadsheet.File {
		return rewritten(saved(file), func(sheet string) string { return strings.Replace(sheet, `<c r="B2"><v>777</v></c>`, cell, 1) })
	}
	wantParty(t, rm2, pp(`<c r="B2"><f>5*6</f><v>30</v></c>`), "Aria hits=42/42 pp=30/30")
	wantParty(t, rm2, pp(`<c r="B2" t="str"><f>""</f><v></v></c>`), "Aria hits=42/42")
	wantRefusal(t, rm2, pp(`<c r="B2"><f>5*6</f><v/></c>`), usererror.Invalid, "row 2, column B", "never been calculated")
	wantRefusal(t, rm2, pp(`<c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>`), usererror.Invalid, "row 2, column B", "#DIV/0!")
	wantRefusal(t, rm2, pp(`<c r="B2"><v>`), usererror.Invalid, "damaged")
}

func TestSheets(t *testing.T) {
	rm2, file := played(t, "rm2"), excelize.NewFile()
	headings := []any{"name", "hits"}
	fill(file, firstSheet, []any{"Loot"}, []any{"Rope", 3})
	fill(file, "Last year", headings, []any{"Old", 1})
	fill(file, "Party", headings, []any{"Aria", 42})
	fill(file, "Foes", headings, []any{"Orc", 9})
	check(file.SetSheetVisible("Last year", false))
	book := saved(file)
	if notes := wantParty(t, rm2, book, "Aria hits=42/42"); !strings.Contains(notes, `name its sheet: "Foes".`) {
		t.Errorf("notes: %s", notes)
	}
	book.Sheet = "foes"
	wantParty(t, rm2, book, "Orc hits=9/9")
	book.Sheet = "Foe"
	wantRefusal(t, rm2, book, usererror.NotFound, `"Foes"`)
	book.Sheet = firstSheet
	wantRefusal(t, rm2, book, usererror.Invalid, "no row has headings")
}

func TestWorkbookLimits(t *testing.T) {
	rmss := played(t, "rmss")
	wantRefusal(t, rmss, withRows(`<row r="9"><c r="XFD9"><v>1</v></c></row>`), usererror.TooLarge, "columns")
	wantRefusal(t, rmss, withRows(strings.Repeat(`<row><c><v>1</v></c></row>`, limits.SheetRows)), usererror.TooLarge, "rows")
	// Some programs write out the last cell of a sheet that was formatted all over.
	wantParty(t, rmss, withRows(`<row r="1048576"><c r="XFD1048576" s="1"/></row>`), thursdayParty...)
}
