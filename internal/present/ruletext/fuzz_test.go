package ruletext_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// FuzzDescribe holds that whatever check passes can be described, that a comment makes no difference to it,
// and that one more rule always makes one.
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
		with := func(more string) (*ruleset.Book, error) {
			return ruleset.Load("a.toml", nil, func(name string, by ruleset.File) (ruleset.File, error) {
				file, err := finder(name, by)
				if !file.Builtin {
					file.Text += more
				}
				return file, err
			})
		}
		if problems, err := ruleset.Check("a.toml", finder); err != nil || len(problems) > 0 {
			return
		}
		book, err := ruleset.Load("a.toml", nil, finder)
		if err != nil {
			t.Fatalf("check passed what does not load: %v", err)
		}
		ruletext.NewReference(book, ruletext.Players)
		// Either addition may clash with the text, or take it past a limit.
		if same, err := with("\n# A comment.\n"); err == nil {
			if found := differences(book, same, ruletext.GM); found != nil {
				t.Errorf("a comment makes a difference: %q", found)
			}
		}
		const rule = "\n[rule.one-more]\npool = '%s'\nduring = 'always'\namount = 1\nper = '7h'\npay = 'period'\n"
		more, err := with(fmt.Sprintf(rule, book.Damage.Pool))
		if err == nil && more.Rule("one-more") != nil && book.Rule("one-more") == nil {
			if differences(book, more, ruletext.GM) == nil {
				t.Error("one more rule makes no difference")
			}
		}
		checkReadable(t, ruletext.Differences(open(t, "dicemob", ""), book, ruletext.GM))
	})
}
