package spreadsheet_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

var thursdayParty = []string{
	"Éowen hits=31/42 pp=12/30 co_bonus=5 realm_bonus=9",
	"Brann the Red hits=88/88 co_bonus=11",
	"Søl, Jr. hits=9/17 pp=6/6 co_bonus=-3 realm_bonus=2",
}

func TestOnePartyAsPeopleSaveIt(t *testing.T) {
	rmss, clean, european := played(t, "rmss"), sample("clean.csv"), sample("european-excel.csv")
	tabs := strings.NewReplacer(";", "\t", "\ufeff", "").Replace(european)
	for _, content := range []string{
		clean, european, tabs,
		"sep=;\r\n" + strings.TrimPrefix(european, "\ufeff"),
		strings.ReplaceAll(european, ";", " | "),
		strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, ",42,11,", ",42.0,11.00,"),
		strings.ReplaceAll(european, ";42;31;", ";42,00;\u00a031 ;"),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tabs)),
		must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)),
	} {
		if notes := wantParty(t, rmss, text(content), thursdayParty...); notes != "" {
			t.Errorf("%q: %s", content, notes)
		}
	}
	if notes := wantParty(t, rmss, text(sample("typed.csv")), thursdayParty...); notes != `Columns not used: "Player", "Notes".` {
		t.Errorf("notes: %s", notes)
	}
	wantRefusal(t, rmss, text(sample("bad-cell.csv")), usererror.Invalid, `row 3, column B ("hits")`, `"lots"`)
}

func TestAnEncodingIsNeverGuessed(t *testing.T) {
	rmss := played(t, "rmss")
	file := text(must(charmap.Windows1252.NewEncoder().String(sample("clean.csv"))))
	wantRefusal(t, rmss, file, usererror.Invalid, "line 2 is not UTF-8", "--encoding windows-1252")
	file.Encoding = "Windows-1252"
	wantParty(t, rmss, file, thursdayParty...)
	file.Encoding = "runes"
	wantRefusal(t, rmss, file, usererror.Invalid, `no encoding "runes"`)
	wantRefusal(t, rmss, text("n\x00a\x00m\x00e\x00"), usererror.Invalid, "UTF-8")
}

func TestHeadings(t *testing.T) {
	rm2 := played(t, "rm2")
	for _, content := range []string{
		"Name,HP,Max HP,PP,Max PP\nAria,31,42,12,30",
		"Name,HP,Current HP,Power Points,PP left\nAria,42,31,30,12",
		"Character Name:,Hit Points (max),Damage Taken,Spell points,PP spent\nAria,42,11,30,18",
		"name,maxHits,currentHits,pp_max,pp_current\nAria,42,31,30,12",
		"Name,Current HP,Hits taken,PP (current/max)\nAria,31,11,12 of 30",
		"Name,HP,Max,PP,Max\nAria,31,42,12,30",
		"Name,Hits,,Power Points,\n,Now,Max,Now,Max\nAria,31,42,12,30",
		",Hits,,Power Points,\nName,Max,Taken,Max,Used\nAria,42,11,30,18",
		"Name,Max Hits,HP,Damage,PP\nAria,42,31/42,11,'12/30",
		"Name,Character,HP,PP\nSomeone,Aria,31/42,\"=\"\"12/30\"\"\"",
		"Name (in full),HP,PP\nAria,31/42,12/30",
		"Player,HP,PP\nAria,31/42,12/30",
		"Party, as of the third night\n\n,,Name,HP,HP (temp),PP\n,,Aria,31/42,5,12/30",
	} {
		wantParty(t, rm2, text(content), "Aria hits=31/42 pp=12/30")
	}
}

func TestCells(t *testing.T) {
	rm2 := played(t, "rm2")
	for cells, want := range map[string]string{
		"1,200;;;":     "hits=1200/1200",
		"1.200;;;":     "hits=1200/1200",
		"1 000;;;":     "hits=1000/1000",
		"1,000.00;;;":  "hits=1000/1000",
		"4.20E+01;;;":  "hits=42/42",
		"４２;;;":        "hits=42/42",
		"−5/42;;;":     "hits=-5/42",
		"9;0;;":        "hits=9/9",
		"9;0/0;;":      "hits=9/9",
		"9;none;None;": "hits=9/9",
		"9;N/A;—;":     "hits=9/9",
		"9;0/7;;":      "hits=9/9 pp=0/7",
		"9;;(3);":      "hits=9/9 co_bonus=-3",
		"9;;+ 5;":      "hits=9/9 co_bonus=5",
		"9;;;7,5":      "hits=9/9 sleep_hours=7.5",
		"9;;;7.125":    "hits=9/9 sleep_hours=7.125",
	} {
		wantParty(t, rm2, text("name;hits;pp;co_bonus;sleep (hours)\nAria;"+cells), "Aria "+want)
	}
}

func TestDiceMob(t *testing.T) {
	wantParty(t, played(t, "dicemob"), text(`Name,Size,HP,Damage,MP,Regeneration,Weaknesses,Monster?,Hidden
Aria,Medium,,3,4/10,,,,
Troll,large,,,,Race,"Silver, sunlight",x,
Wight,,33,,,none,silver/fire,FALSE,TRUE`),
		"Aria hits=17/20* mana=4/10 size=medium",
		"Troll (monster) hits=40/40* regen=80/80* regeneration=race size=large weakness=silver,sunlight",
		"Wight (hidden) hits=33/33 regeneration=none weakness=silver,fire")
}

