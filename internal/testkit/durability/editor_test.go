//go:build unix

package durability_test

import (
	"os"
	"strings"
	"syscall"
	"testing"
)

// The extended file is a pipe, which holds the command still after it has read house.toml, while the editor saves.
func TestAnEditorsSaveDuringAProposalIsKept(t *testing.T) {
	f := emptyFolder(t)
	const house, edit = "format = 1\nextends = \"base.toml\"\n", "# typed meanwhile\n"
	f.check(os.WriteFile(f.path("house.toml"), []byte(house), 0o666))
	f.check(os.WriteFile(f.path("plain.toml"), []byte(houseRules), 0o666))
	f.check(syscall.Mkfifo(f.path("base.toml"), 0o666))
	p := f.start("rules propose idea house.toml --topic t --summary s")

	pipe, err := os.OpenFile(f.path("base.toml"), os.O_WRONLY, 0)
	f.check(err)
	f.check(os.WriteFile(f.path("house.toml"), []byte(house+edit), 0o666))
	f.check(os.Rename(f.path("plain.toml"), f.path("base.toml")))
	_, err = pipe.WriteString(houseRules)
	f.check(err)
	f.check(pipe.Close())

	if err := p.Wait(); err != nil {
		t.Fatalf("%v: %s", err, &p.errs)
	}
	contents := f.contents()
	if text := contents["house.toml"]; !strings.HasPrefix(text, house+edit) || !strings.Contains(text, "[decision.idea]") {
		t.Errorf("got:\n%s", text)
	}
	if len(contents) != 2 {
		t.Errorf("the folder holds more than the two files: %q", contents)
	}
}
