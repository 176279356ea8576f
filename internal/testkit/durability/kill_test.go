package durability_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// killer ends processes at random moments.
type killer struct {
	*rand.Rand
	// lifetime is how long such a process takes if left alone.
	lifetime time.Duration
}

func killerOf(f folder, line string) killer {
	began := time.Now()
	f.must(line)
	return killer{rand.New(rand.NewPCG(3, 200)), time.Since(began)}
}

// kill strikes at any moment of a process's life or, since most of that is
// starting up, as often just after writing has shown that it has begun.
func (k killer) kill(p *process, writing func() bool) {
	ended := make(chan struct{})
	go func() {
		_ = p.Wait()
		close(ended)
	}()
	isOver := func() bool {
		select {
		case <-ended:
			return true
		default:
			return false
		}
	}
	delay := time.Duration(k.Int64N(int64(k.lifetime * 3 / 2)))
	if k.IntN(2) == 0 {
		for delay /= 1 << k.IntN(10); !writing() && !isOver(); {
		}
	}
	select {
	case <-ended:
	case <-time.After(delay):
		_ = p.Process.Kill()
		<-ended
	}
}

// acknowledged is true from the first byte of the answer, which may come before the process ends.
func (p *process) acknowledged() bool { return p.out.Len() > 0 }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (f folder) hasDraft() bool {
	drafts, _ := filepath.Glob(f.path(".recoup-*"))
	return len(drafts) > 0
}

func TestKilledWritersLoseNothingAndLeaveNothingHalfDone(t *testing.T) {
	f := withParty(t)
	k := killerOf(f, blow(1))
	journal := f.path(campaignName + "-journal")
	acknowledged := []int64{1}
	var killed, midWrite int64
	for amount := int64(2); killed < fewer(200); amount++ {
		old, _ := os.Stat(journal)
		writing := func() bool {
			now, err := os.Stat(journal)
			return err == nil && (old == nil || !now.ModTime().Equal(old.ModTime()))
		}
		p := f.start(blow(amount))
		k.kill(p, writing)
		if p.errs.Len() > 0 {
			t.Fatalf("the writer after a killed one was refused: %s", &p.errs)
		}
		if p.acknowledged() {
			acknowledged = append(acknowledged, amount)
		}
		if !p.ProcessState.Success() {
			killed++
		}
		if writing() {
			midWrite++
		}
	}
	stored := f.blows(campaignName)
	t.Logf("%d killed, %d of them in a transaction; %d commands acknowledged, %d stored", killed, midWrite, len(acknowledged), len(stored))
	for _, amount := range acknowledged {
		if !slices.Contains(stored, amount) {
			t.Errorf("%q was acknowledged, and is lost", blow(amount))
		}
	}
	if midWrite == 0 {
		t.Error("no writer was killed in a transaction, so nothing was shown")
	}
	// The undo stack is written in the same transaction, so it must agree with the log too.
	for _, amount := range slices.Backward(stored[max(len(stored)-10, 0):]) {
		if undone := f.undo(); undone.Command != blow(amount) {
			t.Fatalf("want %q taken back, got %q", blow(amount), undone.Command)
		}
	}
}

func TestKilledNewLeavesAWholeCampaignOrNone(t *testing.T) {
	k := killerOf(emptyFolder(t), "new rm2")
	for range fewer(30) {
		f := emptyFolder(t)
		p := f.start("new rm2")
		k.kill(p, f.hasDraft)
		if !exists(f.path(campaignName)) {
			if p.acknowledged() {
				t.Fatal("new was acknowledged, and there is no campaign")
			}
			f.must("new rm2")
		}
		f.must("add Aria hits=5")
		for name := range f.contents() {
			if name != campaignName && !strings.HasPrefix(name, ".") {
				t.Errorf("%s was left in view", name)
			}
		}
	}
}

func TestKilledBackupLeavesAWholeCopyOrNone(t *testing.T) {
	f := withParty(t)
	f.must(blow(7))
	k := killerOf(f, "backup first.recoup")
	for i := range fewer(20) {
		into := emptyFolder(t)
		name := fmt.Sprintf("../%s/%d.recoup", filepath.Base(into.dir), i)
		p := f.start("backup " + name)
		k.kill(p, into.hasDraft)
		if (p.acknowledged() || exists(f.path(name))) && !slices.Equal(f.blows(name), []int64{7}) {
			t.Errorf("%s is not a whole copy", name)
		}
	}
}

func TestOldDraftsAreClearedAway(t *testing.T) {
	f := emptyFolder(t)
	yesterday := time.Now().Add(-24 * time.Hour)
	for _, name := range []string{".recoup-AAAAAAAAAA.tmp", ".recoup-notes.tmp"} {
		f.check(os.WriteFile(f.path(name), nil, 0o666))
		f.check(os.Chtimes(f.path(name), yesterday, yesterday))
	}
	f.check(os.WriteFile(f.path(".recoup-BBBBBBBBBB.tmp"), nil, 0o666))
	f.must("new rm2")
	for name, want := range map[string]bool{".recoup-AAAAAAAAAA.tmp": false, ".recoup-notes.tmp": true, ".recoup-BBBBBBBBBB.tmp": true} {
		if exists(f.path(name)) != want {
			t.Errorf("%s: want kept=%t", name, want)
		}
	}
}

func TestAnOldJournalCannotSpoilANewCampaign(t *testing.T) {
	f := emptyFolder(t)
	journal := f.path(campaignName + "-journal")
	f.check(os.WriteFile(journal, []byte("\xd9\xd5\x05\xf9\x20\xa1\x63\xd7"), 0o666))
	f.refuses("new rm2", usererror.Conflict, "-journal")

	f.check(os.WriteFile(journal, make([]byte, 512), 0o666))
	f.must("new rm2")
	if answer := f.must("add Aria hits=5").out.Bytes(); !json.Valid(answer) || exists(journal) {
		t.Errorf("a journal that was never in force should be ignored and dropped: %s", answer)
	}
}
