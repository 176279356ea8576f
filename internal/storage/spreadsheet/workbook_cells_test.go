package spreadsheet_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

// The first sheet of libreoffice.xlsx has a number in each of several formats. Each other sheet has, in C2, what its name says.
func TestAWorkbookSavedByLibreOffice(t *testing.T) {
	rm2, file := played(t, "rm2"), text(sample("libreoffice.xlsx"))
	wantParty(t, rm2, file,
		"Scientific hits=12345/12345", "Labelled hits=46021/46021", "Days hits=42/42", "Thousands hits=46021/46021", "Money hits=42/42",
		"Unshown hits=42/42", "Formula hits=42/42", "Text hits=12/30", "Spy (hidden) hits=9/9 co_bonus=-3", "Blank hits=9/9")
	for sheet, cause := range map[string]string{
		"Date": "2025-12-30", "Month and day": "2025-12-30", "Japanese date": "2025-12-30", "Year": "2025-12-30", "Time": "7h30m",
		"Fraction": "fraction", "Not available": "#N/A", "Division": "#DIV/0!", "Decimal": "1.234 is not a whole number",
	} {
		file.Sheet = sheet
		wantRefusal(t, rm2, file, usererror.Invalid, `row 2, column C ("PP")`, cause)
	}
}

func TestBuiltInFormats(t *testing.T) {
	rm2 := played(t, "rm2")
	for cause, ids := range map[string][]int{
		"":         {0, 1, 2, 3, 4, 9, 10, 11, 37, 40, 44, 48, 49, 59, 62, 67, 68},
		"date":     {14, 17, 18, 22, 27, 31, 36, 45, 46, 47, 50, 55, 56, 57, 58, 71, 81},
		"fraction": {12, 13, 69, 70},
	} {
		for _, id := range ids {
			file := excelize.NewFile()
			fill(file, firstSheet, []any{"name", "hits"}, []any{"Aria", 46021})
			check(file.SetCellStyle(firstSheet, "B2", "B2", must(file.NewStyle(&excelize.Style{NumFmt: id}))))
			if cause == "" {
				wantParty(t, rm2, saved(file), "Aria hits=46021/46021")
			} else {
				wantRefusal(t, rm2, saved(file), usererror.Invalid, "row 2, column B", cause)
			}
		}
	}
}

func TestADateIsKnownWhereverItIs(t *testing.T) {
	rm2 := played(t, "rm2")
	dated := func(cell string, rows ...[]any) *excelize.File {
		file := excelize.NewFile()
		fill(file, firstSheet, rows...)
		check(file.SetCellStyle(firstSheet, cell, cell, must(file.NewStyle(&excelize.Style{NumFmt: 31}))))
		return file
	}
	wantRefusal(t, rm2, saved(dated("B2", []any{"Name", "Aria"}, []any{"Hits", 46021})), usererror.Invalid, "column B, row 2", "date")
	wantRefusal(t, rm2, saved(dated("C2", []any{"Name", "Hits", "Level"}, []any{"Aria", 9, 46021})), usererror.Invalid, "column C", "date")
	wantParty(t, rm2, saved(dated("C2", []any{"Name", "Hits", "Joined"}, []any{"Aria", 9, 46021})), "Aria hits=9/9")
	wantSaid(t, wantParty(t, rm2, saved(dated("C2", []any{"Name", "Hits", "OB"}, []any{"Aria", 9, 46021})), "Aria hits=9/9"),
		`"OB" for Aria ("2025-12-30")`)

	merged := dated("B2", []any{"Name", "Hits"}, []any{"Wolf", 46021}, []any{"Hound"}, []any{"Rat", 1})
	check(merged.MergeCell(firstSheet, "B2", "B3"))
	wantFoes(t, rm2, string(saved(merged).Content), "Rat [hits=1] |")
}

func TestAResultOfZeroIsNotTrustedInAFileThatAsksToBeCalculated(t *testing.T) {
	rm2, file := played(t, "rm2"), excelize.NewFile()
	fill(file, firstSheet, []any{"name", "hits", "co_bonus"}, []any{"Aria", 42, 777})
	asFormula := func(sheet string) string { return strings.Replace(sheet, "<v>777</v>", "<f>B2/6</f><v>0</v>", 1) }
	wantParty(t, rm2, rewritten(saved(file), asFormula), "Aria hits=42/42 co_bonus=0")
	check(file.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}))
	wantRefusal(t, rm2, rewritten(saved(file), asFormula), usererror.Invalid, "row 2, column C", "never been calculated")
}

func TestStyledText(t *testing.T) {
	rm2, file := played(t, "rm2"), excelize.NewFile()
	fill(file, firstSheet, []any{"name", "hits"}, []any{nil, 42})
	runs := []excelize.RichTextRun{{Text: "Brann "}, {Text: "the Red", Font: &excelize.Font{Bold: true}}}
	check(file.SetCellRichText(firstSheet, "A2", runs))
	// The rPh element says how a name is pronounced, and is no part of it.
	const inline = `<row><c t="inlineStr"><is><r><t>Ar</t></r><r><t>ia</t></r><rPh><t>アリア</t></rPh></is></c><c><v>9</v></c></row>`
	wantParty(t, rm2, rewritten(saved(file), func(sheet string) string {
		return strings.Replace(sheet, "</sheetData>", inline+"</sheetData>", 1)
	}), "Brann the Red hits=42/42", "Aria hits=9/9")
}

func TestEachWayOfWritingASheetsXML(t *testing.T) {
	rm2, file := played(t, "rm2"), excelize.NewFile()
	fill(file, firstSheet, []any{"name", "hits"})
	with := func(cell string) spreadsheet.File {
		return rewritten(saved(file), func(sheet string) string {
			return strings.Replace(sheet, "</sheetData>", "<row>"+cell+"<c><v>9</v></c></row></sheetData>", 1)
		})
	}
	for _, cell := range []string{
		`<c t="str"><v>Zo&#235; &amp; Al</v></c>`,
		`<c t="str"><v><![CDATA[Zoë & Al]]></v></c>`,
		`<c t="str"><v>Zo&#xEB; <!-- <c> --><![CDATA[&]]> Al</v></c>`,
		"<c\n\tr = 'A2' note='a > b' t='s&#116;r' ><f /><v>Zoë &amp; Al</v ></c>",
		`<x:c xmlns:x="main" t="inlineStr"><x:is><x:t xml:space="preserve">Zoë &amp; Al</x:t></x:is></x:c>`,
		`<c t="str" note="` + strings.Repeat("long", 100_000) + `"><v>Zoë &amp; Al</v></c>`,
	} {
		wantParty(t, rm2, with(cell), "Zoë & Al hits=9/9")
	}
	for _, cell := range []string{
		`<c><v>&nbsp;</v></c>`, `<c><v>A & B</v></c>`, "<c><v>Zo\xeb</v></c>", `<c><v>1</c></v>`, `<c>`, `<c t=str/>`, `<c t/>`,
		`<c a"b="/>`, `<c t="&;"/>`, `<!-- `, `<![CDATA[`, `<!x>`, `<>`,
	} {
		wantRefusal(t, rm2, with(cell), usererror.Invalid, "damaged")
	}
}

func TestAnEncodingThatIsNotNeededIsMentioned(t *testing.T) {
	file := thursdayWorkbook()
	file.Encoding = "windows-1252"
	wantSaid(t, wantParty(t, played(t, "rmss"), file, thursdayParty...), `The encoding "windows-1252" was not used`)
}
