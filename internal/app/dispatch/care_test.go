package dispatch_test

import (
	"strings"
	"testing"
)

// healers is an RMU table at which everyone can give first aid and make a recovery roll.
func healers(t *testing.T, lines ...string) rulesTable {
	t.Helper()
	const stats = " hits=60 pp=30 body_bonus=50 body_ranks=0 co_bonus=0 medicine=60"
	return tableAfter(t, "rmu@core", append([]string{"add Aria" + stats, "add Brann" + stats, "add Cael" + stats}, lines...)...)
}

func TestBreakingOffLetsGoOfOnlyOnesOwnHold(t *testing.T) {
	const first, second = "use Aria pressure --on Cael --rolled 70 --meanwhile", "use Brann pressure --on Cael --rolled 70 --meanwhile"
	healers(t, "bleed Cael 7", first, second).prints("damage Brann 1", "is bleeding 3 a round")
	healers(t, "bleed Cael 7", first, second).prints("damage Aria 1", "is bleeding 4 a round")
	healers(t, "bleed Cael 7", "use Aria,Brann pressure --on Cael --rolled 70 --meanwhile").prints("stop Brann", "is bleeding 3 a round")

	// One who failed holds nothing, and neither does one whose hold has been reopened.
	healers(t, "bleed Cael 7", first, "use Brann pressure --on Cael --rolled 10 --meanwhile").prints("stop Brann", "!bleeding")
	healers(t, "bleed Cael 4", first, "reopen Cael", second).prints("stop Aria", "!bleeding")
}

func TestASecondSpellGoesToTheInjuryThatHasLongestToGo(t *testing.T) {
	table := healers(t, "remedy knit cost=1 treats=bone days=2 days_as=hours",
		"injure Cael hip 30 --type bone --days 20", "injure Cael toe 10 --type bone --days 8")
	table.prints("use Aria knit --on Cael", "has the hip treated", "spends 1 power point (30 → 29)")
	table.prints("use Aria knit --on Cael", "has the toe treated")
}

func TestAFailureWithNoRollIsAPlainFailure(t *testing.T) {
	healers(t).prints("use Aria endurance --failed", "rolls endurance: a failure", "fatigue 10")
	tableAfter(t, "rmss", "add Aria hits=40 co_bonus=0 first_aid=20", "bleed Aria 2").prints("use Aria first-aid --failed", ": a failure")
}

func TestARefusalNamesEveryStatThatARollLacks(t *testing.T) {
	_, err := tableAfter(t, "rmu@core", "add Cael hits=50 body_bonus=40", "injure Cael hip 30").try("treat Cael hip")
	if err == nil || !strings.Contains(err.Error(), "set Cael body_ranks=N co_bonus=N") {
		t.Errorf("the refusal is %v", err)
	}
}

func TestAnInjuryIsToldFromTheBlowToWhatItLeaves(t *testing.T) {
	table := healers(t)
	table.prints("damage Cael 1 -45 organ head", "has an organ injury (head): -45")
	table.prints("treat Cael organ --rolled 77", "makes the recovery roll", "has the organ injury treated",
		"permanent injury for the organ injury")
	table.prints("use Cael permanent-injury --rolled 20", "rolls permanent injury", "all of it lasts")
	table.prints("undo", "must roll permanent injury")
	table.prints("use Cael permanent-injury --rolled 150", "some of it lasts", "will keep -11 of the organ injury")
	table.prints("status Cael", "organ -45 (head), 320 days left, and -11 will stay")
	table.prints("travel 1y", "is over the worst of the organ injury")
}

func TestFirstAidSaysNothingOfHitsThatNobodyExpects(t *testing.T) {
	table := healers(t, "damage Cael 5 b6")
	table.prints("use Aria pressure --on Cael --rolled 70 --meanwhile", "is still bleeding 2 a round")
	table.prints("use Brann stitches --on Cael --rolled 70", "6 min later", "!gets no")
}

func TestAKnockOutIsToldOnce(t *testing.T) {
	table := healers(t)
	table.prints("mark Cael unconscious --for 1h", "Cael falls unconscious for 1 h\n", "!is unconscious")
	table.prints("undo", "is conscious again", "!condition")
	table.do("redo")
	table.prints("wait 2h", "Cael wakes up (", "!condition")
	table.prints("damage Cael 5 unconscious", "falls unconscious", "!is unconscious")
	table.prints("unmark Cael unconscious", "Cael wakes up\n", "!no longer")
}

func TestACounterIsToldInOneLine(t *testing.T) {
	table := healers(t)
	table.prints("counter Aria wand 3", "Aria has the counter wand (3/3): it never comes back by itself\n", "!gains", "!by hand")
	table.do("spend Aria 2 --pool wand")
	table.prints("counter Aria wand 5", "Aria has the counter wand (3/5): it never comes back by itself\n", "!gains")
	table.prints("counter Aria wand 5 --back day", "Aria has the counter wand: it comes back each day")
	table.do(`counter Aria "lay on hands" 5`)
	table.prints(`spend Aria 1 --pool "lay on hands"`, "spends 1 lay on hands (5 → 4)")
}

func TestUndoTellsOfWoundsInTheirOwnWords(t *testing.T) {
	table := healers(t, "damage Cael 1 b7 s1 -10 bone", "use Aria pressure --on Cael --rolled 70 --meanwhile")
	table.prints("undo", "is bleeding 7 a round", "!condition")
	table.prints("undo", "is not bleeding", "is not stunned", "no longer has the bone injury", "!condition")
	table.prints("redo", "is bleeding 7 a round", "is stunned for 1 round", "has the bone injury again")
}

func TestTheDeadHaveNoPenaltyToTell(t *testing.T) {
	healers(t).prints("damage Cael 500", "dies", "!penalty")
}

func TestATrollRegeneratesInOneLine(t *testing.T) {
	table := tableAfter(t, "dicemob", "add Troll size=large regeneration=race --monster", "damage Troll 50")
	table.prints("wait 1h", "regains 50 hit points (-10 → 40): regenerates 2 a round")
}

func TestManyNewRulesAreOnlyNamed(t *testing.T) {
	house := "[condition.prone]\npenalty = 5\n[table.toll]\nrows = [[0, 1], [4, 2]]\n"
	for _, name := range strings.Fields("a b c d e f g h i j k") {
		house += "[condition.mood_" + name + "]\npenalty = 7\n"
	}
	table := tableUnder(t, house, "new rm2")
	table.prints("adopt house.toml", "This changes the condition “prone” from", "the penalty is 5",
		"This adds the conditions “mood a”, “mood b”,", "and “mood k”.\n", "It also adds 1 table.", "rules show", "!the penalty is 7")
}

func TestMagicWithinADayAvertsWhatARollMadePermanent(t *testing.T) {
	const cast = "use Aria knit --on Cael --rolled 50"
	maimed := func(lines ...string) rulesTable {
		return healers(t, append([]string{"remedy knit cost=1 treats=bone", "injure Cael hip 45 --type bone",
			"treat Cael hip --rolled 77", "use Cael permanent-injury --rolled 60"}, lines...)...)
	}
	maimed("wait 23h").prints(cast, "will keep nothing of the hip after all", "-45, fading over 60 days")
	maimed("wait 25h").prints(cast, "fading to -33")
	maimed().prints("treat Cael hip --care absolute --rolled 50", "fading to -33")
	maimed().prints("undo", "!the hip again", "!no longer has")

	// The GM's own word stands.
	maimed("treat Cael hip --days 9 --leaves 10").prints(cast, "fading to -10")
	maimed().prints("treat Cael hip --care spell --rolled 50 --leaves 5", "fading to -5")
}
