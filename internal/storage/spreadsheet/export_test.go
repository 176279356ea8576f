package spreadsheet_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

var formats = []spreadsheet.Format{spreadsheet.CSV, spreadsheet.XLSX}

// wantBack exports a state, and imports that into a new campaign under the same rules.
func wantBack(t *testing.T, state *engine.State, want ...string) {
	t.Helper()
	for _, format := range formats {
		content := must(spreadsheet.Export(state, format))
		if notes := wantParty(t, &engine.State{Book: state.Book}, text(string(content)), want...); strings.Contains(notes, "not used") {
			t.Errorf("%s: %s", format, notes)
		}
	}
}

func TestRoundTrip(t *testing.T) {
	for _, state := range []*engine.State{
		played(t, "rmss", "add Aria hits=-5/1000 pp=0/30 co_bonus=-3 realm_bonus=9 sleep_hours=7.125 level=0",
			"add Orc hits=9 --monster", "add Spy hits=3/4 --hidden", "add Wand pp=3 realm_bonus=0 sleep_hours=22/3"),
		played(t, "dicemob", "add Aria size=small mana=3/8 recovery=1/3 weakness=none", "add Ogre size=huge hits=99 --monster",
			`add Troll size=large regeneration=race "weakness=silver,holy water" killed_by=stake --hidden`, "damage Troll,Aria 9",
			"round 2"),
		played(t, "5e", "add Aria hits=7/30 temp=9 level=5 slot1=1/4 ki=2 resistant=fire,cold",
			"add Bo hits=8 hit_dice.taken=1", "damage Aria 4",
			"add Orc hits=15 --monster"),
		played(t, "rm2", `add Aria hits=9 ob="+75 sword, 40 bow" at=007 db=n/a`,
			`add Bo hits=9 ob="'tis" at=1.50 db=#REF!`, "add Cy hits=9 ob==1+1 db=-5"),
		played(t, "odd-names.toml", "add Aria hits=1 title=true sneaking=on luck=12.5% nap=90m blow=2d6+1",
			"add Orc hits=2 luck=-5% blow=-3 --hidden"),
	} {
		wantBack(t, state, sheetsOf(state)...)
	}
}

func TestBoostsAreLeftOut(t *testing.T) {
	wantBack(t,
		played(t, "rm2", "add Aria hits=42 pp=30 level=2", "boost Aria potion hits=10 pp=20 level=1", "damage Aria 11", "spend Aria 45"),
		"Aria hits=31/42 pp=0/30 level=2")
	wantBack(t, played(t, "dicemob", "add Troll size=large regeneration=race", "boost Troll rage race_hits=10 hits=x2"),
		"Troll hits=40/40* regen=80/80* regeneration=race size=large")
}

var oddNames = []string{
	"=1+1", "+5", "@SUM(A1)", "'=1+1", "''+1", "'Tis", `="x"`, "＝1", "007", "1e5", "1.50", "12/30", "TRUE", "n/a", "none", "—",
	"Total", "Name", "HP", "#1", "a;b|c", `"Q"`, "sep=;", "_x0041_", "<b>&amp;", "龍",
}

func recruitOf(name string) engine.Recruit {
	return engine.Recruit{Name: name, Settings: []ruleset.Setting{{Name: "hits", Value: "3"}}}
}

func TestNamesComeBackTheSame(t *testing.T) {
	state := played(t, "rm2")
	for _, name := range oddNames {
		state, _, _ = engine.Apply(state, engine.Add{Recruits: []engine.Recruit{recruitOf(name)}}, "")
	}
	wantBack(t, state, sheetsOf(state)...)
}

func TestANameStaysText(t *testing.T) {
	state := played(t, "rm2", "add =1+1 hits=3 co_bonus=-3")
	want := "\ufeffname,monster,hits,hits.taken,pp,pp.taken,co_bonus\r\n'=1+1,no,3,0,,,-3\r\n"
	if got := string(must(spreadsheet.Export(state, spreadsheet.CSV))); got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
	file := must(excelize.OpenReader(bytes.NewReader(must(spreadsheet.Export(state, spreadsheet.XLSX)))))
	sheet := file.GetSheetName(0)
	if must(file.GetCellType(sheet, "A2")) != excelize.CellTypeSharedString ||
		must(file.GetCellFormula(sheet, "A2")) != "" || must(file.GetCellValue(sheet, "A2")) != "=1+1" {
		t.Error("the name is not plain text")
	}
	if must(file.GetCellType(sheet, "G2")) != excelize.CellTypeUnset || must(file.GetCellValue(sheet, "G2")) != "-3" {
		t.Error("the bonus is not a number")
	}
}

func TestAnEmptyCampaignGivesATemplate(t *testing.T) {
	rmss := played(t, "rmss")
	headings := string(must(spreadsheet.Export(rmss, spreadsheet.CSV)))
	if !strings.HasPrefix(headings, "\ufeffname,monster,hits,hits.taken,pp,pp.taken,co_bonus,") ||
		!strings.Contains(headings, "realm_bonus") {
		t.Errorf("got %q", headings)
	}
}
