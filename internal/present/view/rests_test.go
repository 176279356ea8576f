package view_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/testkit/gametest"
)

func TestARestThatIsUnderWayIsNotCalledFinished(t *testing.T) {
	state := gametest.Start(t, "", "new 5e@2014 --start 22:00", "add Ann hits=44", "camp 8h", "wait --until 22:00", "camp 8h --ambush 2h")
	ann, err := view.InFull(state, state.Characters[0])
	gametest.Must(t, err)
	if got := ann.Rests[1].String(); got != "needs 6 more hours, including 4 hours of sleep, to finish a long rest" {
		t.Errorf("her long rest reads %q", got)
	}
}
