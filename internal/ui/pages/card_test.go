package pages

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

type testTable struct {
	*testing.T
	campaign *campaign.Campaign
}

func (t testTable) check(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t *testTable) play(lines ...string) *engine.State {
	t.Helper()
	for _, text := range lines {
		line, err := command.Parse(text)
		t.check(err)
		if t.campaign == nil {
			t.campaign, _, err = campaign.Create(t.Context(), campaign.InMemory, line, files.Upload{})
			t.Cleanup(func() { _ = t.campaign.Close() })
		} else {
			_, err = dispatch.Run(t.Context(), dispatch.Request{Role: campaign.GM, Line: line, Campaign: dispatch.AlreadyOpen(t.campaign)})
		}
		t.check(err)
	}
	state, err := t.campaign.State(t.Context())
	t.check(err)
	return state
}

func randomEvening(random *rand.Rand) []string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	lines := []string{fmt.Sprintf("new %s --start %02d:00", pick("rm2", "rmss", "rmss-book", "rmu@core", "rmu@draft-1"), random.IntN(24))}
	for _, name := range []string{"Aria", "Brann"} {
		lines = append(lines, fmt.Sprintf("add %s hits=%d/40 pp=%d/30 level=3 co_bonus=%d realm_bonus=%d body_ranks=%d pp_ranks=%d",
			name, 1+random.IntN(40), random.IntN(30), random.IntN(9), random.IntN(9), 1+random.IntN(8), 1+random.IntN(8)))
	}
	for range random.IntN(4) {
		lines = append(lines, pick("sleep 2h --keep", "rest 90m --keep", "meditate Aria", "sleep Brann", "wait 50m --keep",
			"rota Aria,Brann", "camp 8h"))
	}
	return lines
}

// Time… passes time with --keep, for "what they are doing now" or for sleeping.
func TestACardPromisesWhatItsButtonDoes(t *testing.T) {
	random, promises := rand.New(rand.NewPCG(8, 1)), 0
	for range 60 {
		table, evening := &testTable{T: t}, randomEvening(random)
		state := table.play(evening...)
		for _, who := range state.Characters {
			shown, err := view.SeatOf(state, who).Card().Card(view.UsualForecast)
			table.check(err)
			for i, g := range shown.Gauges {
				wait, promised := strings.CutPrefix(g.Full, "full in ")
				line := fmt.Sprintf("wait %q --keep", wait)
				if sleep, asleep := strings.CutPrefix(strings.TrimSuffix(g.Full, " asleep"), "full after "); asleep {
					line = fmt.Sprintf("sleep %s %q --keep", who.Name, sleep)
				} else if !promised {
					continue
				}
				promises++
				after := table.play(line)
				then, err := view.SeatOf(after, after.Character(who.ID)).Card().Card(view.UsualForecast)
				table.check(err)
				if got := then.Gauges[i]; got.Current != got.Max {
					t.Errorf("%s's %s was to be %s, and is %d/%d, after %q", who.Name, g.Name, g.Full, got.Current, got.Max, evening)
				}
				table.play("undo")
			}
		}
	}
	if promises < 150 {
		t.Errorf("only %d promises were tried", promises)
	}
}
