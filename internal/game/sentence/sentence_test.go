package sentence

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/exact"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/game/engine"
)

// The engine writes most kinds as plain strings, so the compiler cannot catch one that has no sentence.
func TestEveryKindInTheEngineHasASentence(t *testing.T) {
	written := regexp.MustCompile(`(?:\bKind(?::|(?:, [\w.]+)* =) |absent\()"(\w+)"`)
	tables, entry := regexp.MustCompile(`\]Kind\{[^}]*\}`), regexp.MustCompile(`"(\w+)"`)
	files, _ := filepath.Glob("../engine/*.go")
	more, _ := filepath.Glob("../recovery/*.go")
	files = append(files, more...)
	found := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		listed := entry.FindAllSubmatch(slices.Concat(tables.FindAll(source, -1)...), -1)
		for _, match := range append(written.FindAllSubmatch(source, -1), listed...) {
			if _, known := sentences[engine.Kind(match[1])]; !known && !strings.HasSuffix(file, "_test.go") {
				t.Errorf("%s tells of %q, which has no sentence", file, match[1])
			}
			found++
		}
	}
	if found < 100 {
		t.Errorf("only %d kinds were found: the pattern no longer fits the engine", found)
	}
}

func TestEverySentenceCanBeSaid(t *testing.T) {
	full := engine.Fact{
		Name: "a", Other: "b", Names: []string{"c"}, N: 2, Of: 3, Value: exact.Int(4), Time: gametime.Hour, Total: gametime.Day,
		State: engine.Dead, Activity: "sleep", Parts: []engine.Fact{{Text: "d"}},
	}
	for kind := range sentences {
		for _, fact := range []engine.Fact{{}, full} {
			if fact.Kind = kind; strings.Contains(Say(fact), "template:") {
				t.Errorf("%s: %s", kind, Say(fact))
			}
		}
	}
}
