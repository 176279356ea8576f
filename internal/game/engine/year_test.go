package engine_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

// partyOfSix has a tenth of its pools left, or all of them.
func partyOfSix(t failer, ruleset string, left int) *engine.State {
	lines := []string{"new " + ruleset}
	for i := range 6 {
		hits, magic := 60+20*i, 50+50*i
		stats := fmt.Sprintf("pp=%d/%d co_bonus=%d realm_bonus=%d pp_ranks=%d body_ranks=%d", magic*left/10, magic, 2*i, 3*i, 2+i, 1+i)
		if ruleset == "dicemob" {
			stats = fmt.Sprintf("mana=%d/%d regeneration=%s", magic*left/10, magic, []string{"none", "race"}[i%2])
		}
		if strings.HasPrefix(ruleset, "5e") {
			stats = fmt.Sprintf("level=10 hit_dice=%d/10 slot1=%d/4 ki=%d/10 trance=%s", left, 4*left/10, left, []string{"off", "on"}[i%2])
		}
		lines = append(lines, fmt.Sprintf("add Hero-%d hits=%d/%d %s", i, hits*left/10, hits, stats))
	}
	return start(t, "", lines...)
}

// BenchmarkYear passes a game year for a party of six at a tenth of their pools.
// It reports the lines of explanation, for that year and for one that changes nothing.
func BenchmarkYear(b *testing.B) {
	for _, ruleset := range builtin.Names {
		for _, command := range []string{"wait 365d", "rest 365d --no-sleep", "sleep 365d"} {
			b.Run(ruleset+"/"+command, func(b *testing.B) {
				hurt := partyOfSix(b, ruleset, 1)
				var outcome engine.Outcome
				for b.Loop() {
					_, outcome = must(b, hurt, command)
				}
				b.ReportMetric(float64(explanations(outcome)), "lines")
				_, idle := must(b, partyOfSix(b, ruleset, 10), command)
				b.ReportMetric(float64(explanations(idle)), "idle-lines")
			})
		}
	}
}

