// Package manual_test keeps the README and docs/ true. UPDATE=1 rewrites what is generated.
package manual_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/recoup-rpg/recoup/internal/ui/cli"
)

const root = "../../.."

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"recoup": func() { os.Exit(cli.Main()) }})
}

func read(t *testing.T, page string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, page))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func keepCurrent(t *testing.T, page, want string) {
	t.Helper()
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(filepath.Join(root, page), []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(read(t, page), want); diff != "" {
		t.Errorf("%s is out of date: run UPDATE=1 go test ./internal/testkit/manual (-page +now)\n%s", page, diff)
	}
}

func pages(t *testing.T) []string {
	t.Helper()
	all := []string{"README.md"}
	for _, pattern := range []string{"docs/*.md", "docs/*/*.md"} {
		found, err := filepath.Glob(filepath.Join(root, pattern))
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range found {
			all = append(all, strings.TrimPrefix(filepath.ToSlash(path), root+"/"))
		}
	}
	return all
}

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors are a page's headings as GitHub spells them in links.
func anchors(text string) (all []string) {
	for _, found := range heading.FindAllStringSubmatch(text, -1) {
		all = append(all, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return all
}

// archived lists the files and folders that a release's archive has.
func archived(t *testing.T) (all []string) {
	t.Helper()
	_, list, _ := strings.Cut(read(t, ".goreleaser.yaml"), "    files:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for line := range strings.Lines(list) {
		all = append(all, strings.Trim(line, " -\n"))
	}
	return all
}

func TestLinksLeadSomewhereInARelease(t *testing.T) {
	shipped := archived(t)
	for _, page := range append(pages(t), "CHANGELOG.md", "NOTICE.md") {
		for _, link := range localLink.FindAllStringSubmatch(read(t, page), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			top, _, _ := strings.Cut(filepath.ToSlash(target), "/")
			if _, err := os.Stat(filepath.Join(root, target)); err != nil || !slices.Contains(shipped, top) {
				t.Errorf("%s links to %s, which is not in a release's archive", page, target)
			} else if anchor != "" && !slices.Contains(anchors(read(t, target)), anchor) {
				t.Errorf("%s links to #%s, which %s does not have", page, anchor, target)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := read(t, "README.md")
	for _, page := range pages(t)[1:] {
		if strings.Count(page, "/") == 1 && !strings.Contains(readme, "("+page+")") {
			t.Errorf("the README does not link to %s", page)
		}
	}
}
