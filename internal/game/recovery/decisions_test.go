package recovery_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

const (
	allHits    = `--target "party hits=100%"`
	paladin    = "|add Pal paladin=4 hits=8/36 con_mod=2|add Wiz wizard=5 hits=3/27"
	onWatch    = healerAndPatient + "|rota Brann,Lexxa"
	brokenLeg  = "|injure Brann leg 20 --type bone|remedy set treats=bone days=1 cost=2|give Lexxa set"
	fitPair    = healerAndPatient + "|heal Brann 300"
	treatedLeg = "new rmu@core|add Aria hits=42 pp=30 body_bonus=42|add Bo hits=50 body_bonus=40 body_ranks=5 co_bonus=2|" +
		"injure Bo leg 45 --type bone|treat Bo leg --rolled 44"
)

// treatment is the manual's house rule, with its action open to recover.
func treatment(t *testing.T) string {
	text, err := os.ReadFile("../../../examples/house-rules/18-treatment.toml")
	gametest.Must(t, err)
	return string(text) + "recover = true\n"
}

func wantSaid(t *testing.T, state *engine.State, line string, want ...string) {
	t.Helper()
	outcome, err := monitored(t, state, line, nil)
	gametest.Must(t, err)
	if said := sentence.Notes(outcome.Notes); !slices.Equal(said, want) {
		t.Errorf("%s says:\n%s\nwant:\n%s", line, strings.Join(said, "\n"), strings.Join(want, "\n"))
	}
}

