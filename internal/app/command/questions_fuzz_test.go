package command_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
)

// FuzzQuestion reads one text as each of the small languages that only questions take.
func FuzzQuestion(f *testing.F) {
	for _, text := range []string{
		"sleep 6h, active 18h", "rest", "level=1..50", "pp=10..300:10", "size=small,large", "Aria pp=20, party hits=75 %", "Aria",
	} {
		f.Add(text)
	}
	state := campaignOf(f, "rm2", "add Aria hits=42 pp=30", "add Brann hits=80")
	f.Fuzz(func(t *testing.T, text string) {
		sweep, badSweep := forecast.ParseSweep(text)
		if badSweep == nil && (len(sweep.Values) == 0 || len(sweep.Values) > limits.SweepValues) {
			t.Errorf("a sweep has %d values", len(sweep.Values))
		}
		routine, badRoutine := forecast.ParseRoutine(text, state.Book)
		for _, part := range routine.Parts {
			if part.Length <= 0 {
				t.Errorf("a part of %+v takes no time", routine)
			}
		}
		_, badTarget := command.ParseTarget(text, state)
		for _, err := range []error{badSweep, badRoutine, badTarget} {
			if err != nil && strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Errorf("the error is not one plain line: %q", err)
			}
		}
	})
}
