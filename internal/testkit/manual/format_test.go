package manual_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var fragment = regexp.MustCompile("(?s)```toml\n(.*?)```")

func TestTheFormatsExamplesAreSoundAndChangeSomething(t *testing.T) {
	examples := fragment.FindAllStringSubmatch(read(t, "docs/ruleset-format.md"), -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "a.toml"), []byte("format = 1\nextends = \"rm2\"\n"+example[1]), 0o666); err != nil {
			t.Fatal(err)
		}
		for arguments, want := range map[string]string{"rules check a.toml": "no problems", "rules diff rm2 a.toml": "\n- "} {
			output, err := recoup(t, folder, arguments).CombinedOutput()
			if err != nil || !strings.Contains(string(output), want) || strings.Contains(string(output), "just the same") {
				t.Errorf("%s: %v\n%s\n%s", arguments, err, output, example[1])
			}
		}
	}
}

func TestTheFormatListsEveryExampleHouseRule(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(root, "examples/house-rules/*.toml"))
	if err != nil || len(paths) == 0 {
		t.Fatal("there are no examples", err)
	}
	for _, path := range paths {
		_, err := os.Stat(strings.TrimSuffix(path, ".toml") + ".scenario")
		if err != nil || !strings.Contains(read(t, "docs/ruleset-format.md"), filepath.Base(path)) {
			t.Errorf("%s lacks a scenario, or a line in the format's list", path)
		}
	}
}