func TestWholePlans(t *testing.T) {
	const hitDiceFirst = "Pal uses hit die (d10) 4 times, and uses lay on hands for 7 on Wiz; Wiz uses hit die (d6) 5 times."
	const keptEmpty = "Lexxa is still short of power points (0 of 10): recovery needs 8 h unbroken, and the routine gives only 4 h."
	for _, c := range []struct {
		name, party, flags string
		want               []string
	}{
		{"hit dice come before lay on hands", "new 5e@2014" + paladin, allHits, []string{
			"Day 1, 09:00: " + hitDiceFirst, "The target is reached after 1 h: day 1, 09:00, with average rolls.",
			"Real dice are unlikely to change that.", "Resting alone takes 20 h.",
		}},
		{"and so they do when time is short", "new 5e@2014 rests=gritty" + paladin, "--within 8h", []string{
			"Day 1, 16:00: " + hitDiceFirst, "Time is up after 8 h: day 1, 16:00, with average rolls.",
			"Pal is still short of hit dice (0 of 4) and lay on hands (13 of 20).", "Wiz is still short of hit dice (0 of 5).",
		}},
		{"short rests are taken while they pay", "new 5e@2024|add Ida fighter=5 hits=3/90", allHits + " --range=off", []string{
			"At once: Ida uses second wind 3 times.",
			"Day 1, 09:00: Ida uses second wind, uses hit die (d10) 5 times, and takes another short rest.",
			"Day 1, 10:00: Ida uses second wind, and takes another short rest.", "Day 1, 11:00: Ida uses second wind.",
			"The target is reached after 3 h: day 1, 11:00, with average rolls.",
			"Resting alone takes 20 h.",
		}},
		{"a sentry keeps the points without which she would never be fit", onWatch, "", []string{
			"Everyone is fit after 12 d 2 h: day 13, 10:00.",
			"Lexxa spends no power points, because the standing watch would keep them from coming back. " +
				"Change the watch, or set a target for hits alone.",
		}},
		{"a sentry casts for a target", onWatch, allHits, []string{
			"At once: Lexxa casts knit 10 times on Brann.", "The target is reached after 7 d 22 h: day 9, 06:00.",
			"Resting alone takes 12 d 2 h.",
		}},
		{"a sentry casts when time is short", onWatch, "--within 8h", []string{
			"At once: Lexxa casts knit 10 times on Brann.", "Time is up after 8 h: day 1, 16:00.",
			keptEmpty, "Brann is still short of hits (118 of 300).",
		}},
		{"a sentry treats what rest never cures", onWatch + brokenLeg, "", []string{
			"At once: Lexxa casts set on Brann's leg, and casts knit 8 times on Brann.",
			"All that can be cured is cured after 8 d 18 h: day 10, 02:00.", keptEmpty,
		}},
		{"a spell that is too dear is not called unknown", fitPair + brokenLeg + "|remedy set treats=bone days=1 cost=12", "", []string{
			"Nothing more can be cured by rest or healing.",
			"Brann's leg (-20) waits for treatment: Lexxa knows set, but has only 10 of the 12 power points that it costs.",
		}},
		{"nor is a herb", fitPair + "|injure Brann leg 20|remedy root treats=any days=1|give Lexxa root 1", "", []string{
			"Nothing more can be cured by rest or healing.",
			"Brann's leg (-20) waits for treatment: Lexxa has root, which is used only with --doses.",
		}},
		{
			"the one treatment is the better, though it must wait for the dawn",
			fitPair + brokenLeg + "|remedy bind treats=bone days=30 cost=1|give Lexxa bind|spend Lexxa 9", "", []string{
				"Day 2, 06:00: Lexxa casts set on Brann's leg.", "Everyone is fit after 46 h: day 3, 06:00.",
			},
		},
		{"a treated injury keeps its days and its roll", treatedLeg + "|remedy set treats=bone cost=2|give Aria set", "", []string{
			"Everyone is fit after 80 d: day 81, 08:00.", "No healing would shorten that, so the party only rests.",
			"Bo must roll permanent injury for the leg.",
		}},
		{
			"even from a spell that also heals", treatedLeg + "|damage Bo 9|remedy set heal=9 treats=bone cost=2|give Aria set",
			"--within 1m", []string{
				"Time is up after 1 min: day 1, 08:01.", "Bo is still short of hits (41 of 50).", "Bo's leg (-45) is still healing.",
				"Bo must roll permanent injury for the leg.",
			},
		},
		{"only resting uses no spell", healerAndPatient + brokenLeg, "--rest-only", []string{
			"Rest has done all that it can after 12 d 2 h: day 13, 10:00.", "Brann's leg (-20) waits for treatment.",
		}},
		{"and no hit dice", "new 5e@2014" + paladin, "--rest-only " + allHits, []string{"The target is reached after 20 h: day 2, 04:00."}},
		{"a daily counter is waited for", "new rm2|add Ann hits=9|counter Ann Luck 3 --back day|spend Ann 2 --pool Luck", "", []string{
			"Everyone is fit after 4 h: day 1, 12:00.",
		}},
		{"one that never comes back is not", "new rm2|add Ann hits=9|counter Ann wand 3|spend Ann 2 --pool wand", "", []string{
			"Everyone is fit already.",
		}},
		{
			"bleeding is stopped first", healerAndPatient + "|damage Brann 1 --bleed 3|remedy clot stanch=5 cost=1|give Lexxa clot",
			"--anyway", []string{
				"At once: Lexxa casts clot on Brann, and casts knit 9 times on Brann.", "Day 2, 06:00: Lexxa casts knit 10 times on Brann.",
				"Day 3, 06:00: Lexxa casts knit 4 times on Brann.", "Everyone is fit after 2 d 22 h: day 4, 06:00.",
			},
		},
		{
			"also the healer's own", fitPair + "|damage Lexxa 1 --bleed 3|remedy clot stanch=5 cost=1|give Lexxa clot", "--anyway",
			[]string{"At once: Lexxa casts clot on themselves.", "Everyone is fit after 22 h: day 2, 06:00."},
		},
		{
			"a healer who is stunned casts once it is over",
			"new 5e@2024|add Cleric hits=20 slot1=2|add Ida hits=20/30|remedy cure heal=10 cost=1 from=slot1|give Cleric cure|" +
				"mark Cleric stunned --for 2m", allHits, []string{
				"Day 1, 08:02: Cleric casts cure on Ida.", "The target is reached after 2 min: day 1, 08:02.", "Resting alone takes 20 h.",
			},
		},
		{"nobody is left to die for no gain", "new rm2|add Ann hits=20 co_stat=50|damage Ann 90 --bleed 3", "--anyway", []string{
			"Nobody here can do anything to help.", "Ann is still dying and bleeding 3 a round.", "Ann is still short of hits (-70 of 20).",
		}},
		{
			"the dying are helped whatever the target",
			"new 5e@2024|add Pal paladin=1 hits=10|add Ida hits=30|damage Ida 30", "--anyway --target Pal", []string{
				"At once: Pal uses lay on hands for 1 on Ida.", "The target is reached after 20 h: day 2, 04:00.",
			},
		},
		{"the dead and the absent are named", fitPair + "|add Cy hits=9|kill Cy|damage Lexxa 2|spend Lexxa 10|away Brann", "", []string{
			"The survivors are fit after 22 h: day 2, 06:00.", "No healing would shorten that, so the party only rests.",
			"Cy is dead.", "Brann is away, and takes no part.",
		}},
		{"a lost limb is named", "new dicemob|add Mira size=medium|maim Mira arm", "", []string{
			"Nothing more can be cured by rest or healing.", "Mira is still without the arm, which will not regrow.",
		}},
		{"or waited for, if it regrows", "new dicemob|add Troll size=large regeneration=race|maim Troll arm", "", []string{
			"Everyone is fit after 1 h: day 1, 09:00.",
		}},
		{"times are to the minute", "new rmu@core|add Bo hits=50 body_bonus=40|round 3|mark Bo fatigue 30", "--within 610s", []string{
			"Time is up after 11 min: day 1, 08:10.", "Bo still has fatigue 20.",
		}},
	} {
		t.Run(c.name, func(t *testing.T) { wantSaid(t, start(t, "", c.party), "recover --dry-run "+c.flags, c.want...) })
	}
}

