package ruletext_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// FuzzDescribe holds that whatever check passes can be played and described, and does not differ from itself.
func FuzzDescribe(f *testing.F) {
	paths, _ := filepath.Glob("../../../examples/house-rules/*.toml")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Add([]byte("format = 1\n[pool.life]\nmax = 9\n[round]\nlength = '3s'\n[damage]\npool = 'life'\n"))
	fifth, _ := builtin.Find("5e", ruleset.File{})
	f.Add([]byte(strings.Split(fifth.Text, "[version.")[0]))
	f.Add([]byte("format = 1\nextends = 'rm2'\n[calendar]\nmonths = ['A', 'B']\ndays = [9, 1]\n[condition.c]\nadds = { hits = 'c' }\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		finder := files.Upload{Name: "a.toml", Content: text}.FindRules
		if problems, err := ruleset.Check("a.toml", finder); err != nil || len(problems) > 0 {
			return
		}
		book, err := ruleset.Load("a.toml", nil, finder)
		if err != nil {
			t.Fatalf("check passed what does not load: %v", err)
		}
		ruletext.NewReference(book, ruletext.Players)
		if found := differences(book, book, ruletext.GM); found != nil {
			t.Errorf("it differs from itself: %q", found)
		}
		differences(open(t, "dicemob", ""), book, ruletext.GM)
	})
}
