package exact_test

import (
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/exact"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"5": "5", "+5": "5", "−3": "-3", "007": "7", "010/08": "1.25", "0.25": "0.25", ".5": "0.5",
		"25%": "0.25", "12.5 %": "0.125", "1/4": "0.25", "2 / 6": "1/3", "-0": "0",
	} {
		if got, err := exact.Parse(text); err != nil || got.String() != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{"", "five", "1e9", "0x10", "1/0", "1,5", "1/2%", "--1", strings.Repeat("9", 31)} {
		if got, err := exact.Parse(text); err == nil {
			t.Errorf("%q: got %s, want a refusal", text, got)
		}
	}
}

func TestRounding(t *testing.T) {
	for text, want := range map[string][3]int64{"5/2": {2, 3, 3}, "-5/2": {-3, -2, -2}, "7/3": {2, 2, 3}, "-4": {-4, -4, -4}} {
		n, _ := exact.Parse(text)
		if got := [3]int64{n.Floor().Whole(), n.Round().Whole(), n.Ceil().Whole()}; got != want {
			t.Errorf("%s: floor, round and ceil are %v, want %v", text, got, want)
		}
	}
}

func TestThreeHoursByTheMinuteMakeAPoint(t *testing.T) {
	var sum exact.Number
	for range 180 {
		sum = sum.Add(exact.Int(1).Div(exact.Int(180)))
	}
	if !sum.Equal(exact.Int(1)) {
		t.Errorf("got %s", sum)
	}
}

func TestWholeSaturates(t *testing.T) {
	huge, _ := exact.Parse(strings.Repeat("9", 30))
	if got := huge.Whole(); got <= 0 || got+got <= 0 || huge.Neg().Whole() != -got {
		t.Errorf("got %d and %d", got, huge.Neg().Whole())
	}
}
