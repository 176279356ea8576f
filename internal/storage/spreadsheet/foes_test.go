package spreadsheet_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

func as(mode spreadsheet.Mode, content string) spreadsheet.File {
	return spreadsheet.File{Name: "party", Content: []byte(content), Mode: mode}
}

var monsters, bestiary, update = spreadsheet.Mode{Monster: true}, spreadsheet.Mode{Bestiary: true}, spreadsheet.Mode{Update: true}

// wantFoes checks an import into the bestiary, and gives its notes.
func wantFoes(t *testing.T, state *engine.State, content string, want ...string) string {
	t.Helper()
	after, outcome, err := importInto(state, as(bestiary, content))
	if err != nil {
		t.Fatalf("%.200q: %v", content, err)
	}
	var got []string
	for _, foe := range after.Bestiary.Kept().Foes {
		got = append(got, fmt.Sprintf("%s %v %s|%s", foe.Name, foe.Settings, foe.HitRoll, foe.Deals))
	}
	if diff := cmp.Diff(want, got); diff != "" || len(after.Characters) != len(state.Characters) {
		t.Errorf("%d characters; foes (-want +got)\n%s", len(after.Characters), diff)
	}
	return strings.Join(sentence.Notes(outcome.Notes), "\n")
}

func TestAWorkingListOfFoes(t *testing.T) {
	notes := wantFoes(t, played(t, "dicemob"), sample("foes.csv"),
		"Kobold [level=1 hits=9] |3", "Boar [level=2 hits=11] |11", "Ogre [level=5 hits=52] 7d10+14|13",
		"Hound [level=2 hits=30] |4", "Hound (2) [level=4 hits=45] |6")
	wantSaid(t, notes, `"Damage" was read as what they deal`, `row 6 is kept as "Hound (2)"`, `7 ("Unfinished")`, `"Size" for Kobold ("S")`)

	wantParty(t, played(t, "rmss"), as(monsters, sample("foes.csv")),
		"Kobold (monster) hits=9/9 level=1", "Boar (monster) hits=11/11 level=2", "Ogre (monster) hits=52/52 level=5",
		"Hound-1 (monster) hits=30/30 level=2", "Hound-2 (monster) hits=45/45 level=4")
}

func TestStatBlocks(t *testing.T) {
	notes := wantFoes(t, played(t, "5e"), `Monster,CR,AC,HP,Hit Dice,Initiative,Damage Resistances,Damage,Damage
Undead,,,,,,,,
Wight,3,14 (studded),45,6d8 + 18,+2 (12),"necrotic; bludgeoning, piercing, and slashing from nonmagical attacks",1d8+2,1d6+2
Imp,1,13,3d4+3 (10),,+3,"cold, fire, and acid.",,
Rat,0,10,,1d4-1,,,1,
Blob,1/2,8,varies,,,,,
Orc,1/2,13,4/15,2,,,,
`,
		"Wight [ac=14 hit_dice=6 hit_die=8 initiative_bonus=2 resistant=necrotic resistant_nonmagical=bludgeoning,piercing,slashing "+
			"hits=45 con=16 immune=poison condition_immune=exhaustion,poisoned] 6d8+18|1d8+2; 1d6+2",
		"Imp [ac=13 hit_dice=3 hit_die=4 initiative_bonus=3 resistant=cold,fire,acid hits=10 con=13 immune=fire,poison "+
			"condition_immune=poisoned] 3d4+3|",
		"Rat [ac=10 hit_dice=1 hit_die=4 hits=1d4-1 con=9] 1d4-1|1", "Orc [ac=13 hits=15] |")
	wantSaid(t, notes, `Left out: row 6, column D ("HP"): "varies"`, `"Initiative" was read as`)
}

func TestASizeThatIsNeededIsNotPassedOver(t *testing.T) {
	dicemob := played(t, "dicemob")
	wantRefusal(t, dicemob, as(monsters, "Name,Size\nKobold,S"), usererror.Invalid, "row 2, column B", "small")
	wantRefusal(t, dicemob, as(bestiary, "Name,Size\nKobold,S"), usererror.Invalid, "row 2, column B", "small")
	wantRefusal(t, dicemob, as(monsters, "Name,HP,Regeneration\nTroll,9,fast"), usererror.Invalid, "row 2, column C")
}

