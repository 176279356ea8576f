package cli_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestServeWithOtherProcesses(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent an interrupt there")
	}
	t.Chdir(t.TempDir())
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	// testscript.Main has put the program on PATH.
	recoup := func(line string) []byte {
		t.Helper()
		out, err := exec.Command("recoup", strings.Fields(line)...).Output()
		check(err)
		return out
	}
	server := exec.CommandContext(t.Context(), "recoup", "serve", "--addr", "127.0.0.1:0", "--no-open")
	out, err := server.StdoutPipe()
	check(err)
	check(server.Start())
	first, err := bufio.NewReader(out).ReadString('\n')
	check(err)
	link, err := url.Parse(strings.TrimSuffix(first, "\n"))
	check(err)

	recoup("new rm2")
	recoup("add Aria hits=42")
	var invited struct{ Token, URL string }
	// The server takes a moment to notice a campaign that is younger than itself.
	for try := 0; try < 200 && !strings.Contains(invited.URL, link.Host); try++ {
		check(json.Unmarshal(recoup("invite Aria --json"), &invited))
	}
	request, err := http.NewRequest(http.MethodGet, "http://"+link.Host+"/api/v1/events", nil)
	check(err)
	request.Header.Set("Authorization", "Bearer "+invited.Token)
	response, err := http.DefaultClient.Do(request)
	check(err)
	defer response.Body.Close()
	if want := "http://" + link.Host + "/?token=" + invited.Token; invited.URL != want {
		t.Errorf("wanted the link %s, got %s", want, invited.URL)
	}

	events := bufio.NewReader(response.Body)
	recoup("damage Aria 5")
	for line := ""; !strings.Contains(line, `"current":37`); check(err) {
		line, err = events.ReadString('\n')
	}
	recoup("revoke Aria")
	_, err = io.ReadAll(events)
	check(err)
	check(server.Process.Signal(os.Interrupt))
	check(server.Wait())
}

func TestNoArgumentsOnADesktopWithNoTerminalServes(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems show a double click in other ways")
	}
	t.Chdir(t.TempDir())
	// With no PATH, there is no browser to open.
	home := t.TempDir()
	desktop := []string{"DISPLAY=:0", "HOME=" + home}
	piped := exec.CommandContext(t.Context(), "recoup")
	piped.Env = desktop
	if out, err := piped.Output(); err != nil || !strings.Contains(string(out), "Usage:") {
		t.Errorf("a pipe should get the help, and got %q and %v", out, err)
	}

	journal, err := os.Create("journal")
	if err != nil {
		t.Fatal(err)
	}
	defer journal.Close()
	clicked := exec.CommandContext(t.Context(), "recoup")
	clicked.Env, clicked.Stdout = desktop, journal
	told, err := clicked.StderrPipe()
	if err := errors.Join(err, clicked.Start()); err != nil {
		t.Fatal(err)
	}
	if first, _ := bufio.NewReader(told).ReadString('\n'); !strings.Contains(first, "for the campaigns in "+home+"/Recoup campaigns.") {
		t.Errorf("wanted the table, got %q", first)
	}
	_ = clicked.Process.Kill()
	_ = clicked.Wait()
}

func TestACampaignsFileAloneServesIt(t *testing.T) {
	t.Chdir(t.TempDir())
	const file = "The Ford.Recoup"
	out, err := exec.CommandContext(t.Context(), "recoup", file).CombinedOutput()
	if err == nil || !strings.Contains(string(out), "no campaign at") {
		t.Errorf("a file that is not there gave %q and %v", out, err)
	}
	if out, err := exec.CommandContext(t.Context(), "recoup", file, "new", "rm2").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	opened := exec.CommandContext(t.Context(), "recoup", file, "--no-open")
	told, err := opened.StderrPipe()
	if err := errors.Join(err, opened.Start()); err != nil {
		t.Fatal(err)
	}
	if first, _ := bufio.NewReader(told).ReadString('\n'); !strings.Contains(first, "for "+file+".") {
		t.Errorf("wanted the table, got %q", first)
	}
	_ = opened.Process.Kill()
	_ = opened.Wait()
}
