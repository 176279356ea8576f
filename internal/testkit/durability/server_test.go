//go:build unix

package durability_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
)

type server struct {
	*process
	f           folder
	host, token string
}

func (f folder) serve() server {
	f.Helper()
	p := &process{Cmd: f.command("serve", "--addr", "127.0.0.1:0", "--no-open")}
	p.Stderr = &p.errs
	out, err := p.StdoutPipe()
	f.check(err)
	f.check(p.Start())
	f.Cleanup(func() { _, _ = p.Process.Kill(), p.Wait() })
	first, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		f.Fatalf("serve: %v: %s", p.Wait(), &p.errs)
	}
	link, err := url.Parse(strings.TrimSpace(first))
	f.check(err)
	return server{p, f, link.Host, link.Query().Get("token")}
}

// send takes headers as names and values in turn.
func (s server) send(token, method, path, body string, headers ...string) (status int, answer string) {
	s.f.Helper()
	request, err := http.NewRequest(method, "http://"+s.host+path, strings.NewReader(body))
	s.f.check(err)
	request.Header.Set("Authorization", "Bearer "+token)
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := http.DefaultClient.Do(request)
	s.f.check(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	s.f.check(err)
	return response.StatusCode, string(text)
}

func (s server) want(wantStatus int, line string, headers ...string) string {
	s.f.Helper()
	status, answer := s.send(s.token, http.MethodPost, "/api/v1/commands", fmt.Sprintf(`{"line": %q}`, line), headers...)
	if status != wantStatus {
		s.f.Fatalf("%s: got %d: %s", line, status, answer)
	}
	return answer
}

func (s server) page(path string) string {
	_, page := s.send(s.token, http.MethodGet, path, "")
	return page
}

func (s server) stop(signals ...os.Signal) error {
	for _, signal := range signals {
		_ = s.Process.Signal(signal)
	}
	return s.Wait()
}

// dailyBackups gives their names from the folder.
func (f folder) dailyBackups() (names []string) {
	paths, _ := filepath.Glob(f.path("recoup-backups/*.recoup"))
	for _, path := range paths {
		names = append(names, filepath.Join("recoup-backups", filepath.Base(path)))
	}
	return names
}

func (f folder) copy(from, to string) {
	f.Helper()
	data, err := os.ReadFile(f.path(from))
	f.check(err)
	f.check(os.WriteFile(f.path(to), data, 0o666))
}

func (f folder) wantBlows(name string, want ...int64) {
	f.Helper()
	// The name may have spaces, at which a line is split.
	f.copy(name, ".looked-at")
	if got := f.blows(".looked-at"); !slices.Equal(got, want) {
		f.Errorf("%s has %v, want %v", name, got, want)
	}
}

func TestClosingTheTerminalMakesTheLastBackup(t *testing.T) {
	f := withParty(t)
	s := f.serve()
	s.want(200, blow(7))
	if err := s.stop(syscall.SIGHUP, syscall.SIGHUP); err != nil {
		t.Fatalf("%v: %s", err, &s.errs)
	}
	f.wantBlows(f.dailyBackups()[0], 7)
}

func TestAFailedLastBackupIsReported(t *testing.T) {
	f := withParty(t)
	f.check(os.WriteFile(f.path("recoup-backups"), nil, 0o666))
	s := f.serve()
	s.want(200, blow(7))
	if err := s.stop(os.Interrupt); err == nil || !strings.Contains(s.errs.String(), "last backup could not be made") {
		t.Errorf("got %v: %s", err, &s.errs)
	}
}

func TestServeOffersTheBackupsOfAMissingOrDamagedCampaign(t *testing.T) {
	for name, spoil := range map[string]func(f folder){
		"missing":   func(f folder) { f.check(os.Remove(f.path(campaignName))) },
		"cut short": func(f folder) { f.check(os.Truncate(f.path(campaignName), 5000)) },
		"empty":     func(f folder) { f.check(os.Truncate(f.path(campaignName), 0)) },
		"zeros":     func(f folder) { f.check(os.WriteFile(f.path(campaignName), make([]byte, 9000), 0o666)) },
		"nonsense":  func(f folder) { f.sql(campaignName, "UPDATE part SET data = '{' WHERE name = 'clock'") },
	} {
		t.Run(name, func(t *testing.T) {
			f := withParty(t)
			f.must(blow(7))
			f.check(f.serve().stop(os.Interrupt))
			spoil(f)
			s := f.serve()
			offer := regexp.MustCompile(`name="backup" value="(\w+)"`).FindStringSubmatch(s.page("/"))
			if offer == nil {
				t.Fatal("no backup is offered")
			}
			s.send(s.token, http.MethodPost, "/start/open?backup="+offer[1], "")
			if status := s.want(200, "status Aria"); !strings.Contains(status, `"taken":7`) {
				t.Errorf("got %s", status)
			}
			f.check(s.stop(os.Interrupt))
		})
	}
}

func TestAServerGoesOnWithARestoredCampaign(t *testing.T) {
	f := withParty(t)
	f.must("backup early.recoup")
	s := f.serve()
	s.want(200, blow(7))
	pageID := regexp.MustCompile(`data-campaign="(\w+)"`).FindStringSubmatch(s.page("/"))[1]
	f.must("restore early.recoup")
	s.want(409, blow(1), "Recoup-Campaign", pageID)
	s.want(200, blow(2))
	f.check(s.stop(os.Interrupt))
	f.wantBlows(campaignName, 2)
	f.wantBlows("campaign.before-restore.recoup", 7)
}

func TestInviteAndRevokeAreDoneOnceForAKey(t *testing.T) {
	for name, f := range map[string]folder{"new": withParty(t), "format 1": inFormat1(t)} {
		s := f.serve()
		wantRepeated := func(line, key, first string) {
			if again := s.want(200, line, "Idempotency-Key", key); again != first {
				t.Errorf("%s: %s gave %s, and then %s", name, line, first, again)
			}
		}
		wantRepeated("invite --gm", "a", s.want(200, "invite --gm", "Idempotency-Key", "a"))
		revoked := s.want(200, "revoke --all", "Idempotency-Key", "b")
		s.want(200, "invite --screen")
		s.want(200, "note Hello", "Idempotency-Key", "c")
		s.want(409, "revoke --screen", "Idempotency-Key", "b")
		s.want(409, "revoke --screen", "Idempotency-Key", "c")
		s.want(409, "note Hello", "Idempotency-Key", "b")
		_ = s.stop(os.Kill)

		s = f.serve()
		wantRepeated("revoke --all", "b", revoked)
		s.want(409, "invite --gm", "Idempotency-Key", "a")
		if links := s.want(200, "invite --list"); strings.Count(links, `"number"`) != 1 {
			t.Errorf("%s: the links are %s", name, links)
		}
	}
}

func TestACommandThatCannotPrintSaysThatItWasSaved(t *testing.T) {
	reader, closedPipe, err := os.Pipe()
	f := withParty(t)
	f.check(err)
	f.check(reader.Close())
	outputs := []*os.File{closedPipe}
	if fullDisk, err := os.OpenFile("/dev/full", os.O_WRONLY, 0); err == nil {
		outputs = append(outputs, fullDisk)
	}
	for i, output := range outputs {
		for line, saved := range map[string]bool{
			blow(1): true, blow(1) + " --json": true, "invite Aria": true, fmt.Sprint("backup copy", i): true,
			fmt.Sprint("new rm2 -f new", i): true, "status": false, blow(1) + " --dry-run": false,
		} {
			p := &process{Cmd: f.command(strings.Fields(line)...)}
			p.Stdout, p.Stderr = output, &p.errs
			_ = p.Run()
			status := p.ProcessState.ExitCode()
			if strings.Contains(p.errs.String(), "was saved") != saved || (status == 3) != saved || status == 0 {
				t.Errorf("%s into %s: %v: %s", line, output.Name(), p.ProcessState, &p.errs)
			}
		}
		f.check(output.Close())
	}
	if got := f.blows(campaignName); len(got) != 2*len(outputs) {
		t.Errorf("stored %v", got)
	}
}
