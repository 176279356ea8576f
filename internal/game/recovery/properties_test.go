package recovery_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/scenario"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

func TestMain(m *testing.M) {
	randomgame.Seed(60)
	os.Exit(m.Run())
}

func wantFit(t rapid.TB, state *engine.State) {
	t.Helper()
	for _, c := range state.Present() {
		for _, pool := range c.Pools {
			if pool.Taken() > 0 {
				t.Fatalf("%s still lacks %d %s", c.Name, pool.Taken(), pool.Name)
			}
		}
	}
}

// hurtParty draws lines that make a wounded party whose remedies and injuries have no dice.
func hurtParty(t *rapid.T) []string {
	between := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }
	ruleset := rapid.SampledFrom(append(slices.Clone(builtin.Names), "rmss-book track_exhaustion=on", "rm2-companion pp_nights=3")).Draw(t,
		"ruleset")
	pool, stats := "pp", "co_stat=80 co_bonus=3 realm_bonus=4 pp_ranks=6 body_ranks=5 body_bonus=80"
	if strings.HasPrefix(ruleset, "5e") {
		pool, stats = "slot1", "level=0"
	} else if ruleset == "dicemob" {
		pool, stats = "mana", "weakness=silver"
	}
	lines := []string{fmt.Sprintf("new %s --start %d:%d", ruleset, between(0, 23), 10*between(1, 5))}
	names := []string{"Ann", "Bob", "Cat", "Dan"}[:between(1, 4)]
	for _, name := range names {
		most, points := between(10, 200), between(4, 30)
		lines = append(lines,
			fmt.Sprintf("add %s hits=%d/%d %s=%d/%d %s", name, between(1, most), most, pool, between(0, points), points, stats))
	}
	someone := func() string { return rapid.SampledFrom(names).Draw(t, "who") }
	for i := range between(1, 3) {
		lines = append(lines, fmt.Sprintf("remedy spell%d heal=%d cost=%d from=%s", i, between(1, 30), between(1, 6), pool),
			fmt.Sprintf("give %s,%s spell%d", someone(), someone(), i))
	}
	extras := []string{
		"remedy herb heal=8|give " + someone() + " herb 4", "rota " + someone() + "," + someone(), "sleep 3h",
		"injure " + someone() + " leg 20 --days 3", "mark " + someone() + " unconscious --for 30h",
		"injure " + someone() + " arm 10|remedy set treats=any days=2 cost=3 from=" + pool + "|give " + someone() + " set",
		"add Wolf hits=3/9 --monster", "remedy slow heal=2 rounds=5 cost=1 from=" + pool + "|give " + someone() + " slow",
	}
	for _, extra := range rapid.SliceOfNDistinct(rapid.SampledFrom(extras), 0, 3, rapid.ID).Draw(t, "extras") {
		lines = append(lines, strings.Split(extra, "|")...)
	}
	return lines
}

func recoverLine(t *rapid.T) string {
	flags := []string{"", "", " --doses", ` --target "party hits=100%"`, ` --doses --target "party hits=80%"`}
	return "recover" + rapid.SampledFrom(flags).Draw(t, "flags")
}

// planOf gives the commands that a dry run lists.
func planOf(t rapid.TB, state *engine.State, text string) []string {
	t.Helper()
	line, err := command.Parse(text + " --dry-run")
	gametest.Must(t, err)
	action, err := line.Action(state, nil)
	gametest.Must(t, err)
	_, outcome, err := engine.Apply(state, action, "preview")
	gametest.Must(t, err)
	return outcome.Commands
}

func play(t rapid.TB, state *engine.State, lines ...string) *engine.State {
	t.Helper()
	for _, text := range lines {
		var err error
		if state, err = gametest.Try(state, text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return state
}

// stored leaves out what depends on how time was cut into commands, and bears on nothing.
func stored(t rapid.TB, state *engine.State) string {
	var characters []engine.Character
	for _, c := range state.Characters {
		same := *c
		if same.Conditions = slices.Clone(c.Conditions); c.Activity == "active" && c.Paused == "" {
			same.Since = 0
		}
		for i := range same.Conditions {
			same.Conditions[i].ID = 0
		}
		characters = append(characters, same)
	}
	data, err := json.MarshalIndent(characters, "", " ")
	gametest.Must(t, err)
	return fmt.Sprint(state.Clock, string(data))
}

func TestItEqualsItsPlanPlayedByHand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		state, line := gametest.Start(t, "", hurtParty(t)...), recoverLine(t)
		if rapid.Bool().Draw(t, "timed") {
			line += fmt.Sprintf(" --within %dm", rapid.IntRange(1, 5000).Draw(t, "minutes"))
		}
		plan := planOf(t, state, line)
		if diff := cmp.Diff(stored(t, play(t, state, plan...)), stored(t, play(t, state, line))); diff != "" {
			t.Fatalf("%s differs from %q (-by hand +at once):\n%s", line, plan, diff)
		}
	})
}

// A long plan is chosen and replayed by shorter ways than the drawn parties reach.
func TestALongPlanEqualsItselfPlayedByHand(t *testing.T) {
	for _, ruleset := range []string{"rm2", "rmss-book", "rmu@core"} {
		const stats = " co_stat=80 co_bonus=3 realm_bonus=4 pp_ranks=6 body_ranks=5 body_bonus=80"
		state := start(t, "", "new "+ruleset+"|add Ann hits=30 pp=23"+stats+"|add Bob hits=10/9000"+stats+"|add Cat hits=1/5000"+stats+
			"|remedy small heal=4 cost=2|remedy large heal=11 cost=5|give Ann small|give Ann large|mark Ann unconscious --for 30h")
		after := play(t, state, "recover")
		wantFit(t, after)
		if diff := cmp.Diff(stored(t, play(t, state, planOf(t, state, "recover")...)), stored(t, after)); diff != "" {
			t.Errorf("under %s (-by hand +at once):\n%s", ruleset, diff)
		}
	}
}

