package dice

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string) Amount {
	t.Helper()
	amount, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return amount
}

// fall throws one die that shows these faces, and then 1 for as long as it is thrown again.
func fall(g Group, faces ...int64) (total int64, thrown int) {
	for _, face := range g.throw(func() int64 {
		if thrown++; thrown > len(faces) {
			return 1
		}
		return faces[thrown-1]
	}) {
		total += face
	}
	return total, thrown
}

func TestOpenDiceAreThrownAgainAsTheBooksSay(t *testing.T) {
	for _, c := range []struct {
		dice  string
		faces []int64
		total int64
	}{
		// The first two are the examples in Core Law 1.1 and the Standard Rules 1.4.
		{"1d100oe", []int64{99, 96, 4}, 199}, {"1d100oe", []int64{4, 97, 3}, -96},
		{"1d100oe", []int64{6}, 6}, {"1d100oe", []int64{95}, 95}, {"1d100oe", []int64{96, 95}, 191}, {"1d100oe", []int64{5, 5}, 0},
		{"1d100oeh", []int64{1}, 1}, {"1d100oeh", []int64{95}, 95}, {"1d100oeh", []int64{96, 100, 2}, 198},
		{"1d6!", []int64{1}, 1}, {"1d6!", []int64{5}, 5}, {"1d6!", []int64{6, 6, 5}, 17}, {"1d100", []int64{100}, 100},
	} {
		if total, thrown := fall(mustParse(t, c.dice).Groups[0], c.faces...); total != c.total || thrown != len(c.faces) {
			t.Errorf("%s on %v: got %d in %d throws, want %d", c.dice, c.faces, total, thrown, c.total)
		}
	}
}

func TestOnlyTotalsThatCanFallAreTaken(t *testing.T) {
	for _, text := range []string{"1d100oe", "1d100oeh", "1d6!", "1d2!", "1d20"} {
		amount := mustParse(t, text)
		g := amount.Groups[0]
		// firsts has, for each total, the first faces of all the ways in which it falls in up to three throws.
		firsts := map[int64][]int64{}
		var try func(faces []int64)
		try = func(faces []int64) {
			if total, thrown := fall(g, faces...); thrown == len(faces) {
				firsts[total] = append(firsts[total], faces[0])
				return
			}
			for face := int64(1); face <= g.Sides && len(faces) < 3; face++ {
				try(append(slices.Clip(faces), face))
			}
		}
		try(nil)
		for total := -g.Sides - g.Sides/2; total <= 2*g.Sides+g.Sides/2; total++ {
			if err := amount.CheckTotal(total); (err == nil) != (firsts[total] != nil) {
				t.Errorf("%s falls as %d in %d ways, but the check gives %v", text, total, len(firsts[total]), err)
			}
			if first := amount.FirstFace(total); first != 0 && !slices.Equal(firsts[total], []int64{first}) {
				t.Errorf("%s: %d begins with %v, not %d", text, total, firsts[total], first)
			}
		}
	}
}

func TestATotalThatCannotFallSaysWhatToGive(t *testing.T) {
	for _, c := range []struct {
		dice   string
		total  int64
		advice string
	}{
		{"1d100oe", 5, "subtract that"}, {"1d100oe", 96, "add that"}, {"1d100oeh", 0, "from 1 up"}, {"1d6!", 12, "add that"},
		{"2d6!", 1, "from 2 up"}, {"2d6+3", 13, "from 2 to 12"},
	} {
		if err := mustParse(t, c.dice).CheckTotal(c.total); err == nil || !strings.Contains(err.Error(), c.advice) {
			t.Errorf("%s as %d: got %v, want %q", c.dice, c.total, err, c.advice)
		}
	}
	for text, total := range map[string]int64{"2d6!": 12, "1d100oe+1d6": -40, "2d100oe": 96} {
		if amount := mustParse(t, text); amount.CheckTotal(total) != nil || amount.FirstFace(total) != 0 {
			t.Errorf("%s can fall as %d, and its first face is then unknown", text, total)
		}
	}
}

func TestAverageIsTheMeanOfTheRolls(t *testing.T) {
	// A d6 that explodes averages 3.5 × 6/5, and a d100 that is open upwards 50.5 × 100/95.
	for text, want := range map[string]int64{
		"7": 7, "1d6": 3, "2d6+1": 8, "1d4-5": -3, "1d6!": 4, "100d6!": 420, "1d100oe": 50, "100d100oe": 5050, "95d100oeh": 5050,
	} {
		amount := mustParse(t, text)
		if got := amount.Average(); got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
		const rolls = 2000
		roller, sum := Seed("1").Roller("ann", text, 1), int64(0)
		for range rolls {
			sum += roller.Roll(amount).Total
		}
		if mean := float64(sum) / rolls; math.Abs(mean-float64(want)) > 2+math.Abs(mean)/200 {
			t.Errorf("%s: %d rolls averaged %v, far from %d", text, rolls, mean, want)
		}
	}
}
