// Package durability_test shows, with real processes and real files, that a campaign is not lost.
package durability_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/ui/cli"
)

// Variables by which a test steers the process that it starts.
const (
	beRecoup      = "TEST_BE_RECOUP"
	fileSizeLimit = "TEST_FILE_SIZE_LIMIT"
	otherUser     = "TEST_OTHER_USER"
	reportMemory  = "TEST_REPORT_MEMORY"
)

const campaignName = "campaign.recoup"

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv(beRecoup) == "" {
		// Under nohup the servers would ignore SIGHUP too, and never stop. A signal that is caught is not handed down.
		if signal.Ignored(syscall.SIGHUP) {
			signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
		}
		os.Exit(m.Run())
	}
	limitFileSize(os.Getenv(fileSizeLimit))
	giveUpRoot(os.Getenv(otherUser))
	status := cli.Main()
	if os.Getenv(reportMemory) != "" {
		// Not getrusage: on Linux, a child's peak starts from its parent's.
		report, _ := os.ReadFile("/proc/self/status")
		os.Stderr.Write(report)
	}
	os.Exit(status)
}

// folder is where a GM runs the program.
type folder struct {
	testing.TB
	dir string
	env []string
}

func emptyFolder(t testing.TB) folder { return folder{TB: t, dir: t.TempDir()} }

// withParty has two characters who can take any amount of damage.
func withParty(t testing.TB) folder {
	f := emptyFolder(t)
	f.must("new rm2")
	f.must("add Aria hits=1000000")
	f.must("add Brann hits=1000000")
	return f
}

func (f folder) with(name string, value int64) folder {
	f.env = append(slices.Clone(f.env), fmt.Sprintf("%s=%d", name, value))
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

type process struct {
	*exec.Cmd
	out, errs bytes.Buffer
}

func (f folder) command(words ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		panic(err)
	}
	cmd := exec.Command(self, words...)
	cmd.Dir, cmd.Env = f.dir, slices.Concat(os.Environ(), f.env, []string{beRecoup + "=1", "RECOUP_FILE=" + campaignName})
	return cmd
}

func (f folder) start(line string) *process {
	p := &process{Cmd: f.command(append(strings.Fields(line), "--json")...)}
	p.Stdout, p.Stderr = &p.out, &p.errs
	if err := p.Start(); err != nil {
		panic(err) // Writers start from goroutines of their own, where a test cannot be failed outright.
	}
	return p
}

func (f folder) must(line string) *process {
	f.Helper()
	p := f.start(line)
	if err := p.Wait(); err != nil {
		f.Fatalf("%s: %v: %s", line, err, &p.errs)
	}
	return p
}

func (p *process) refusal(t testing.TB) usererror.Error {
	t.Helper()
	var reply struct{ Error usererror.Error }
	if err := json.Unmarshal(p.errs.Bytes(), &reply); err != nil || p.ProcessState.ExitCode() != 1 || p.out.Len() > 0 {
		t.Fatalf("%v: want a refusal, got %v: %s%s", p.Args[1:], p.ProcessState, &p.out, &p.errs)
	}
	return reply.Error
}

// refuses checks that a line is refused for a cause, and that every file stays byte for byte as it was.
func (f folder) refuses(line string, code usererror.Code, cause string) {
	f.Helper()
	before := f.contents()
	p := f.start(line)
	_ = p.Wait()
	if got := p.refusal(f); got.Code != code || !strings.Contains(got.Message, cause) {
		f.Errorf("%s: got %s: %s; want %s: ...%s...", line, got.Code, got.Message, code, cause)
	}
	f.unchangedSince(before)
}

func (f folder) contents() map[string]string {
	f.Helper()
	entries, err := os.ReadDir(f.dir)
	f.check(err)
	contents := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(f.path(entry.Name()))
		contents[entry.Name()] = string(data)
	}
	return contents
}

func (f folder) unchangedSince(before map[string]string) {
	f.Helper()
	after := f.contents()
	for name, content := range after {
		if old, was := before[name]; !was || old != content {
			f.Errorf("%s is new or has changed", name)
		}
	}
	if len(after) < len(before) {
		f.Errorf("%d files have become %d", len(before), len(after))
	}
}

func (f folder) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// sql runs a statement behind the program's back, and gives the first value that it yields.
func (f folder) sql(name, statement string) (value string) {
	f.Helper()
	db, err := sql.Open("sqlite", f.path(name))
	f.check(err)
	defer db.Close()
	rows, err := db.Query(statement)
	f.check(err)
	defer rows.Close()
	if rows.Next() {
		f.check(rows.Scan(&value))
	}
	f.check(rows.Err())
	return value
}

// blows checks a campaign in which Aria and Brann are always hurt together, and gives the amounts in its log.
func (f folder) blows(name string) []int64 {
	f.Helper()
	var status view.Status
	var log view.Log
	f.check(json.Unmarshal(f.must("status -f "+name).out.Bytes(), &status))
	f.check(json.Unmarshal(f.must("log --all -f "+name).out.Bytes(), &log))
	if verdict := f.sql(name, "PRAGMA integrity_check"); verdict != "ok" {
		f.Fatalf("%s: %s", name, verdict)
	}
	var amounts []int64
	var sum int64
	for i, entry := range log.Entries {
		var amount int64
		if _, err := fmt.Sscanf(entry.Command, "damage party %d", &amount); err == nil {
			amounts, sum = append(amounts, amount), sum+amount
		}
		if entry.Number != int64(i+1) {
			f.Errorf("%s: entry %d is numbered %d", name, i+1, entry.Number)
		}
	}
	if len(status.Characters) != 2 {
		f.Fatalf("%s has %d characters, want 2", name, len(status.Characters))
	}
	for _, c := range status.Characters {
		if taken := c.Pools["hits"].Taken; taken != sum {
			f.Errorf("%s: %s has taken %d, and the log says %d", name, c.Name, taken, sum)
		}
	}
	return amounts
}

// undo gives the entry that was taken back.
func (f folder) undo() view.Entry {
	f.Helper()
	var undo view.Entry
	var log view.Log
	f.check(json.Unmarshal(f.must("undo").out.Bytes(), &undo))
	f.check(json.Unmarshal(f.must("log --all").out.Bytes(), &log))
	return log.Entries[undo.Target-1]
}

func blow(amount int64) string { return fmt.Sprintf("damage party %d", amount) }

// fewer shrinks a count under -short.
func fewer(n int64) int64 {
	if testing.Short() {
		return n / 5
	}
	return n
}