func TestReinforcementsAreNumberedOn(t *testing.T) {
	wantParty(t, played(t, "rm2", "add Orc hits=1 --monster --count 2", "add Warg hits=2 --monster"),
		as(monsters, "Name,HP\nOrc,3\nOrc,4\nWarg,5"),
		"Orc-1 (monster) hits=1/1", "Orc-2 (monster) hits=1/1", "Warg (monster) hits=2/2",
		"Orc-3 (monster) hits=3/3", "Orc-4 (monster) hits=4/4", "Warg-2 (monster) hits=5/5")
}

func TestNamesHeadedAsFoesDoNotJoinTheParty(t *testing.T) {
	for _, heading := range []string{"Monster", "Monsters", "Enemy", "Enemies", "Foes"} {
		wantSaid(t, wantParty(t, played(t, "rm2"), text(heading+",HP,Damage\nOrc,9,4"), "Orc (monster) hits=9/9"), "They are monsters")
	}
}

func TestDoubtfulColumnsAreExplained(t *testing.T) {
	rm2 := played(t, "rm2")
	wantSaid(t, wantParty(t, rm2, text("Name,HP,Damage,CR\nOrc,9,4,1"), "Orc hits=5/9"),
		`"Damage" was read as hits already lost`, `"CR" suggests foes`)
	wantSaid(t, wantParty(t, rm2, text("Name,HP,Co,Con\nAria,9,80,5"), "Aria hits=9/9"),
		`"Co" was not read`, `"Con" was not read`, "co_bonus or co_stat")
	wantSaid(t, wantParty(t, rm2, text("Name,HP,Constitution\nAria,9,80"), "Aria hits=9/9 co_stat=80"),
		`"Constitution" was read as the Constitution stat (co_stat). If it is not, head it co_bonus.`)
	notes := wantParty(t, rm2, text("Name,HP,Damage Taken,Realm\nAria,9,4,Essence"), "Aria hits=5/9")
	if notes != `Columns not used: "Realm".` {
		t.Errorf("notes: %s", notes)
	}
}

func TestUpdate(t *testing.T) {
	state := played(t, "rm2", "add Ann hits=25/30 pp=4/10 level=1")
	for content, want := range map[string][]string{
		"Players,Health,Level\nann,40,2\nBo,35,1": {"Ann hits=35/40 pp=4/10 level=2", "Bo hits=35/35 level=1"},
		"Name,HP\nAnn,12/40":                      {"Ann hits=35/40 pp=4/10 level=1"},
		"Name,HP,Hits taken\nAnn,40,0":            {"Ann hits=35/40 pp=4/10 level=1"},
		"Name,Current HP\nAnn,7":                  {"Ann hits=25/30 pp=4/10 level=1"},
		"Name,HP,PP\nAnn,,0":                      {"Ann hits=25/30 level=1"},
		"Name,HP,PP\nAnn,,":                       {"Ann hits=25/30 pp=4/10 level=1"},
	} {
		wantParty(t, state, as(update, content), want...)
	}
	wantRefusal(t, state, as(update, "Name,HP\nAnn,40\nAnn,50"), usererror.Conflict, "row 3", "row 2 too")
	wantRefusal(t, state, text("Name,HP\nAnn\u200d,40"), usererror.Conflict, "--update")
	for _, format := range formats {
		wantParty(t, state, as(update, string(must(spreadsheet.Export(state, format)))), sheetsOf(state)...)
	}
}

func TestWhatAMonsterDealsIsUpdatedAndExported(t *testing.T) {
	rm2 := played(t, "rm2")
	state, _, err := importInto(rm2, as(monsters, "Name,HP,Damage\nOgre,52,2d8+4 club"))
	check(err)
	state, _, err = importInto(state, as(spreadsheet.Mode{Monster: true, Update: true}, "Name,HP,Damage\nOgre,52,2d8+6 club"))
	check(err)
	for _, format := range formats {
		back, _, err := importInto(rm2, text(string(must(spreadsheet.Export(state, format)))))
		check(err)
		if back.Characters[0].Deals != "2d8+6 club" {
			t.Errorf("%s: it deals %q", format, back.Characters[0].Deals)
		}
	}
}
