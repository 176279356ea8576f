package recoup_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// TestAnotherModuleCanUseTheLibrary builds the manual's program where internal packages are out of reach.
func TestAnotherModuleCanUseTheLibrary(t *testing.T) {
	page, err := os.ReadFile("docs/library.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```.*?```text\n(.*?)```").FindSubmatch(page)
	here, err := os.Getwd()
	if err != nil || blocks == nil {
		t.Fatal("the page has no program with its output", err)
	}
	folder := t.TempDir()
	for name, text := range map[string]string{
		"main.go": string(blocks[1]),
		"go.mod":  "module example.com/table\n\ngo 1.26.0\n",
		"go.work": "go 1.26.0\n\nuse .\nuse " + strconv.Quote(here) + "\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var complaints strings.Builder
	run := exec.CommandContext(t.Context(), "go", "run", ".")
	run.Dir, run.Env, run.Stderr = folder, append(os.Environ(), "GOFLAGS=", "GOWORK="), &complaints
	if output, err := run.Output(); err != nil || string(output) != string(blocks[2]) {
		t.Errorf("got %v\n%s%s", err, output, &complaints)
	}
}
