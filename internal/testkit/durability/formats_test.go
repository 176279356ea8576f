package durability_test

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

const format1Backup = "campaign.format-1.recoup"

func inFormat1(t *testing.T) folder {
	f := emptyFolder(t)
	data, err := os.ReadFile("../../app/campaign/testdata/format-1/campaign.recoup")
	f.check(err)
	f.check(os.WriteFile(f.path(campaignName), data, 0o666))
	return f
}

func (f folder) wantFormat(name, format, entries string) {
	f.Helper()
	got := []string{f.sql(name, "PRAGMA user_version"), f.sql(name, "SELECT count(*) FROM entry"), f.sql(name, "PRAGMA integrity_check")}
	if want := []string{format, entries, "ok"}; !slices.Equal(got, want) {
		f.Errorf("%s: its format, entries and health are %q, want %q", name, got, want)
	}
}

func TestReadingLeavesAnOlderFileAlone(t *testing.T) {
	f := inFormat1(t)
	before := f.contents()
	for _, line := range []string{
		"status", "log --all", "why Troll", "forecast", "bestiary", "damage Troll 1 --dry-run", "undo --dry-run",
	} {
		f.must(line)
	}
	f.refuses("damage Nobody 1", usererror.NotFound, "Nobody")
	f.unchangedSince(before)
}

func TestTheFirstWriteBacksUpAndRaisesTheFormat(t *testing.T) {
	for _, line := range []string{"damage Troll 1", "undo", "redo"} {
		f := inFormat1(t)
		status := f.must("status").out.String()
		if said := f.must(line).out.String(); !strings.Contains(said, format1Backup) {
			t.Errorf("%s does not name the backup: %s", line, said)
		}
		f.must("damage Troll 1")
		f.wantFormat(campaignName, "3", "39")
		f.wantFormat(format1Backup, "1", "37")
		if len(f.contents()) != 2 || f.must("status -f "+format1Backup).out.String() != status {
			t.Errorf("%s: there are %d files, or the backup differs", line, len(f.contents()))
		}
	}
}

func TestAnUpgradeKeepsAnEarlierBackup(t *testing.T) {
	f := inFormat1(t)
	f.check(os.WriteFile(f.path(format1Backup), []byte("mine"), 0o666))
	f.must("damage Troll 1")
	f.wantFormat("campaign.format-1-2.recoup", "1", "37")
	if f.contents()[format1Backup] != "mine" {
		t.Error("the earlier backup was replaced")
	}
}

func TestRivalWritersUpgradeOnce(t *testing.T) {
	f := inFormat1(t)
	var writers sync.WaitGroup
	for range 5 {
		writers.Go(func() {
			if p := f.start("damage Troll 1"); p.Wait() != nil {
				t.Errorf("%s", &p.errs)
			}
		})
	}
	writers.Wait()
	f.wantFormat(campaignName, "3", "42")
	f.wantFormat(format1Backup, "1", "37")
	if len(f.contents()) != 2 {
		t.Errorf("there are %d files", len(f.contents()))
	}
}

func TestWhatOnlyANewerProgramKnowsIsNotDropped(t *testing.T) {
	for _, statement := range []string{
		`UPDATE part SET data = json_set(data, '$.wings', 2) WHERE name LIKE 'character/%'`,
		`UPDATE part SET data = json_set(data, '$.pools[0].cursed', 1) WHERE name LIKE 'character/%'`,
		`UPDATE part SET data = json_set(data, '$.moon', 2) WHERE name = 'clock'`,
		`INSERT INTO part VALUES ('weather', '{}')`,
		`UPDATE part SET data = replace(data, 'format = 1', 'format = 99') WHERE name LIKE 'rules/%'`,
	} {
		f := withParty(t)
		f.sql(campaignName, statement)
		for _, line := range []string{"status", blow(1), "undo"} {
			f.refuses(line, usererror.Storage, "newer Recoup")
		}
	}
}
