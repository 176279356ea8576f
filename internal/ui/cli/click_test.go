package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAnErrorAfterADoubleClickIsShownInTheBrowser(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems give a double click a window")
	}
	tooNew, err := os.ReadFile("../../app/campaign/testdata/format-2/campaign.recoup")
	if err != nil {
		t.Fatal(err)
	}
	// This is the last byte of user_version in SQLite's header.
	tooNew[63] = 99
	folder := t.TempDir()
	t.Chdir(folder)
	// A campaign where the program starts is the one that it opens.
	for name, text := range map[string]string{"campaign.recoup": string(tooNew), "xdg-open": "#!/bin/sh\necho \"$1\" >opened\n"} {
		if err := os.WriteFile(name, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	clicked := exec.CommandContext(t.Context(), "recoup")
	clicked.Env = []string{"DISPLAY=:0", "HOME=" + folder, "PATH=" + folder, "TMPDIR=" + folder}
	if clicked.Run() == nil {
		t.Fatal("it should have failed")
	}
	address, _ := os.ReadFile("opened")
	page, err := os.ReadFile(filepath.Base(strings.TrimSpace(string(address))))
	if err != nil || !strings.Contains(string(page), "&#34;campaign.recoup&#34; is in format 99") {
		t.Errorf("the browser was sent to %q, which reads %q (%v)", address, page, err)
	}
}
