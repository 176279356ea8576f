package phrase_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/phrase"
)

func TestOnlyWhatIsCountedBecomesSingular(t *testing.T) {
	for label, one := range map[string]string{
		"hits": "hit", "power points": "power point", "hit dice": "hit die", "HP": "HP", "luck": "luck", "focus": "focus",
		"lay on hands": "lay on hands", "strokes of luck": "stroke of luck", "wand of missiles": "wand of missiles",
		"torches": "torch", "goodberries": "goodberry", "bless": "bless", "chaos": "chaos", "knives": "knives", "": "",
	} {
		if got := phrase.Points(1, label); got != "1 "+one {
			t.Errorf("one of %q reads %q", label, got)
		}
		if got := phrase.Points(2, label); got != "2 "+label {
			t.Errorf("two of %q read %q", label, got)
		}
	}
}
