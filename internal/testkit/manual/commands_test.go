package manual_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/command"
)

const (
	generatedFromHere = "<!-- The entries below are generated from the verb table. -->\n"
	generatedToHere   = "\n<!-- End of the generated part. -->\n"
)

func TestTheCommandReferenceIsCurrent(t *testing.T) {
	introduction, rest, _ := strings.Cut(read(t, "docs/commands.md"), generatedFromHere)
	_, appendix, found := strings.Cut(rest, generatedToHere)
	if !found {
		t.Fatal("the page has lost a marker")
	}
	var page strings.Builder
	page.WriteString(introduction + generatedFromHere)
	for _, group := range command.Groups {
		fmt.Fprintf(&page, "\n## %s\n", group.Title)
		for _, verb := range group.Verbs {
			writeVerb(&page, verb)
		}
	}
	keepCurrent(t, "docs/commands.md", page.String()+generatedToHere+appendix)
}

func writeVerb(page *strings.Builder, verb *command.Verb) {
	fmt.Fprintf(page, "\n### `%s`\n\n%s\n", strings.TrimSpace(verb.Name+" "+verb.Args), strings.TrimSpace(verb.Summary+". "+verb.Details))
	if len(verb.Aliases) > 0 {
		fmt.Fprintf(page, "Also spelt `%s`.\n", strings.Join(verb.Aliases, "`, `"))
	}
	fmt.Fprintf(page, "\n    recoup %s\n", verb.Example)
	if len(verb.Flags) > 0 {
		page.WriteString("\n")
	}
	for _, flag := range verb.Flags {
		fmt.Fprintf(page, "- `%s`: %s\n", flag, flag.Summary)
	}
}
