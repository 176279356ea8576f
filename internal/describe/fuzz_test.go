package describe_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/describe"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/rulesets"
)

// FuzzDescribe holds that whatever check passes can be played and described, and does not differ from itself.
func FuzzDescribe(f *testing.F) {
	paths, _ := filepath.Glob("../../examples/house-rules/*.toml")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Add([]byte("format = 1\n[pool.life]\nmax = 9\n[round]\nlength = '3s'\n[damage]\npool = 'life'\n"))
	fifth, _ := rulesets.Find("5e", rules.File{})
	f.Add([]byte(strings.Split(fifth.Text, "[version.")[0]))
	f.Add([]byte("format = 1\nextends = 'rm2'\n[calendar]\nmonths = ['A', 'B']\ndays = [9, 1]\n[condition.c]\nadds = { hits = 'c' }\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		finder := files.Upload{Name: "a.toml", Content: text}.FindRules
		if problems, err := rules.Check("a.toml", finder); err != nil || len(problems) > 0 {
			return
		}
		book, err := rules.Load("a.toml", nil, finder)
		if err != nil {
			t.Fatalf("check passed what does not load: %v", err)
		}
		describe.NewReference(book, describe.Players)
		if found := differences(book, book, describe.GM); found != nil {
			t.Errorf("it differs from itself: %q", found)
		}
		differences(open(t, "dicemob", ""), book, describe.GM)
	})
}
