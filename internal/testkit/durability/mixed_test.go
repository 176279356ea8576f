//go:build unix

package durability_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
)

var (
	mixedSeed  = flag.Uint64("mixed.seed", 1, "the seed of TestMishapsLoseNoCommandAndReviveNoLink")
	mixedSteps = flag.Int64("mixed.steps", 150, "how many steps it takes")
)

// mishaps is a GM to whom everything happens. The seed fixes the steps; where a kill lands depends on the machine too.
type mishaps struct {
	folder
	killer
	// choose is apart from the killer's numbers, so that timing does not change the order of the steps.
	choose       *rand.Rand
	count, kills int64
	acknowledged []string
	revoked      []string
}

func (m *mishaps) next() int64 {
	m.count++
	return m.count
}

// try runs a command, kills one in three, and reports whether it was acknowledged.
func (m *mishaps) try(words ...string) bool {
	p := &process{Cmd: m.command(words...)}
	p.Stdout, p.Stderr = &p.out, &p.errs
	m.check(p.Start())
	if m.choose.IntN(3) == 0 {
		m.kill(p, func() bool { return exists(m.path(journalName)) })
	} else {
		_ = p.Wait()
	}
	switch p.ProcessState.ExitCode() {
	case 0:
	case -1:
		m.kills++
	default:
		m.Fatalf("%q was refused: %s", words, &p.errs)
	}
	return p.acknowledged()
}

func (m *mishaps) play() {
	if line := blow(m.next()); m.try(strings.Fields(line)...) {
		m.acknowledged = append(m.acknowledged, line)
	}
}

func (m *mishaps) startCampaign() {
	for _, line := range []string{"new rm2 --seed 1", "add Aria hits=1000000", "add Brann hits=1000000"} {
		m.must(line)
	}
}

// revoke ends a link that a backup has.
func (m *mishaps) revoke() {
	var invited struct{ Token string }
	m.check(json.Unmarshal(m.must("invite --gm").out.Bytes(), &invited))
	m.backUp()
	if m.choose.IntN(2) == 0 {
		s := m.serve()
		s.want(200, "revoke "+invited.Token)
		_ = s.stop(os.Kill)
	} else if !m.try("revoke", invited.Token) {
		return
	}
	m.revoked = append(m.revoked, invited.Token)
}

func (m *mishaps) backUp() { m.try("backup", fmt.Sprint("copy-", m.next(), ".recoup")) }

// serveUntil plays at a table, tries every revoked link there, and ends it with a signal.
func (m *mishaps) serveUntil(signal os.Signal) {
	s := m.serve()
	line := blow(m.next())
	s.want(200, line)
	m.acknowledged = append(m.acknowledged, line)
	for _, token := range m.revoked {
		if status, _ := s.send(token, http.MethodGet, "/api/v1/status", ""); status != http.StatusUnauthorized {
			m.Errorf("a revoked link got %d", status)
		}
	}
	if err := s.stop(signal); signal == os.Kill {
		m.kills++
	} else if err != nil {
		m.Fatalf("%v: %s", err, &s.errs)
	}
}

// files gives every campaign and backup that a GM can see.
func (m *mishaps) files() []string {
	names := m.dailyBackups()
	paths, _ := filepath.Glob(m.path("*.recoup"))
	for _, path := range paths {
		// The damaged files that a restore kept are the only short ones.
		if info, err := os.Stat(path); err == nil && info.Size() > cutTo {
			names = append(names, filepath.Base(path))
		}
	}
	return names
}

const cutTo = 5000

func (m *mishaps) anyBackup() string {
	names := slices.DeleteFunc(m.files(), func(name string) bool { return name == campaignName })
	return names[int(m.choose.Float64()*float64(len(names)))]
}

func (m *mishaps) restore() { m.try("restore", m.anyBackup()) }

func (m *mishaps) renameAndStartAnother() {
	// The manual says that a journal must go with its campaign. Opening the campaign uses it up.
	m.must("status")
	m.check(os.Rename(m.path(campaignName), m.path(fmt.Sprint("renamed-", m.next(), ".recoup"))))
	m.startCampaign()
}

// destroy does away with the campaign's file after the table was closed, so that only the daily backup has its last commands.
func (m *mishaps) destroy() {
	earlier := fmt.Sprint("earlier-", m.next(), ".recoup")
	m.must("backup " + earlier)
	m.serveUntil([]os.Signal{os.Interrupt, syscall.SIGHUP, syscall.SIGTERM}[m.choose.IntN(3)])
	switch m.choose.IntN(4) {
	case 0:
		m.check(os.Remove(m.path(campaignName)))
		m.startCampaign()
	case 1:
		m.copy(m.anyBackup(), campaignName)
	case 2:
		m.copy(earlier, campaignName)
	default:
		m.check(os.Truncate(m.path(campaignName), cutTo))
		words := []string{"restore", m.anyBackup()}
		for !m.try(words...) {
		}
	}
	m.serveUntil(os.Interrupt)
}

func TestMishapsLoseNoCommandAndReviveNoLink(t *testing.T) {
	f := emptyFolder(t)
	m := &mishaps{folder: f, choose: rand.New(rand.NewPCG(*mixedSeed, 0))}
	m.startCampaign()
	m.killer = killerOf(f, "backup first.recoup")
	steps := []func(){
		m.play, m.play, m.play, m.revoke, m.backUp, m.restore, m.restore, m.renameAndStartAnother, m.destroy,
		func() { m.serveUntil(os.Kill) },
	}
	for range fewer(*mixedSteps) {
		steps[m.choose.IntN(len(steps))]()
	}

	stored := map[string]bool{}
	for _, name := range m.files() {
		c, err := campaign.Open(t.Context(), m.path(name))
		m.check(err)
		m.check(c.Read(t.Context(), func(r *campaign.Reading) error {
			for _, token := range m.revoked {
				if _, err := r.Holder(campaign.HashOf(token)); !errors.Is(err, campaign.ErrNoSuchToken) {
					t.Errorf("a revoked link works in %s (%v)", name, err)
				}
			}
			log := r.Log("", 0)
			for _, entry := range log.Entries {
				stored[entry.Command] = true
			}
			return nil
		}))
		m.check(c.Close())
		if verdict := m.sql(name, "PRAGMA integrity_check"); verdict != "ok" {
			t.Errorf("%s: %s", name, verdict)
		}
	}
	for _, line := range m.acknowledged {
		if !stored[line] {
			t.Errorf("%q was acknowledged, and is in no file", line)
		}
	}
	t.Logf("%d kills, %d commands acknowledged, %d links revoked, %d files", m.kills, len(m.acknowledged), len(m.revoked), len(m.files()))
	if m.kills == 0 || len(m.acknowledged) == 0 || len(m.revoked) == 0 {
		t.Error("too little happened to show anything")
	}
}
