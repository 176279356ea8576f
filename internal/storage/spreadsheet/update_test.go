package spreadsheet_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

var current = spreadsheet.Mode{Update: true, Current: true}

func TestAnOlderExportHealsNobodyAndBringsNoMonsterBack(t *testing.T) {
	before := []string{"add Ann hits=28/30 temp=5 ki=3", "add Orc hits=9 --monster", "add Spy hits=4 --hidden", "add Rat hits=2 --monster"}
	now := played(t, "5e", append(before, "damage Ann 15", "set Ann ki.current=1", "damage Rat 1", "remove Orc,Spy")...)
	for _, format := range formats {
		older := string(must(spreadsheet.Export(played(t, "5e", before...), format)))
		wantSaid(t, wantParty(t, now, as(update, older), sheetsOf(now)...), "other current values for Ann, Rat.", "left out: Orc, Spy.")
		wantParty(t, now, as(current, older), "Ann hits=28/30 temp=5/5 hit_dice=1/1* ki=3/3", "Rat (monster) hits=2/2 temp=0/0*")
		if notes := wantParty(t, now, as(update, string(must(spreadsheet.Export(now, format)))), sheetsOf(now)...); notes != "" {
			t.Errorf("an export that is up to date: %s", notes)
		}
	}
}

func TestCurrentValuesAreTakenWhenAskedFor(t *testing.T) {
	state := played(t, "rm2", "add Ann hits=25/30")
	for content, want := range map[string]string{
		"Name,HP\nAnn,12/40": "Ann hits=12/40", "Name,HP,Hits taken\nAnn,40,0": "Ann hits=40/40",
		"Name,Current HP\nAnn,7": "Ann hits=7/30", "Name,HP\nAnn,40": "Ann hits=35/40",
	} {
		wantParty(t, state, as(current, content), want)
	}
	// A newcomer, or a pool that is new, has no wounds to keep.
	wantParty(t, state, as(update, "Name,HP,PP\nAnn,30/30,2/8\nBo,5/9,"), "Ann hits=25/30 pp=2/8", "Bo hits=5/9")
}

func TestAnUpdateAddsMonstersOnlyWhenAsked(t *testing.T) {
	state, foes := played(t, "rm2", "add Orc hits=5/9 --monster"), "Monster,HP\nOrc,10\nWarg,20"
	wantSaid(t, wantParty(t, state, as(update, foes), "Orc (monster) hits=6/10"), "left out: Warg.")
	wantSaid(t, wantParty(t, state, as(update, "Monster,HP\nWarg,20"), "Orc (monster) hits=5/9"), "left out: Warg.")
	wantParty(t, state, as(spreadsheet.Mode{Update: true, Monster: true}, foes), "Orc (monster) hits=6/10", "Warg (monster) hits=20/20")
}

func TestAnUpdateHidesButDoesNotReveal(t *testing.T) {
	state := played(t, "rm2", "add Ann hits=9", "add Orc hits=9 --monster", "add Spy hits=9 --hidden")
	const sheet = "Name,HP,Hidden\nAnn,9,no\nOrc,9,yes\nSpy,9,no"
	wantSaid(t, wantParty(t, state, as(update, sheet), "Ann hits=9/9", "Orc (hidden) hits=9/9", "Spy (hidden) hits=9/9"),
		`Cells not used: "Hidden" for Spy ("no").`)
	wantParty(t, state, as(current, sheet), "Ann hits=9/9", "Orc (hidden) hits=9/9", "Spy (monster) hits=9/9")
	for _, heading := range []string{"Hidden", "Monster"} {
		wantRefusal(t, state, as(update, "Name,HP,"+heading+"\nAnn,50,yes"), usererror.Conflict, "row 2, column C", "in the party")
	}
	wantSaid(t, wantParty(t, state, as(update, "Name,HP,Monster\nOrc,9,no"), sheetsOf(state)...), `"Monster" for Orc ("no")`)
}