// BenchmarkFifthEditionSleep is the engine alone, with the line read beforehand, as six hurt characters sleep for a year.
func BenchmarkFifthEditionSleep(b *testing.B) {
	for _, ruleset := range []string{"5e@2014", "5e@2024"} {
		b.Run(ruleset, func(b *testing.B) {
			hurt := partyOfSix(b, ruleset, 1)
			sleep := engine.Pass{Time: 365 * gametime.Day, Who: engine.IDs(hurt.Characters), Activity: "sleep"}
			for b.Loop() {
				if _, _, err := engine.Apply(hurt, sleep, seed); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func explanations(outcome engine.Outcome) (lines int) {
	for _, change := range outcome.Changes {
		lines += len(change.Unpaid) + len(change.Events)
		for _, pool := range change.Pools {
			lines += len(pool.Causes)
		}
	}
	return lines
}

func TestAYearIsToldBriefly(t *testing.T) {
	for _, ruleset := range builtin.Names {
		healed, outcome := must(t, partyOfSix(t, ruleset, 1), "wait 365d")
		if lines := explanations(outcome); lines == 0 || lines > 6*8 {
			t.Errorf("%s: a year of healing took %d lines", ruleset, lines)
		}
		if _, outcome := must(t, healed, "wait 365d"); len(outcome.Changes) > 0 {
			t.Errorf("%s: a year with nothing to heal told of %+v", ruleset, outcome.Changes)
		}
	}
}

func TestAYearTellsOfItsLastRest(t *testing.T) {
	after, outcome := must(t, partyOfSix(t, "5e@2014", 1), "travel 365d")
	events := outcome.Changes[0].Events
	if last := events[len(events)-1]; sentence.Say(last.Fact) != "finishes the last of several long rests" ||
		after.Clock.Elapsed-last.At != 2*gametime.Hour {
		t.Errorf("the year should end 2 h after a long rest: %+v", events)
	}
}

func TestIdleRestsAreSkippedWhateverTheirCycle(t *testing.T) {
	for _, ruleset := range []string{"5e@2014", "5e@2024", "5e@2014 rests=gritty", "5e@2024 rests=gritty", "5e@2024 rests=epic"} {
		for _, verb := range []string{"sleep", "meditate", "rest"} {
			party := partyOfSix(t, ruleset, 1)
			atOnce, outcome := must(t, party, verb+" 45d")
			byDays, lastRests := party, map[engine.ID]gametime.Duration{}
			for range 45 {
				var day engine.Outcome
				byDays, day = must(t, byDays, verb+" 1d")
				maps.Copy(lastRests, lastLongRests(day))
			}
			sameCharacters(t, ruleset+", "+verb, byDays.Characters, atOnce.Characters)
			if got := lastLongRests(outcome); !maps.Equal(got, lastRests) {
				t.Errorf("%s, %s: the last long rests ended at %v, not %v", ruleset, verb, got, lastRests)
			}
			if _, _, err := tryBriefly(party, verb+" 36000d"); err != nil {
				t.Errorf("%s, %s: %v", ruleset, verb, err)
			}
		}
	}
}

func TestACycleOfRestsIsSkippedOnlyWhereItRepeats(t *testing.T) {
	rest := func(id, length, step string) string {
		return fmt.Sprintf("[rest.%s]\nduring = ['sleep']\nlength = '%s'\nrepeats = true\ndo = [{ %s }]\n", id, length, step)
	}
	const countsDays = "[condition.days]\ncombine = 'add'\n[trigger.days]\non = 'runs-out'\ncondition = 'fresh'\ndo = [{ mark = 'days' }]"
	for _, c := range []struct {
		rules   string
		repeats bool
	}{
		{rest("nap", "5h", "heal = 1"), true},
		{rest("nap", "5h", "mark = 'fresh'") + rest("doze", "11h", "unmark = 'fresh'"), true},
		{rest("nap", "12h", "mark = 'fresh', for = '1h'"), true},
		{rest("doze", "1h", "mark = 'fresh', until = 'new day'") + rest("nap", "3h", "unmark = 'fresh'") + countsDays, false},
	} {
		rules := "format = 1\nextends = 'dicemob'\n[condition.fresh]\n" + c.rules
		party := start(t, rules, "new "+randomgame.House+" --start 12:30", "add Ann hits=40", "sleep 3h")
		atOnce, _ := must(t, party, "sleep 47d")
		byDays := party
		for range 47 {
			byDays, _ = must(t, byDays, "sleep 1d")
		}
		sameCharacters(t, c.rules, byDays.Characters, atOnce.Characters)
		if _, _, err := tryBriefly(party, "sleep 36000d"); (err == nil) != c.repeats {
			t.Errorf("%s: a century gave %v", c.rules, err)
		}
	}
}

func lastLongRests(outcome engine.Outcome) map[engine.ID]gametime.Duration {
	ends := map[engine.ID]gametime.Duration{}
	for _, change := range outcome.Changes {
		for _, event := range change.Events {
			if event.Name == "long rest" {
				ends[change.ID] = event.At
			}
		}
	}
	return ends
}

const rotaOfSix = "rota Hero-0,Hero-1+Hero-2,Hero-3,Hero-4"

// BenchmarkJourney travels for a game year, with a standing watch, from a tenth of the party's pools.
func BenchmarkJourney(b *testing.B) {
	for _, ruleset := range builtin.Names {
		b.Run(ruleset, func(b *testing.B) {
			party, _ := must(b, partyOfSix(b, ruleset, 1), rotaOfSix)
			var outcome engine.Outcome
			for b.Loop() {
				_, outcome = must(b, party, "travel 365d")
			}
			b.ReportMetric(float64(explanations(outcome)), "lines")
		})
	}
}

func TestAYearsJourneyIsToldBriefly(t *testing.T) {
	for _, ruleset := range builtin.Names {
		party, _ := must(t, partyOfSix(t, ruleset, 1), rotaOfSix)
		_, outcome := must(t, party, "travel 365d")
		for _, change := range outcome.Changes {
			if lines := explanations(engine.Outcome{Changes: []engine.Change{change}}); lines == 0 || lines > 8 {
				t.Errorf("%s: %s's year took %d lines: %+v", ruleset, change.Name, lines, change)
			}
		}
		if len(outcome.Changes) != 6 || len(outcome.Notes) > 0 {
			t.Errorf("%s: the year told of %d characters, and noted %v", ruleset, len(outcome.Changes), outcome.Notes)
		}
	}
}

// BenchmarkBleedingTroll passes 60 days for one who regenerates all that it bleeds.
func BenchmarkBleedingTroll(b *testing.B) {
	troll := start(b, "", "new dicemob", "add Troll size=huge regeneration=race --monster", "bleed Troll 1")
	for b.Loop() {
		must(b, troll, "travel 60d")
	}
}

// BenchmarkInjuredJourney travels for a game year with a standing watch. Everyone is tired, and has two injuries that take weeks and
// months to heal, and one that is never treated.
func BenchmarkInjuredJourney(b *testing.B) {
	for ruleset, tire := range map[string]string{
		"rmu":                           "mark party fatigue 45",
		"rmss-book track_exhaustion=on": "spend party 35 --pool exhaustion_points",
	} {
		b.Run(ruleset, func(b *testing.B) {
			party := partyOfSix(b, ruleset, 1)
			for _, text := range []string{
				rotaOfSix, tire, "injure party shin 30 --type bone", "injure party lung 55 --type organ", "injure party graze 5",
				"treat party shin --rolled 70", "treat party lung --rolled 30",
			} {
				party, _ = must(b, party, text)
			}
			var after *engine.State
			for b.Loop() {
				after, _ = must(b, party, "travel 365d")
			}
			for _, c := range after.Characters {
				if len(c.Conditions) != 1 || c.Conditions[0].Name != "graze" {
					b.Errorf("%s should have only the graze left: %+v", c.Name, c.Conditions)
				}
			}
		})
	}
}
