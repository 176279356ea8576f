package recoup_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup"
)

func TestASlowRecoveryReportsProgressAndCanBeCancelled(t *testing.T) {
	campaign := play("rm2", "add Lexxa hits=20 pp=30 co_stat=60", "add Brann hits=10/90000 co_stat=90",
		"remedy knit heal=1d10 cost=1", "give Lexxa knit")
	defer campaign.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := campaign.Run(recoup.WithProgress(ctx, func(done, total int64) {
		if done > 0 && done < total {
			cancel()
		}
	}), "recover")
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled part of the way through", err)
	}
	if status, err := campaign.Status(t.Context()); err != nil || status.Clock.Elapsed != 0 {
		t.Errorf("afterwards the clock is at %+v, with %v", status.Clock, err)
	}
}

func TestARecoveryWithNothingToDoLeavesNothingToUndo(t *testing.T) {
	campaign := play("rm2", "add Aria hits=20", "add Brann hits=30")
	defer campaign.Close()
	if idle, err := campaign.Run(t.Context(), "recover"); err != nil || strings.TrimSpace(idle.Text) != "Everyone is fit already." {
		t.Fatalf("got %q, with %v", idle.Text, err)
	}
	if _, err := campaign.Run(t.Context(), "undo"); err != nil {
		t.Fatal(err)
	}
	if status, err := campaign.Status(t.Context()); err != nil || len(status.Characters) != 1 {
		t.Errorf("undo should take back Brann's joining, but left %d characters, with %v", len(status.Characters), err)
	}
}

func TestTheForecastAndRecoverAgreeOnWhenEveryoneIsFit(t *testing.T) {
	for hours, lines := range map[int64][]string{
		4: {"add Ann size=medium", "counter Ann Luck 3 --back day", "spend Ann 2 --pool Luck"},
		1: {"add Troll size=large regeneration=race", "maim Troll arm"},
	} {
		campaign := play("dicemob", lines...)
		ways, err := campaign.Fit(t.Context())
		if err != nil || len(ways) == 0 || ways[0].When.In != hours*3600 {
			t.Errorf("after %q the forecast is %+v, with %v: want %d h", lines, ways, err, hours)
		}
		if _, err := campaign.Run(t.Context(), "recover"); err != nil {
			t.Fatal(err)
		}
		if status, err := campaign.Status(t.Context()); err != nil || status.Clock.Elapsed != hours*3600 {
			t.Errorf("after %q recover ends at %+v, with %v: want %d h", lines, status.Clock, err, hours)
		}
		campaign.Close()
	}
}
