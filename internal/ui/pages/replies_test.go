package pages

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
)

// Go cannot list the types that satisfy an interface, so this finds the replies in their source.
func TestEveryReplyHasAPage(t *testing.T) {
	source := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	paths, _ := filepath.Glob("../../app/dispatch/*.go")
	var all strings.Builder
	for _, path := range paths {
		all.WriteString(source(path))
	}
	replies := regexp.MustCompile(`(?m)^func \((?:\w+ )?\*?([A-Z]\w*)\) Text\(\) string`).FindAllStringSubmatch(all.String(), -1)
	if len(replies) == 0 {
		t.Fatal("found no replies")
	}
	// Only the terminal saves a ruleset's file, and a player's page has no command bar.
	neverShown := map[string]bool{"Saved": true, "PlayerStatus": true}
	cases := source("replies.go")
	for _, reply := range replies {
		if name := reply[1]; !neverShown[name] && !strings.Contains(cases, "case dispatch."+name+":") {
			t.Errorf("replyHTML has no case for dispatch.%s", name)
		}
	}
}

func TestKeepingTheRulesIsShown(t *testing.T) {
	html, err := new(Request).replyHTML(dispatch.Kept{Rules: "rm2"})
	if err != nil || !strings.Contains(string(html), "keeps its copy of the rules") {
		t.Errorf("got %q, %v", html, err)
	}
}
