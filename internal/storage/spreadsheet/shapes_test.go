package spreadsheet_test

import (
	"archive/zip"
	"bytes"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

func TestPluralHeadings(t *testing.T) {
	for _, heading := range []string{"Players", "Heroes", "PCs", "Creatures", "Character names", "Party members"} {
		wantParty(t, played(t, "rm2"), text(heading+",Health\nAnn,40"), "Ann hits=40/40")
	}
}

func TestACharacterToAColumn(t *testing.T) {
	rm2 := played(t, "rm2")
	for _, content := range []string{
		"Name,Aria,Brann\nHP,31/42,88\nPP,30,\nNotes,tall,",
		",Aria,Brann\n\nMax HP,42,88\nCurrent HP,31,88\nPP,30,-\nNotes,tall,",
		"Our party\nName;Aria;Brann\nHP;31/42;88\nPP;30\nNotes;tall",
	} {
		wantSaid(t, wantParty(t, rm2, text(content), "Aria hits=31/42 pp=30/30", "Brann hits=88/88"), "a character to a column", `"Notes"`)
	}
	file := excelize.NewFile()
	fill(file, firstSheet, []any{"Name", "Aria"}, []any{"Hits", 42})
	wantParty(t, rm2, saved(file), "Aria hits=42/42")
	fill(file, "Party", []any{"Name", "Hits"}, []any{"Brann", 88})
	wantParty(t, rm2, saved(file), "Brann hits=88/88")
}

func TestMergedCells(t *testing.T) {
	rm2 := played(t, "rm2")
	wantParty(t, rm2, text(sample("merged.xlsx")), "Ann hits=40/40", "Wight (hidden) hits=30/30", "Assassin (hidden) hits=32/32")

	file := excelize.NewFile()
	fill(file, firstSheet, []any{"Name", "Hits", "Level", "Attack"}, nil,
		[]any{"Ogre", 52, 5, "club"}, []any{nil, nil, nil, "rock"},
		[]any{"Wolf", 11, 2}, []any{"Hound"}, []any{"Rat", 1})
	for _, merged := range [][2]string{{"A1", "A2"}, {"B1", "B2"}, {"A3", "A4"}, {"B3", "B4"}, {"B5", "B6"}, {"C5", "C6"}} {
		check(file.MergeCell(firstSheet, merged[0], merged[1]))
	}
	wantParty(t, rm2, saved(file), "Ogre hits=52/52 level=5", "Wolf hits=11/11 level=2", "Hound hits=11/11 level=2", "Rat hits=1/1")
}

func TestOtherProgramsFilesAreNamed(t *testing.T) {
	for part, word := range map[string]string{"content.xml": ".ods", "Index/Document.iwa": "Numbers"} {
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		must(archive.Create(part))
		check(archive.Close())
		wantRefusal(t, played(t, "rm2"), text(out.String()), usererror.Invalid, word, ".xlsx or CSV")
	}
}
