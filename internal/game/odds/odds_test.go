package odds_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/game/planner"
	"github.com/recoup-rpg/recoup/internal/present/wording"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
	"github.com/recoup-rpg/recoup/internal/testkit/randomgame"
)

func assault(t rapid.TB, state *engine.State, attacks string, rounds int64) odds.Assault {
	o := odds.Assault{Who: state.Characters[0], Rounds: rounds}
	for word := range strings.FieldsSeq(attacks) {
		amount, err := dice.Parse(word)
		gametest.Must(t, err)
		o.Attacks = append(o.Attacks, amount)
	}
	return o
}

func troll(t rapid.TB) *engine.State {
	return gametest.Start(t, "", "new dicemob", "add Troll hits=40 defense=6 regeneration=race --monster")
}

func TestTheTroll(t *testing.T) {
	state := troll(t)
	odds, err := odds.Weigh(t.Context(), state, assault(t, state, "3d6", 100), nil)
	gametest.Must(t, err)
	if got := fmt.Sprintf("%v %.5f", odds.Drops[:5], *odds.Mean); got != "[0/1 0/1 0/1 91/2176782336 16556339/470184984576] 15.39726" {
		t.Errorf("got %s", got)
	}
	all := new(big.Rat).Set(odds.Standing)
	for _, chance := range odds.Drops {
		all.Add(all, chance)
	}
	if all.RatString() != "1" {
		t.Errorf("the chances add up to %s", all)
	}
}

// totals goes through every fall of the dice.
func totals(amount dice.Amount) map[int64]*big.Rat {
	falls := []int64{amount.Plus}
	for _, group := range amount.Groups {
		for range group.Count {
			var more []int64
			for _, total := range falls {
				for face := range group.Sides {
					more = append(more, total+face+1)
				}
			}
			falls = more
		}
	}
	chances := map[int64]*big.Rat{}
	for _, total := range falls {
		if chances[total] == nil {
			chances[total] = new(big.Rat)
		}
		chances[total].Add(chances[total], big.NewRat(1, int64(len(falls))))
	}
	return chances
}

// bruteFight plays every course of a fight by the engine's own commands.
type bruteFight struct {
	odds.Assault
	t       *rapid.T
	contact dice.Amount
	// drops has a last place for those who still stand.
	drops []big.Rat
}

func (f *bruteFight) play(state *engine.State, chance *big.Rat, round int64, attack int) {
	c := state.Characters[0]
	hits := c.Pool("hits").Current()
	switch {
	case round == f.Rounds || hits <= 0 || (attack == len(f.Attacks) && hits <= c.Bleeding()):
		f.drops[round].Add(&f.drops[round], chance)
	case attack == len(f.Attacks):
		f.play(gametest.Apply(f.t, state, engine.Rounds{Count: 1}), chance, round+1, 0)
	default:
		for total, ofTotal := range totals(f.Attacks[attack]) {
			for contact, ofContact := range totals(f.contact) {
				blow := engine.Damage{Who: []engine.ID{c.ID}, Parts: []engine.BlowPart{{Amount: dice.Fixed(total), Kind: f.Kind}},
					Attack: true}
				blow.Contact = new(dice.Fixed(contact))
				f.play(gametest.Apply(f.t, state, blow), new(big.Rat).Mul(chance, new(big.Rat).Mul(ofTotal, ofContact)), round, attack+1)
			}
		}
	}
}

func TestOddsEqualBruteForce(t *testing.T) {
	randomgame.Seed(30)
	rapid.Check(t, func(t *rapid.T) {
		number := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }
		pick := func(words ...string) string { return rapid.SampledFrom(words).Draw(t, "word") }
		state := gametest.Start(t, "", "new dicemob die=2",
			fmt.Sprintf("add X hits=%d mana=9 defense=%d regeneration=%s race_hits=%d weakness=silver %s",
				number(5, 14), number(0, 2), pick("race", "race", "none"), number(0, 3), pick("", "--monster")),
			fmt.Sprintf("damage X %d %s", number(0, 4), pick("", "--kind acid")))
		if bleeding := number(0, 3); bleeding > 0 {
			state, _ = gametest.Try(state, fmt.Sprint("bleed X ", bleeding))
		}
		attacks := pick("1d4", "2d3-1", "1d3 1d2+1", "1d2 1d2", "3", "1d6-2")
		f := bruteFight{Assault: assault(t, state, attacks, int64(number(1, 5-2*strings.Count(attacks, " ")))), t: t}
		f.Kind = pick("", "", "fire", "silver")
		if f.Kind == "silver" {
			f.contact, f.Rounds = dice.Amount{Groups: []dice.Group{{Count: 5, Sides: 2}}}, min(f.Rounds, 3)
		}
		f.drops = make([]big.Rat, f.Rounds+1)
		f.play(state, big.NewRat(1, 1), 0, 0)
		odds, err := odds.Weigh(t.Context(), state, f.Assault, nil)
		gametest.Must(t, err)
		for round := range f.drops {
			got := new(big.Rat)
			if round == int(f.Rounds) {
				got = odds.Standing
			} else if round < len(odds.Drops) {
				got = odds.Drops[round]
			}
			if got.Cmp(&f.drops[round]) != 0 {
				t.Fatalf("round %d: got %s, wanted %s", round+1, got, &f.drops[round])
			}
		}
	})
}

