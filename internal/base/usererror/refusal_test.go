package usererror_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

func TestTheNearestWordIsTheOneThatWasMeant(t *testing.T) {
	known := []string{"Deer", "Ogre", "Éowyn Grey", "Brann"}
	for typed, want := range map[string]string{"Oger": "Ogre", "Eowyn": "Éowyn Grey", "Bramn": "Brann", "Wyvern": ""} {
		if got := usererror.Nearest(typed, known); got != want {
			t.Errorf("%s is taken for %q, want %q", typed, got, want)
		}
	}
}
