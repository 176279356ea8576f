package recovery_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/sentence"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

func monitored(t *testing.T, state *engine.State, text string, monitor engine.Monitor) (engine.Outcome, error) {
	t.Helper()
	line, err := command.Parse(text)
	gametest.Must(t, err)
	action, err := line.Action(state, nil)
	gametest.Must(t, err)
	_, outcome, err := engine.ApplyMonitored(state, action, gametest.Seed, monitor)
	return outcome, err
}

const healerAndPatient = "new rm2|add Lexxa hits=20 pp=10 co_stat=60|add Brann hits=10/300 co_stat=90|" +
	"remedy knit heal=10 cost=1|give Lexxa knit"

func start(t testing.TB, house, lines string) *engine.State {
	t.Helper()
	return gametest.Start(t, house, strings.Split(lines, "|")...)
}

func TestWhatAPlanSays(t *testing.T) {
	for _, c := range []struct {
		name, house, party, flags string
		want                      []string
	}{
		{name: "a healer casts on waking", party: healerAndPatient, want: []string{
			"At once: Lexxa casts knit 10 times on Brann.", "Everyone is fit after 2 d 22 h: day 4, 06:00.",
			"Resting alone takes 12 d 2 h.",
		}},
		{name: "time runs out", party: healerAndPatient, flags: "--within 8h", want: []string{
			"Time is up after 8 h: day 1, 16:00.", "Brann is still short of hits (118 of 300).",
		}},
		{
			name: "hit points come first when time is short, though the long rest will end no sooner", flags: "--within 10m",
			party: "new 5e@2024|add Corvin paladin=4 hits=36|add Odile rogue=5 hits=8/38",
			want:  []string{"At once: Corvin uses lay on hands for 20 on Odile.", "Odile is still short of HP (28 of 38)."},
		},
		{
			name:  "nothing is spent that a long rest makes needless",
			party: "new 5e@2024|add Corvin paladin=4 hits=36|add Odile rogue=5 hits=8/38",
			want:  []string{"No healing would shorten that, so the party only rests."},
		},
		{
			name:  "a healer who is down casts on coming round",
			party: "new rmu@core|add Aria hits=42 pp=30 body_bonus=42|remedy heal heal=11 cost=2|give Aria heal|damage Aria 45",
			want:  []string{"Day 1, 10:00: Aria casts heal twice on themselves.", "Resting alone takes 22 h."},
		},
		{
			name: "what nothing cures is named, and the rest recover",
			party: "new dicemob|add Mira size=medium|add Ylva size=medium weakness=silver|" +
				"attack Ylva 1 --kind silver --contact 3|damage Mira 6",
			want: []string{
				"All that can be cured is cured after 6 h: day 1, 14:00.",
				"Ylva is still short of hit points (16 of 20): the 4 silver (weakness) damage needs a spell or a potion.",
			},
		},
		{
			name: "an injury is treated only by a known spell",
			party: healerAndPatient +
				"|injure Brann leg 20 --type bone|injure Lexxa arm 10 --type muscle|remedy set treats=bone days=1 cost=2|give Lexxa set",
			want: []string{"Lexxa's arm (-10) waits for treatment, and nobody here has a spell for it."},
		},
		{
			name: "a house rule's action is used if it is marked",
			house: "format = 1\nextends = 'rm2'\n[action.rub]\ntarget = 'other'\nrecover = true\ncost = 2\ncost_pool = 'pp'\n" +
				"do = [{ heal = 30 }]\n[action.cheat]\ndo = [{ heal = 500 }]\n",
			party: "new house.toml|add Lexxa hits=20 pp=10 co_stat=60|add Brann hits=10/100 co_stat=90",
			flags: `--target "Brann hits=100%"`,
			want:  []string{"At once: Lexxa uses rub 3 times on Brann.", "The target is reached at once."},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			outcome, err := monitored(t, start(t, c.house, c.party), "recover --dry-run "+c.flags, nil)
			gametest.Must(t, err)
			said := sentence.Notes(outcome.Notes)
			for _, want := range c.want {
				if !slices.Contains(said, want) {
					t.Errorf("it does not say %q:\n%s", want, strings.Join(said, "\n"))
				}
			}
		})
	}
}

func TestManyCastingsAreOneCause(t *testing.T) {
	outcome, err := monitored(t, start(t, "", strings.Replace(healerAndPatient, "heal=10", "heal=1d10", 1)), "recover", nil)
	gametest.Must(t, err)
	for _, change := range outcome.Changes {
		for _, pool := range change.Pools {
			if len(pool.Causes) > 3 || len(pool.Causes) < 2 {
				t.Errorf("%s's %s has %d causes: want the spell, and rest by day or night", change.Name, pool.Pool, len(pool.Causes))
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		party string
		code  usererror.Code
	}{
		{"new rm2", usererror.NotFound},
		{healerAndPatient + "|damage Brann 1 --bleed 2", usererror.NeedsAnyway},
		{fmt.Sprintf("new rm2|add Guard hits=1/9 co_stat=50 --count %d", limits.RecoveringParty+1), usererror.TooLarge},
		{"new rm2|add Titan hits=1/900000 co_stat=50", usererror.TooLarge},
	} {
		_, err := gametest.Try(start(t, "", c.party), "recover")
		gametest.WantRefusal(t, err, c.code)
	}
}

func TestARangeReportsProgressAndCanBeCancelled(t *testing.T) {
	state := start(t, "", strings.Replace(healerAndPatient, "heal=10", "heal=1d10", 1))
	var last int64
	_, err := monitored(t, state, "recover --dry-run", func(done, total int64) error {
		if done < last || done > total {
			t.Errorf("progress went from %d to %d of %d", last, done, total)
		}
		if last = done; 2*done > total {
			return context.Canceled
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("half-way through it gave %v, want it cancelled", err)
	}
}
