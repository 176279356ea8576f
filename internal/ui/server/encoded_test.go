package server

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

func TestALogInPiecesIsTheSameJSON(t *testing.T) {
	entries := []view.Entry{{Number: 1, Command: `note "entries":[`}, {Number: 2}, {Number: 3}}
	for count := range len(entries) + 1 {
		log := dispatch.Log{Log: view.Log{Entries: entries[:count], More: true}}
		want, err := json.Marshal(log)
		check(t, err)
		pieces, err := encode(log)
		check(t, err)
		if got := bytes.Join(pieces, nil); string(got) != string(want)+"\n" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