func TestAShortListChangesOnlyWhatItHasColumnsFor(t *testing.T) {
	fifth := played(t, "5e@2014")
	const heals = "regeneration=10 stopped_by=acid,fire"
	for content, want := range map[string]string{
		"Name,AC,HP\nTroll,15,90":           "Troll [ac=15 hits=90 initiative_bonus=1 con=20 hit_dice=8 hit_die=10 " + heals + "] 8d10+40|",
		"Name,Initiative\ntroll,3":          "troll [initiative_bonus=3 hits=84 ac=15 con=20 hit_dice=8 hit_die=10 " + heals + "] 8d10+40|",
		"Name,Hit Dice\nTroll,9d10":         "Troll [hit_dice=9 hit_die=10 hits=84 ac=15 initiative_bonus=1 con=20 " + heals + "] 9d10|",
		"Name,HP,Regeneration,HD\nTroll,90": "Troll [hits=90 ac=15 initiative_bonus=1 con=20 hit_dice=8 hit_die=10 stopped_by=acid,fire] |",
	} {
		wantSaid(t, wantFoes(t, fifth, content, want), "This changes the figures that it had for Troll.")
	}
	own, _, err := importInto(played(t, "rm2"), as(bestiary, "Name,HP,PP,Level,Damage,Hidden\nWight,30 (4d10+8),5,6,claw,yes"))
	check(err)
	wantFoes(t, own, "Name,HP\nWight,33", "Wight [hits=33 level=6 pp=5] 4d10+8|claw")
	for content, hidden := range map[string]bool{"Name,HP\nWight,33": true, "Name,HP,Hidden\nWight,33,no": false} {
		after, _, err := importInto(own, as(bestiary, content))
		if check(err); after.Bestiary.Foes[0].Hidden != hidden {
			t.Errorf("%q: hidden is %t", content, !hidden)
		}
	}
}

func TestHeadingsForHitDice(t *testing.T) {
	fifth := played(t, "5e")
	for _, heading := range []string{"Hit Dice", "HitDice", "HD", "HP Dice", "HP (roll)", "hit_points_roll", "Hit Points Formula"} {
		wantFoes(t, fifth, "Name,HP,"+heading+"\nBog Lurker,45,6d8+18", "Bog Lurker [hit_dice=6 hit_die=8 hits=45] 6d8+18|")
	}
	wantSaid(t, wantFoes(t, fifth, "Name,HP,TW\nBog Lurker,45,6d8+18", "Bog Lurker [hits=45] |"), `"TW" holds dice`, "head it Hit Dice")
	wantSaid(t, wantFoes(t, fifth, "Name,HP,HD,HP Roll\nBog Lurker,45,6d8,6d8+18", "Bog Lurker [hit_dice=6 hit_die=8 hits=45] 6d8+18|"),
		`those under "HP Roll" were used`)
}

func TestWhatAModeCannotUseIsMentioned(t *testing.T) {
	rm2 := played(t, "rm2")
	wantSaid(t, wantFoes(t, rm2, "Name,HP,Monster\nOrc,4/9,no", "Orc [hits=9] |"), "current values were not used", `"Monster" for Orc`)
	wantSaid(t, wantParty(t, rm2, as(monsters, "Name,HP,HD\nOrc,9,2d8"), "Orc (monster) hits=9/9"), `"HD" was rolled only for those`)
}

func TestAnUnquotedCommaShiftsNothing(t *testing.T) {
	fifth := played(t, "5e")
	for _, content := range []string{
		"Name,HP,Resistances,Immunities,\nBog Lurker,45,Necrotic,Bludgeoning, piercing, and slashing from nonmagical weapons,Poison,",
		"Name,HP,Resistances,Immunities,,,\nBog Lurker,45,cold, fire,poison,,",
		"Name,HP,Resistances,Immunities,Notes\nBog Lurker,45,cold, fire,poison,smells",
		"Name;HP;Resistances;Immunities;\nBog Lurker;45;cold; fire;poison;",
		"Name,HP,Notes\nBog Lurker,1,200,smells",
		"Name,HP,\nBog Lurker,1,200",
	} {
		for _, mode := range []spreadsheet.Mode{{}, bestiary} {
			wantRefusal(t, fifth, as(mode, content), usererror.Invalid, "row 2 has more cells than there are headings")
		}
	}
	wantParty(t, fifth, text("Name,HP,Resistances,,\nAnn,9,\"cold, fire\",,"), "Ann hits=9/9 temp=0/0* hit_dice=1/1* resistant=cold,fire")
}

func TestTooManyRowsAboveTheHeadings(t *testing.T) {
	rm2 := played(t, "rm2")
	wantParty(t, rm2, text(strings.Repeat("A title\n", 50)+"Name,HP\nAnn,9"), "Ann hits=9/9")
	wantRefusal(t, rm2, text(strings.Repeat("A title\n", 51)+"Name,HP\nAnn,9"), usererror.Invalid, "the limit is 50 filled rows above")
}
