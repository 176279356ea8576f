package spreadsheet_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

func TestScoresAndModifiers(t *testing.T) {
	state := played(t, "5e@2014")
	wantParty(t, state, text("Name,HP,CON,Dexterity\nAl,9,14,16 (+3)\nBo,9,3,8\n"),
		"Al hits=9/9 temp=0/0* hit_dice=1/1* con=14 dex=16", "Bo hits=9/9 temp=0/0* hit_dice=1/1* con=3 dex=8")
	wantParty(t, state, text("Name,HP,CON,DEX\nAl,9,2,(+3)\nBo,9,-1,(2)\n"),
		"Al hits=9/9 temp=0/0* hit_dice=1/1* con_mod=2 dex_mod=3", "Bo hits=9/9 temp=0/0* hit_dice=1/1* con_mod=-1 dex_mod=-2")
	wantRefusal(t, state, text("Name,HP,CON\nAl,9,2\nBo,9,3\n"), usererror.Invalid, "scores or modifiers", "con_mod")
	wantRefusal(t, state, text("Name,HP,CON\nAl,9,+2\nBo,9,14\n"), usererror.Invalid, "row 2", "write the score")
}

func TestHitDiceAndLevelsAsPlayersWriteThem(t *testing.T) {
	state := played(t, "5e@2014")
	wantParty(t, state, text("Name,HP,Level,Hit Dice\nAl,9,5,5d10\nBo,9,3/2,d6\nCy,9,3 / 2,3d10 + 2d6\nDi,9,4,2/4\n"),
		"Al hits=9/9 temp=0/0* hit_dice=5/5 hit_die=10 level=5", "Bo hits=9/9 temp=0/0* hit_dice=5/5* hit_die=6 level=5",
		"Cy hits=9/9 temp=0/0* hit_dice=5/5 hit_d10=3/3 hit_d6=2/2 hit_die=10 level=5", "Di hits=9/9 temp=0/0* hit_dice=2/4 level=4")
	wantParty(t, state, text("Name,HP,Hit Dice,Hit Die\nAl,9,3d10,\nBo,9,2,d6\n"),
		"Al hits=9/9 temp=0/0* hit_dice=3/3 hit_die=10", "Bo hits=9/9 temp=0/0* hit_dice=2/2 hit_die=6")
	wantParty(t, state, text("Name,HP,Hit Die,Slots 1\nAl,9,d10,0\n"), "Al hits=9/9 temp=0/0* hit_dice=1/1* hit_die=10")
}

func TestAColumnOfClasses(t *testing.T) {
	state := played(t, "5e@2014")
	const rogue, both = "hit_dice=4/4* rogue=4", "hit_dice=3/3* hit_d10=1/1* hit_d8=2/2* second_wind=1/1* fighter=1 rogue=2"
	for _, c := range []struct{ cells, want, leftOut string }{
		{"Rogue,4", rogue, ""},
		{"rogue 4,", rogue, ""},
		{"Rogue (Thief/Scout),4", rogue, ""},
		{"4th-level Thief Rogue,4", rogue, ""},
		{"Fighter 1 / Rogue 2,3", both, ""},
		{"Fighter/Rogue,1/2", both, ""},
		{"Fighter/Rogue,3", "hit_dice=3/3* level=3", "Fighter/Rogue"},
		{"Rogue 2 / Tinker 1,3", "hit_dice=3/3* level=3", "Tinker"},
		{"Rogue 2 / Rogue 1,3", "hit_dice=3/3* level=3", "Rogue 2"},
		{"Rogue 40,3", "hit_dice=3/3* level=3", "Rogue 40"},
		{"Rogue,", "hit_dice=1/1*", `"Class" for Al`},
	} {
		wantSaid(t, wantParty(t, state, text("Name,HP,Class,Level\nAl,9,"+c.cells+"\n"), "Al hits=9/9 temp=0/0* "+c.want), c.leftOut)
	}
	wantParty(t, state, text("Name,HP,Class & Level,Class\nAl,9,Rogue 4,Bard\n"), "Al hits=9/9 temp=0/0* "+rogue)
	notes := wantParty(t, state, text("Monster,HP,Class\nAl,9,Wizard 4\n"), "Al (monster) hits=9/9 temp=0/0*")
	wantSaid(t, notes, `Columns not used: "Class"`)
}

func TestCellsThatOnlyAffectInitiativeAreLeftOut(t *testing.T) {
	notes := wantParty(t, played(t, "5e@2014"), text("Monster,HP,Initiative,Init Bonus\nAl,9,17,-1.09\nBo,9,4,2\n"),
		"Al (monster) hits=9/9 temp=0/0*", "Bo (monster) hits=9/9 temp=0/0* initiative_bonus=2")
	wantSaid(t, notes, `Columns not used: "Initiative"`, `"Init Bonus" for Al ("-1.09")`)
}

func TestDefencesAsStatBlocksWriteThem(t *testing.T) {
	const weapons = "bludgeoning,piercing,slashing"
	state := played(t, "5e@2014")
	for _, c := range []struct{ cell, want, leftOut string }{
		{"b/p/s", "resistant=" + weapons, ""},
		{"Poison (dwarf), fire (ring)", "resistant=poison,fire", ""},
		{"poison, B/P/S (rage)", "resistant=poison", "slashing rage"},
		{"cold, fire (while in the sun)", "resistant=cold", "fire while in the sun"},
		{"cold, lightning, bludgeoning, piercing, and slashing from nonmagical weapons", "resistant=cold,lightning resistant_nonmagical=" +
			weapons, ""},
		{"Acid; Piercing and Slashing from Nonmagical Attacks that aren’t Adamantine",
			"resistant=acid resistant_nonadamantine=piercing,slashing", ""},
		{"bludgeoning, piercing, slashing from non-magical attacks not made with silvered weapons",
			"resistant=none resistant_nonsilvered=" + weapons, ""},
		{"cold, nonmagical b/p/s", "resistant=cold resistant_nonmagical=" + weapons, ""},
		{"b/p/s (nonmagical)", "resistant=none resistant_nonmagical=" + weapons, ""},
		{"cold, slashing from nonmagical attacks while in dim light", "resistant=cold", "dim light"},
		{"fire, piercing from magic weapons", "resistant=fire", "piercing from magic weapons"},
	} {
		notes := wantParty(t, state, text("Monster,HP,Resistances\nAl,9,\""+c.cell+"\"\n"), "Al (monster) hits=9/9 temp=0/0* "+c.want)
		wantSaid(t, notes, c.leftOut)
	}
}

func TestWordsUnderAMonstersCountersAreLeftOut(t *testing.T) {
	notes := wantParty(t, played(t, "5e@2014"),
		text("Beast,HP,Legendary Actions,Condition Immunities,CON\nAl,9,Detect; Tail,prone (?),14\nBo,9,3,prone,+2\n"),
		"Al (monster) hits=9/9 temp=0/0* con=14", "Bo (monster) hits=9/9 temp=0/0* legendary_actions=3/3 con_mod=2 condition_immune=prone")
	wantSaid(t, notes, `"Legendary Actions" for Al`, `"Condition Immunities" for Al`)
}
