package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/recoup-rpg/recoup/internal/app/command"
)

// TestRefusals plays the catalogue in testdata/refusals.txt. Lines that start with + set
// the scene, and each that starts with $ is followed by its exit status and message.
func TestRefusals(t *testing.T) {
	const path = "testdata/refusals.txt"
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	var got strings.Builder
	for line := range strings.Lines(string(want)) {
		switch line[0] {
		case '+':
			got.WriteString(line)
			if status, message := runIn(t, folder, line[2:]); status != 0 {
				t.Fatalf("%s%s", line, message)
			}
		case '$':
			before, _ := os.ReadFile(filepath.Join(folder, "campaign.recoup"))
			status, message := runIn(t, folder, line[2:])
			after, _ := os.ReadFile(filepath.Join(folder, "campaign.recoup"))
			if !bytes.Equal(before, after) || status == 0 || strings.Count(message, "\n") != 1 {
				t.Errorf("%swant one line, a failure and an unchanged campaign; got %d and %q", line, status, message)
			}
			fmt.Fprintf(&got, "%s  %d %s", line, status, message)
		case '\n':
			got.WriteString(line)
		}
	}
	if os.Getenv("UPDATE") != "" {
		want = []byte(got.String())
		if err := os.WriteFile(path, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func runIn(t *testing.T, folder, line string) (status int, message string) {
	t.Helper()
	words, err := command.Words(line)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "recoup", words...)
	cmd.Dir, cmd.Stderr, cmd.Env = folder, &stderr, append(os.Environ(), "RECOUP_FILE=")
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), stderr.String()
}
