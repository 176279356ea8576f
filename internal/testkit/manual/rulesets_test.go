package manual_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/rules/builtin"
)

func TestEachRulesetsPageIsCurrent(t *testing.T) {
	books, err := builtin.All()
	if err != nil {
		t.Fatal(err)
	}
	index := "# The built-in rulesets\n\n" +
		"Each page is what `recoup rules show RULESET --markdown` prints, with the options at their defaults.\n\n" +
		"| Ruleset | Name | In short |\n|---|---|---|\n"
	for _, book := range books {
		page := strings.ReplaceAll(book.ID, "@", "-") + ".md"
		shown, err := recoup(t, t.TempDir(), "rules show "+book.ID+" --markdown").Output()
		if err != nil {
			t.Fatal(err)
		}
		keepCurrent(t, "docs/rulesets/"+page, string(shown))
		index += fmt.Sprintf("| [`%s`](%s) | %s | %s |\n", book.ID, page, book.Name, book.Summary)
	}
	keepCurrent(t, "docs/rulesets/README.md", index)
	if found, _ := os.ReadDir(filepath.Join(root, "docs/rulesets")); len(found) != len(books)+1 {
		t.Errorf("docs/rulesets has %d pages for %d rulesets and their index", len(found), len(books))
	}
}
