package dice_test

import (
	"slices"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/dice"
)

var amounts = map[string]string{
	"7": "7", "+7": "7", "-5": "-5", "3d6": "3d6", "3D6": "3d6", "d100": "1d100", "d%": "1d100",
	"2d10+4": "2d10+4", "1d8+2d6-1": "1d8+2d6-1", "4+1d6": "1d6+4", "1d4+2-2": "1d4",
	"d%OE": "1d100oe", "1d100oeh - 5": "1d100oeh-5", "2d6!+1d4": "2d6!+1d4",
}

func TestParse(t *testing.T) {
	for text, want := range amounts {
		if got, err := dice.Parse(text); err != nil || got.String() != want {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
	for _, text := range []string{
		"", "lots", "1.5", "0d6", "3d0", "3d", "1d6-1d4", "-1d6", "1001d6", "1d1001", "600d6+600d6", "1000001", "99999999999999999999",
		"1d20oe", "1d1!", "1d6!!", "5!", "1d100o",
	} {
		if got, err := dice.Parse(text); err == nil {
			t.Errorf("%q: got %s, want a refusal", text, got)
		}
	}
}

// A campaign that is undone and replayed under a later release must roll as it did.
func TestRollsAreFixedBySeedAndOccasion(t *testing.T) {
	amount, _ := dice.Parse("6d100")
	roll := func(seed dice.Seed, who string, occasion int64) []int64 {
		return seed.Roller(who, "command", occasion).Roll(amount).Faces
	}
	first := roll("1", "ann", 1)
	if want := []int64{71, 14, 73, 45, 18, 97}; !slices.Equal(first, want) {
		t.Errorf("got %#v, want %v", first, want)
	}
	for _, other := range [][]int64{roll("2", "ann", 1), roll("1", "bo", 1), roll("1", "ann", 2)} {
		if slices.Equal(first, other) {
			t.Errorf("another seed, character or occasion rolled %v too", other)
		}
	}
}

func FuzzAmount(f *testing.F) {
	for text := range amounts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		amount, err := dice.Parse(text)
		if err != nil {
			return
		}
		if back, err := dice.Parse(amount.String()); err != nil || back.String() != amount.String() {
			t.Fatalf("%q was written %q, which reads as %s, %v", text, amount, back, err)
		}
		roll := dice.Seed(text).Roller("", "", 0).Roll(amount)
		total, faces := amount.Plus, roll.Faces
		for _, face := range faces {
			total += face
		}
		for _, group := range amount.Groups {
			// An open die shows any number of faces, so those after it cannot be told apart.
			if group.Open != "" {
				break
			}
			for _, face := range faces[:group.Count] {
				if face < 1 || face > group.Sides {
					t.Fatalf("a d%d showed %d", group.Sides, face)
				}
			}
			faces = faces[group.Count:]
		}
		if total != roll.Total {
			t.Fatalf("%s does not add up", roll)
		}
	})
}
