package usererror_test

import (
	"fmt"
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

func TestAdviceIsPlainInsideAnyWrapping(t *testing.T) {
	advice := &usererror.Advice{Code: usererror.Conflict, Cause: "Aria is here", Typed: "add --update", Plain: "take the row out"}
	err := fmt.Errorf("row 2: %w (and more)", advice)
	if typed := usererror.From(err); typed.Code != usererror.Conflict || typed.Message != "row 2: Aria is here: add --update (and more)" {
		t.Errorf("typed, it is %+v", typed)
	}
	if plain := usererror.Plain(err); plain != "row 2: Aria is here: take the row out (and more)" {
		t.Errorf("plain, it is %q", plain)
	}
}