func TestRowsThatAreNoCharacters(t *testing.T) {
	notes := wantParty(t, played(t, "rm2"), text(`Name,HP,Notes
Aria,42,6'2" tall,
,0,
Name,HP,Notes
Brann "the Red",88,owes 3 silver, and an apology
Total,130,

Hirelings,,
HP,Name
9,Søl
`), "Aria hits=42/42", `Brann "the Red" hits=88/88`, "Søl hits=9/9")
	if want := "Columns not used: \"Notes\", D (no heading).\nRows not used: 6 (\"Total\"), 8 (\"Hirelings\")."; notes != want {
		t.Errorf("got %s\nwant %s", notes, want)
	}
}

func TestBadFilesAreRefusedWithThePlace(t *testing.T) {
	rm2 := played(t, "rm2")
	for content, words := range map[string][]string{
		"":                                       {"empty"},
		"name,hits":                              {"nobody", "row 1"},
		"Rope,Torch\n42,88":                      {"no row has headings"},
		"Name,Aria,Brann\nHP,42,lots":            {`column C, row 2 ("HP")`},
		"name,hits\nOgre,52 (7d10 + 14)":         {"row 2, column B", "--monster"},
		"name,HP,Hits\nAria,1,1":                 {`B ("HP") and column C ("Hits")`},
		"name,hits\nAria,30-Dec":                 {"row 2, column B", "date"},
		"name,hits\nAria,17.09.2026":             {"row 2, column B", "date"},
		"name,hits\nAria,1.000":                  {"row 2, column B", "thousands"},
		"name,hits\nAria,4.5":                    {"row 2, column B", "whole"},
		"name,hits\nAria,=40+2":                  {"row 2, column B"},
		"name,hits\nAria,42/31":                  {"row 2, column B", "current value first"},
		"name,hits\nAria,42\nBrann,":             {"row 3, column B", "Brann has no hits"},
		"name,hits,pp\nAria,,30":                 {"row 2, column B", "Aria has no hits"},
		"monster,hits\nno,42":                    {"row 2, column A", "no column has the names"},
		"name,hits\n,42":                         {"row 2, column A"},
		"name,hits\nparty,42":                    {"row 2, column A"},
		"name,hits\n#NAME?,42":                   {"row 2, column A", "error"},
		"name,hits\nAr\x1b[2Jia,42":              {"row 2, column A"},
		"name,hits\nAria,4,2":                    {"row 2", "more cells"},
		"name,current hits\nAria,31":             {"row 2, column B", "no maximum"},
		"name,max hp,hp\nAria,42,31/40":          {"row 2, column C", "agree"},
		"name,max hp,hp,damage\nAria,42,31,5":    {"row 2, column D"},
		"name,hits,pp,pp used\nAria,42,30,31":    {"row 2, column D"},
		"name,hits,pp\nAria,42,-1/30":            {"row 2, column C"},
		"name,hits,level\nAria,42,-1":            {"row 2, column C"},
		"name,hits,monster\nAria,42,maybe":       {"row 2, column C"},
		"name,hits,x\nAria,4,\"ale\nBrann,8,\n":  {"row 2, column C", "quote"},
		"name,hits,x\nAria,4,\"a\nb\"\n\nB,?,\n": {"row 4, column B"},
		"sep=;\nname;hits\nAria;?":               {"row 2, column B"},
		"\xd0\xcf\x11\xe0":                       {".xls"},
		"PK\x03\x04":                             {"damaged"},
		"SQLite format 3\x00":                    {"database"},
	} {
		wantRefusal(t, rm2, text(content), usererror.Invalid, words...)
	}
	wantRefusal(t, rm2, text("name,hits\nAria,1\nARIA,2"), usererror.Conflict, "row 3, column A", "row 2 too")
	wantRefusal(t, played(t, "rm2", "add Aria hits=1"), text("name,hits\nAria,1"), usererror.Conflict, "row 2, column A", "already")
	wantRefusal(t, played(t, "rmss"), text("name,hits,Con\n\nAria,1,5"), usererror.Refused, "row 3", "co_bonus", `not used: "Con"`)
}

func TestLimits(t *testing.T) {
	rm2 := played(t, "rm2")
	horde := "name,hits\n"
	for i := range limits.Characters {
		horde += fmt.Sprintf("Orc %d,9\n", i)
	}
	if after, _, err := importInto(rm2, text(horde)); err != nil || len(after.Characters) != limits.Characters {
		t.Errorf("a file at the limit: %v", err)
	}
	wantRefusal(t, rm2, text(horde+"One more,9"), usererror.TooLarge, "characters")
	wantRefusal(t, rm2, text("name,hits\n"+strings.Repeat("Total,1\n", limits.SheetRows)), usererror.TooLarge, "rows")
	wantRefusal(t, rm2, text("name,hits"+strings.Repeat(",x", limits.SheetColumns)), usererror.TooLarge, "columns")
	wantRefusal(t, rm2, text("name,hits"+strings.Repeat("\n"+strings.Repeat(",", 499)+"x", limits.SheetCells/500)),
		usererror.TooLarge, "cells")
	wantParty(t, rm2, text("name,hits"+strings.Repeat(",", 16_000)+"\nAria,1"+strings.Repeat("\n,,", 2*limits.SheetRows)), "Aria hits=1/1")
}
