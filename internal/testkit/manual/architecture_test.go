package manual_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheArchitecturePageListsEveryPackage(t *testing.T) {
	var listed []string
	inCode := regexp.MustCompile("`([a-z]+)`")
	for line := range strings.Lines(read(t, "docs/architecture.md")) {
		if names := inCode.FindAllStringSubmatch(line, -1); strings.HasPrefix(line, "| `") {
			for _, name := range names[1:] {
				listed = append(listed, filepath.Join(root, "internal", names[0][1], name[1]))
			}
		}
	}
	found, err := filepath.Glob(filepath.Join(root, "internal", "*", "*"))
	if diff := cmp.Diff(found, slices.Sorted(slices.Values(listed))); err != nil || diff != "" {
		t.Errorf("%v (-on the disk +on the page):\n%s", err, diff)
	}
}