// One casting of 1d10 leaves 0 to 9 of Brann's ten hits, and each of those takes an hour.
func TestTheRangeIsInRoundFigures(t *testing.T) {
	const party = "new rm2|add Lexxa hits=20 pp=1 co_stat=60|add Brann hits=290/300 co_stat=90|remedy knit heal=1d10 cost=1|give Lexxa knit"
	for heal, want := range map[string]string{
		"1d10":   `^With real dice, expect about [3-6] h\. Nine times in ten it takes (no more than|between 1 h and) [89] h\.$`,
		"1d10+7": `^With real dice, expect no wait\. Nine times in ten it takes no more than [12] h\.$`,
		"1d10+9": `^Real dice are unlikely to change that\.$`,
	} {
		outcome, err := monitored(t, start(t, "", strings.Replace(party, "1d10", heal, 1)), "recover --dry-run "+allHits, nil)
		gametest.Must(t, err)
		if said := sentence.Notes(outcome.Notes); !slices.ContainsFunc(said, regexp.MustCompile(want).MatchString) {
			t.Errorf("with %s it says %q", heal, said)
		}
	}
}

func TestAnActionIsUsedAgainWhenItsMarkEnds(t *testing.T) {
	const bandage = "format = 1\nextends = 'rm2'\n[condition.bound]\n[action.bind]\ntarget = 'other'\nrecover = true\ntakes = '10m'\n" +
		"when = 'not target.bound'\ndo = [{ mark = 'bound', for = '1h' }, { heal = 10 }]\n"
	state := start(t, bandage, "new house.toml|add Lexxa hits=20 co_stat=60|add Brann hits=10/200 co_stat=90")
	wantSaid(t, state, "recover --dry-run --within 3h35m",
		"At once, and every 1 h 10 min until day 1, 10:20: Lexxa uses bind on Brann.",
		"Time is up after 3 h 35 min: day 1, 11:35.", "Brann is still short of hits (43 of 200).")
	// Twelve fit in before the night, which gives 142 hits by dawn with the rest. Five more give the other 48.
	after := play(t, state, "recover")
	if want := 22*gametime.Hour + 4*70*gametime.Minute + 10*gametime.Minute; after.Clock.Elapsed > want {
		t.Errorf("it takes %s, want no more than %s", after.Clock.Elapsed, want)
	}
	if byHand := play(t, state, planOf(t, state, "recover")...); stored(t, byHand) != stored(t, after) {
		t.Errorf("by hand it gives\n%s\nand at once\n%s", stored(t, byHand), stored(t, after))
	}
}

// With no skill, the check passes 41 times in a hundred, and its average roll fails.
func TestACheckThatOftenFailsIsStillWorthMaking(t *testing.T) {
	state := start(t, treatment(t), "new house.toml|add Lexxa hits=20 co_stat=60|add Brann hits=10/100 co_stat=90")
	if planned := play(t, state, "recover --dry-run --range=off").Clock.Elapsed; planned < 20*gametime.Hour || planned > 45*gametime.Hour {
		t.Errorf("the plan takes %s: want about 30 h, from 3 hits for each try and 1 for each hour", planned)
	}
}

func TestATargetThatCannotBeMeantIsRefusedInPlainWords(t *testing.T) {
	for _, c := range []struct{ lines, target, want string }{
		{"away Brann", "Brann hits=100%", "Brann is away from the party"},
		{"away Brann,Lexxa", "party", "everyone is away"},
		{"away Brann,Lexxa", "", "everyone is away"},
		{"kill Brann", "Brann hits=5", "the dead do not recover: revive Brann first"},
		{"kill Brann", "Brann", "the dead do not recover: revive Brann first"},
		{"kill party", "", "the dead do not recover"},
	} {
		line := "recover"
		if c.target != "" {
			line += ` --target "` + c.target + `"`
		}
		if _, err := gametest.Try(start(t, "", healerAndPatient+"|"+c.lines), line); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("after %s, %s gives %v: want %q", c.lines, line, err, c.want)
		}
	}
}