func hasAllHits(state *engine.State) bool {
	return !slices.ContainsFunc(state.Present(), func(c *engine.Character) bool { return c.Pool("hits").Taken() > 0 })
}

// The rest that it is held to is the GM's own command, cut a second short of what recover took.
func TestItIsNeverSlowerThanResting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		state := gametest.Start(t, "", hurtParty(t)...)
		after := play(t, state, `recover --target "party hits=100%"`)
		time := after.Clock.Elapsed - state.Clock.Elapsed
		if !hasAllHits(after) {
			t.Fatalf("it stopped short after %s", time)
		}
		rested := state
		for end := after.Clock.Elapsed - gametime.Second; rested.Clock.Elapsed < end; {
			rested = gametest.Apply(t, rested, rested.Stay(end-rested.Clock.Elapsed))
		}
		if time > 0 && hasAllHits(rested) {
			t.Fatalf("it took %s, and resting takes less", time)
		}
	})
}

func withoutRemedies(state *engine.State) *engine.State {
	bare := *state
	bare.Remedies = nil
	return &bare
}

func TestHealersNeverLengthenTheWait(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := slices.DeleteFunc(hurtParty(t), func(line string) bool { return strings.HasSuffix(line, "arm 10") })
		state := gametest.Start(t, "", lines...)
		helped, alone := play(t, state, "recover --doses"), play(t, withoutRemedies(state), "recover")
		if helped.Clock.Elapsed > alone.Clock.Elapsed {
			t.Fatalf("with healers it ends at %s, and without at %s", helped.Clock, alone.Clock)
		}
		// The standing watch may keep a sentry from the sleep that fills a pool.
		if state.Rota == nil {
			wantFit(t, helped)
		}
	})
}

func TestEveryUseShortensTheWait(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const line = `recover --doses --target "party hits=100%"`
		state := gametest.Start(t, "", hurtParty(t)...)
		plan := planOf(t, state, line)
		var uses []int
		for i, text := range plan {
			if strings.HasPrefix(text, "use ") {
				uses = append(uses, i)
			}
		}
		for range min(len(uses), 3) {
			i := rapid.SampledFrom(uses).Draw(t, "left out")
			if hasAllHits(play(t, state, slices.Delete(slices.Clone(plan), i, i+1)...)) {
				t.Fatalf("%s, line %d of %q, saves no time", plan[i], i+1, plan)
			}
		}
	})
}

func TestItIsUndoneInOneStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		runner := &scenario.Runner{}
		defer func() { gametest.Must(t, runner.Close()) }()
		run := func(lines ...string) string {
			script, err := command.ReadScenario("test", []byte(strings.Join(lines, "\n")))
			gametest.Must(t, err)
			gametest.Must(t, runner.Run(t.Context(), script, files.Upload{}))
			state, err := runner.Campaign.State(t.Context())
			gametest.Must(t, err)
			return stored(t, state)
		}
		before, after := run(hurtParty(t)...), run(recoverLine(t))
		if after == before {
			t.Skip("there was nothing to do, and so there is no entry")
		}
		if undone := run("undo"); undone != before || run("redo") != after {
			t.Fatalf("undo and redo do not give the campaign back:\n%s", cmp.Diff(before, undone))
		}
	})
}

func TestItKeepsItsWordAfterAnyPlay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := randomgame.NewGame(t, rapid.SampledFrom(randomgame.Rulesets).Draw(t, "ruleset"))
		state := gametest.Start(t, game.House, game.Lines...)
		pool := rapid.SampledFrom(state.Characters[0].Pools).Draw(t, "pays").Name
		lines := []string{"remedy knit heal=1d8 stanch=1 cost=1 from=" + pool, "give Ann knit", "damage party 4"}
		for _, text := range append(lines, game.Commands(t, 8)...) {
			if after, err := gametest.Try(state, text); err == nil {
				state = after
			}
		}
		within := rapid.SampledFrom([]gametime.Duration{gametime.Minute, 5 * gametime.Hour, 20 * gametime.Day}).Draw(t, "within")
		// Days of bleeding are played round by round.
		if slices.ContainsFunc(state.Characters, func(c *engine.Character) bool { return c.Bleeding() > 0 }) {
			within = gametime.Minute
		}
		line, err := command.Parse(recoverLine(t) + " --anyway --within " + within.Short())
		gametest.Must(t, err)
		action, err := line.Action(state, nil)
		if err != nil || !slices.ContainsFunc(state.Present(), func(c *engine.Character) bool { return c.State.Alive() }) {
			t.Skip("nobody is there to recover")
		}
		after, outcome, err := engine.Apply(state, action, gametest.Seed)
		gametest.Must(t, err)
		if passed := after.Clock.Elapsed - state.Clock.Elapsed; passed > within {
			t.Fatalf("it took %s", passed)
		}
		isFit := func(note engine.Note) bool { return note.Kind == "recovered" && note.Other == "" }
		for _, c := range after.Present() {
			short := slices.ContainsFunc(c.Pools, func(pool engine.Pool) bool { return pool.Taken() > 0 && pool.Back != engine.BackNever })
			if slices.ContainsFunc(outcome.Notes, isFit) && c.State.Alive() && (short || c.State != engine.OK || c.Bleeding() > 0) {
				t.Fatalf("it says %q, but %s is not fit: %s", sentence.Notes(outcome.Notes), c.Name, stored(t, after))
			}
		}
	})
}