func TestASweepEqualsAskingOneByOne(t *testing.T) {
	state := troll(t)
	o := assault(t, state, "3d6", 8)
	for _, text := range []string{"defense=0..6:3", "regeneration=none,race", "race_hits=0..2"} {
		sweep, err := forecast.ParseSweep(text)
		gametest.Must(t, err)
		o.Sweep = &sweep
		swept, err := odds.Weigh(t.Context(), state, o, nil)
		gametest.Must(t, err)
		for i, value := range sweep.Values {
			changed, err := gametest.Try(state, "set Troll "+sweep.Name+"="+value)
			gametest.Must(t, err)
			one, err := odds.Weigh(t.Context(), changed, assault(t, changed, "3d6", 8), nil)
			gametest.Must(t, err)
			if got := swept.Sweep.Values[i].Standing; got.Cmp(one.Standing) != 0 {
				t.Errorf("%s=%s: got %s, wanted %s", sweep.Name, value, got, one.Standing)
			}
		}
	}
	for _, text := range []string{"defense", "defense=3", "=1..2", "defense=5..1", "defense=1..x", "defense=1..9:0", "defense=0..5000"} {
		if _, err := forecast.ParseSweep(text); err == nil {
			t.Errorf("the sweep %q was taken", text)
		}
	}
}

func TestOddsTooLargeAreRefusedBeforeAnyWork(t *testing.T) {
	for stats, attacks := range map[string]string{"hits=40": "1000d1000", "hits=1000000": "100d100", "hits=5000 regeneration=race": "3d6"} {
		state := gametest.Start(t, "", "new dicemob", "add X "+stats)
		_, err := odds.Weigh(t.Context(), state, assault(t, state, attacks, 1000),
			func(int64, int64) { t.Fatal("the work was begun") })
		gametest.WantRefusal(t, err, usererror.TooLarge)
	}
}

func TestSlowWorkReportsProgressAndStopsWhenCancelled(t *testing.T) {
	state := gametest.Start(t, "", "new rm2", "add P hits=9/90 --count 6")
	for name, ask := range map[string]func(context.Context, forecast.Progress) error{
		"forecast": func(ctx context.Context, progress forecast.Progress) error {
			_, err := forecast.Foresee(ctx, state, state.Characters, forecast.Ways{}, progress)
			return err
		},
		"plan": func(ctx context.Context, progress forecast.Progress) error {
			_, err := planner.PlanNight(ctx, state, planner.NightRequest{Target: planner.FullTarget(state.Characters)}, progress)
			return err
		},
		"odds": func(ctx context.Context, progress forecast.Progress) error {
			_, err := odds.Weigh(ctx, state, assault(t, state, "1d2-1", 100), progress)
			return err
		},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		var last int64
		err := ask(ctx, func(done, _ int64) {
			last = done
			if done == 3 {
				cancel()
			}
		})
		cancel()
		if !errors.Is(err, forecast.ErrCancelled) || last != 3 {
			t.Errorf("%s: got %v after step %d", name, err, last)
		}
	}
}

func BenchmarkTrollOdds(b *testing.B) {
	state := troll(b)
	for b.Loop() {
		_, err := odds.Weigh(b.Context(), state, assault(b, state, "3d6", 100), nil)
		gametest.Must(b, err)
	}
}

func TestSomeoneConsciousAtZeroDropsOnLosingConsciousness(t *testing.T) {
	const tough = "format = 1\nextends = \"rm2\"\n[unconscious]\nat = \"-5\"\n"
	state := gametest.Start(t, tough, "new house.toml", "add Ann hits=0/20")
	answer, err := odds.Weigh(t.Context(), state, assault(t, state, "2", 9), nil)
	gametest.Must(t, err)
	if !answer.AtZero || fmt.Sprint(answer.Drops) != "[0/1 0/1 1/1]" {
		t.Errorf("got %v", answer.Drops)
	}
}

func TestPeopleSeeOnlyShortFractions(t *testing.T) {
	long := new(big.Rat).SetFrac(big.NewInt(1<<59+1), big.NewInt(1<<60))
	lines := wording.Fate(odds.Fate{Dies: big.NewRat(63, 80), Lives: long, Recovers: long, Undecided: new(big.Rat)})
	if !strings.HasSuffix(lines[0], "78.75% (63/80).") || strings.Contains(lines[1], "/") {
		t.Errorf("got %q", lines)
	}
}
