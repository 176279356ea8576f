package spreadsheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/xuri/excelize/v2"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

func asRemedies(file spreadsheet.File) spreadsheet.File {
	file.Remedies = true
	return file
}

// wantRemedies checks that a file makes what some remedy commands do, and gives its notes.
func wantRemedies(t *testing.T, state *engine.State, file spreadsheet.File, remedies ...string) string {
	t.Helper()
	after, outcome, err := importInto(state, asRemedies(file))
	if err != nil {
		t.Errorf("%.200q: %v", file.Content, err)
		return ""
	}
	var lines []string
	for _, remedy := range remedies {
		lines = append(lines, "remedy "+remedy)
	}
	if diff := cmp.Diff(played(t, state.Book.ID, lines...).Remedies, after.Remedies, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%.200q: (-want +got)\n%s", file.Content, diff)
	}
	return strings.Join(sentence.Notes(outcome.Notes), "\n")
}

func TestAListOfRemedies(t *testing.T) {
	notes := wantRemedies(t, played(t, "rmu@core", "remedy redleaf heal=1"), text(sample("herbs.csv")),
		"redleaf heal=2d6", "knitbone treats=bone,muscle up_to=20", "clotting stanch=3 cost=2", "wakeroot fatigue=30",
		`"hold life" cost=6 mark=lifekeeping for=1d`)
	wantSaid(t, notes, "It replaces redleaf, which heals 1", "2 spells that nobody knows", `Columns not used: "Price"`,
		`Rows not used: 7 ("snakewort")`, `"Cost" was read as what a spell costs`)
}

func TestRemediesAsPeopleWriteThem(t *testing.T) {
	rmu := played(t, "rmu@core")
	for _, content := range []string{
		"Our herbs\n\nHERB NAME;Healing;Stops bleeding;Natural\nleaf;5,0;0;x\nmoss;-;all;\n",
		"Name\tHeals\tStaunch\tNatural?\nleaf\t+5\tno\tTRUE\nName\tHeals\tStaunch\tNatural?\nmoss\tn/a\tyes\tFALSE\nTotal\t5\t\t\n",
		"Name,leaf,moss\nHeal,5,\nStanch,,all\nNatural,yes,no\n",
		"Herb,Heal,Natural\nleaf,5,yes\n\nPotion,Stanch\nmoss,all\n",
	} {
		wantRemedies(t, rmu, text(content), "leaf heal=5 natural=on", "moss stanch=all")
	}
}

func TestRemediesInAWorkbook(t *testing.T) {
	file := excelize.NewFile()
	fill(file, "Sheet1", []any{"Name", "Hits"}, []any{"Aria", 42})
	fill(file, "Spells", []any{"Spell", "Heal", "Cost"}, []any{"balm", 10, 2}, []any{"salve", "1d8"})
	check(file.MergeCell("Spells", "C2", "C3"))
	wantRemedies(t, played(t, "rm2"), saved(file), "balm heal=10 cost=2", "salve heal=1d8 cost=2")
}

func TestABadListOfRemediesIsRefusedWhole(t *testing.T) {
	rmu := played(t, "rmu@core")
	for content, words := range map[string][]string{
		"Name,Heal\nleaf,5\nmoss,lots\n":              {`row 3, column B ("Heal")`, `"lots"`},
		"Name,Heal\nleaf,1-10\n":                      {`row 2, column B ("Heal")`},
		"Name,Heal\nleaf,#REF!\n":                     {"row 2, column B", "#REF!"},
		"Name,Heal,Cost\nleaf,5,3 gp\n":               {`column C ("Cost")`},
		"Name,Heal\n,5\n":                             {"row 2, column A", "needs a name"},
		"Name,Heal,Up to\nleaf,5,20\n":                {"column C", "give treats too"},
		"Name,Treats\nleaf,bone,muscle\n":             {"row 2 has more cells", "double quotes"},
		"Name,Heal,Healing\nleaf,5,5\n":               {"mean the same"},
		"Name,Heal\nleaf,\n":                          {"no row beneath the headings in row 1 has an effect"},
		"Name,Price\nleaf,5\n":                        {"headings for remedies"},
		"Name,Hits,PP,Co Bonus\nAria,42,30,5\n":       {"headings for remedies"},
		"Name,Stanch,Mark\nleaf,1,\nmoss,,lifekeep\n": {"row 3, column C", "lifekeeping"},
	} {
		_, _, err := importInto(rmu, asRemedies(text(content)))
		wantSaid(t, fmt.Sprint(err), append(words, "nothing was imported")...)
	}
	wantRefusal(t, rmu, asRemedies(text("Name,Heal\nleaf,5\nLeaf,6\n")), usererror.Conflict, "row 3", "row 2 too")
	many := "Name,Heal\n"
	for i := range limits.Remedies + 1 {
		many += fmt.Sprintf("herb %d,1\n", i)
	}
	wantRefusal(t, rmu, asRemedies(text(many)), usererror.TooLarge, "too many remedies")
}

func TestARaceOrASkillThatCannotBeReadIsLeftOut(t *testing.T) {
	const party = "Name,Hits,Body Bonus,Race,Medicine\nAria,42,42,Wood Elf,30\nSsith,50,50,Lizardfolk,some\n"
	for _, rules := range []string{"rmu@core", "rm2"} {
		notes := wantParty(t, played(t, rules), text(party),
			"Aria hits=42/42 body_bonus=42 medicine=30 race=wood-elf", "Ssith hits=50/50 body_bonus=50")
		wantSaid(t, notes, `"Race" for Ssith ("Lizardfolk")`, `"Medicine" for Ssith ("some")`, "the rules do not list")
	}
}
