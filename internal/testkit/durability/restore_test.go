//go:build unix

package durability_test

import (
	"database/sql"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

const (
	journalName = campaignName + "-journal"
	replaced    = "campaign.before-restore.recoup"
)

// crash leaves the campaign and its journal as a writer would that was killed after it had begun to change the file.
func (f folder) crash() {
	f.Helper()
	f.copy(campaignName, ".writing")
	db, err := sql.Open("sqlite", f.path(".writing"))
	f.check(err)
	defer db.Close()
	db.SetMaxOpenConns(1)
	// With so small a cache, SQLite has to write before the commit.
	_, err = db.Exec(`PRAGMA cache_size = 1; BEGIN; UPDATE campaign SET undo_top = 0; UPDATE entry SET record = record || ' ';
		UPDATE part SET data = data || hex(zeroblob(50000))`)
	f.check(err)
	f.copy(".writing", campaignName)
	f.copy(".writing-journal", journalName)
}

// crashedAfterBackup has a blow of 1 in early.recoup, and one of 2 as well in the campaign.
func crashedAfterBackup(t *testing.T) folder {
	f := withParty(t)
	f.must(blow(1))
	f.must("backup early.recoup")
	f.must(blow(2))
	f.crash()
	return f
}

func TestRestoreAfterACrashKeepsBothWhole(t *testing.T) {
	f := crashedAfterBackup(t)
	f.must("restore early.recoup")
	f.wantBlows(campaignName, 1)
	f.wantBlows(replaced, 1, 2)
	if exists(f.path(journalName)) {
		t.Error("a journal is left")
	}
	f.must("restore " + replaced)
	f.wantBlows(campaignName, 1, 2)
	f.wantBlows("campaign.before-restore-2.recoup", 1)
}

func TestABackupCopiedOverACrashIsNotDamagedByItsJournal(t *testing.T) {
	for _, fix := range []func(folder){
		func(f folder) { f.check(os.Remove(f.path(journalName))) },
		func(f folder) { f.must("restore early.recoup") },
	} {
		f := crashedAfterBackup(t)
		f.copy("early.recoup", campaignName)
		f.refusesAll("which a crash left behind")
		fix(f)
		f.wantBlows(campaignName, 1)
	}
}

func TestRestoreReplacesADamagedOrMissingCampaign(t *testing.T) {
	f := crashedAfterBackup(t)
	f.check(os.Remove(f.path(campaignName)))
	f.must("restore early.recoup")
	f.wantBlows(campaignName, 1)

	f.check(os.WriteFile(f.path(campaignName), []byte("spoilt"), 0o666))
	f.must("restore early.recoup")
	f.wantBlows(campaignName, 1)
	if f.contents()["campaign.before-restore-2.recoup"] != "spoilt" {
		t.Error("the damaged file was not kept")
	}
}

func TestARestoreThatIsRefusedChangesNothing(t *testing.T) {
	f := withParty(t)
	for _, name := range []string{"good", "short", "nonsense"} {
		f.must("backup " + name)
	}
	f.check(os.Truncate(f.path("short"), 5000))
	f.sql("nonsense", "UPDATE part SET data = '{' WHERE name = 'clock'")
	f.refuses("restore short", usererror.Storage, `"short" is damaged`)
	f.refuses("restore nonsense", usererror.Invalid, `"nonsense" is damaged`)
	f.refuses("restore nothing", usererror.NotFound, "no such file")
	f.refuses("restore ./"+campaignName, usererror.Invalid, "the campaign itself")
	f.check(os.Chmod(f.path(campaignName), 0o444))
	f.refuses("restore good", usererror.Storage, "read-only")
	f.check(os.Chmod(f.path(campaignName), 0o644))
	f.sql(campaignName, "PRAGMA user_version = 99")
	f.refuses("restore good", usererror.Storage, "newer Recoup")
}

func TestNoCommandFallsBetweenARestoreAndWhatItKeeps(t *testing.T) {
	f := withParty(t)
	f.must("backup early.recoup")
	const each = 8
	var writers sync.WaitGroup
	for writer := range int64(3) {
		writers.Go(func() {
			for i := range int64(each) {
				line := blow(1 + writer*each + i)
				if p := f.start(line); p.Wait() != nil {
					t.Errorf("%s: %s", line, &p.errs)
				}
			}
		})
	}
	for range 4 {
		f.must("restore early.recoup")
	}
	writers.Wait()
	var stored []int64
	for name := range f.contents() {
		stored = append(stored, f.blows(name)...)
	}
	if slices.Sort(stored); len(stored) != 3*each || len(slices.Compact(stored)) != 3*each {
		t.Errorf("the files hold %v", stored)
	}
}
