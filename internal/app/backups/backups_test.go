package backups

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
)

const format2 = "../../app/campaign/testdata/format-2/campaign.recoup"

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(to), 0o700))
	check(t, os.WriteFile(to, must(os.ReadFile(from)), 0o600))
}

func folderWith(t *testing.T, lines ...string) (*Catalogue, string) {
	cat := must(In(t.TempDir()))
	path := filepath.Join(cat.Folder, "a.recoup")
	play(t, path, lines...)
	return cat, path
}

// playOn plays one command on a day in 2020, and backs up.
func playOn(t *testing.T, path string, day int) {
	t.Helper()
	play(t, path, "note A quiet day")
	alter(t, path, "UPDATE entry SET record = json_set(record, '$.given', ?) WHERE number = (SELECT max(number) FROM entry)",
		time.Date(2020, time.March, day, 20, 0, 0, time.Now().Nanosecond(), time.Local).Format(time.RFC3339Nano))
	check(t, BackUp(t.Context(), path))
}

// wantOffers compares each row of the list: its name, and the length of each backup's log.
func wantOffers(t *testing.T, cat *Catalogue, want ...string) {
	t.Helper()
	var got []string
	for _, listed := range must(cat.ListWithBackups(t.Context())) {
		row := listed.Name
		if listed.Missing {
			row += " (missing)"
		}
		for _, backup := range listed.Backups {
			row += fmt.Sprint(" ", backup.Entries)
		}
		got = append(got, row)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the list is %q, want %q", got, want)
	}
}

func TestTheLastTenDaysOfPlayAreKeptThroughARename(t *testing.T) {
	cat, path := folderWith(t)
	neighbour := filepath.Join(cat.Folder, "a 2.recoup")
	playOn(t, neighbour, 1)
	for day := 1; day <= 12; day++ {
		playOn(t, path, day)
	}
	// Opening it today is no day of play.
	check(t, BackUp(t.Context(), path))
	wantOffers(t, cat, "a 13 12 11 10 9 8 7 6 5 4", "a 2 2")

	renamed := filepath.Join(cat.Folder, "b.RECOUP")
	check(t, os.Rename(path, renamed))
	playOn(t, renamed, 12)
	playOn(t, renamed, 13)
	wantOffers(t, cat, "a 2 2", "b 15 14 12 11 10 9 8 7 6 5")
}

func TestANewCampaignLeavesTheBackupsOfALostOne(t *testing.T) {
	cat, path := folderWith(t, "add Aria hits=5")
	playOn(t, path, 1)
	check(t, os.Remove(path))
	wantOffers(t, cat, "a (missing) 3")
	for day := 1; day <= 11; day++ {
		playOn(t, path, day)
	}
	wantOffers(t, cat, "a (missing) 3", "a 12 11 10 9 8 7 6 5 4 3")

	lost := must(cat.ListWithBackups(t.Context()))[1].Backups[0]
	opened := must(cat.OpenBackup(t.Context(), lost.ID)).File
	item := must(cat.Find(t.Context(), IDOf(opened)))
	if item.Name != "a 2020-03-01" || len(item.Party) != 1 || item.Identity == lost.Identity {
		t.Errorf("opened %+v", item)
	}
}

func TestADamagedCampaignIsOfferedItsBackups(t *testing.T) {
	cat, path := folderWith(t)
	playOn(t, path, 1)
	check(t, os.Truncate(path, 5000))
	wantOffers(t, cat, "a 2")
	check(t, os.Remove(path))
	if opened := must(cat.OpenBackup(t.Context(), cat.backups(t.Context())[0].ID)); opened.File != path {
		t.Errorf("a lost campaign came back as %s", opened.File)
	}
}

func TestAnOlderCopyNeverReplacesAFullerBackup(t *testing.T) {
	cat, path := folderWith(t)
	early := filepath.Join(t.TempDir(), "early")
	copyFile(t, path, early)
	playOn(t, path, 1)
	playOn(t, path, 1)
	copyFile(t, early, path)
	// The same commands on the same day, until this log is the longer one.
	for range 3 {
		playOn(t, path, 1)
	}
	if kept := cat.backups(t.Context()); len(kept) != 2 || kept[0].Entries+kept[1].Entries != 4+3 {
		t.Errorf("kept %+v", kept)
	}
}

func TestAPlainCopyLeavesTheOriginalItsBackups(t *testing.T) {
	cat, path := folderWith(t)
	playOn(t, path, 1)
	twin := filepath.Join(cat.Folder, "b.recoup")
	copyFile(t, path, twin)
	for day := 1; day <= 11; day++ {
		playOn(t, twin, day)
	}
	if kept := cat.backups(t.Context()); len(kept) != 11 || kept[10].Name != "a" {
		t.Errorf("kept %+v", kept)
	}
}

func TestBackupsOfAnEarlierReleaseAreOfferedAndLeftAlone(t *testing.T) {
	cat := must(In(t.TempDir()))
	path, old := filepath.Join(cat.Folder, "a.recoup"), filepath.Join(cat.backupFolder(), "a 2020-03-01.recoup")
	copyFile(t, format2, path)
	copyFile(t, format2, old)
	// Another campaign had the same file name before.
	copyFile(t, "../../app/campaign/testdata/format-1/campaign.recoup", filepath.Join(cat.backupFolder(), "a 2019-01-01.recoup"))
	before := must(positionOf(t.Context(), path))
	check(t, BackUp(t.Context(), path))
	wantOffers(t, cat, "a (missing) 37", fmt.Sprint("a ", before.Entries, " ", before.Entries))
	if !bytes.Equal(must(os.ReadFile(path)), must(os.ReadFile(format2))) {
		t.Error("backing up changed the older file")
	}

	for day := 1; day <= 11; day++ {
		playOn(t, path, day)
	}
	if after := must(positionOf(t.Context(), path)); after.Identity != before.Identity || after.OlderFormat {
		t.Errorf("the upgrade turned %s into %+v", before.Identity, after)
	}
	if !bytes.Equal(must(os.ReadFile(old)), must(os.ReadFile(format2))) {
		t.Error("the earlier release's backup was changed")
	}
}

func TestTheLongestNameCanBeUpgradedBackedUpAndRestored(t *testing.T) {
	cat := must(In(t.TempDir()))
	path := must(cat.PathFor(strings.Repeat("🐉", 60)))
	copyFile(t, format2, path)
	play(t, path, "note Here be dragons")
	check(t, BackUp(t.Context(), path))
	backup := must(cat.ListWithBackups(t.Context()))[0].Backups[0]
	play(t, must(cat.OpenBackup(t.Context(), backup.ID)).File, "undo")
	play(t, must(Restore(t.Context(), path, backup.Path)).Replaced, "undo")
}

func TestNoCopyIsMoreWidelyReadableThanItsCampaign(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no such modes here")
	}
	cat := must(In(t.TempDir()))
	path, byHand := filepath.Join(cat.Folder, "a.recoup"), filepath.Join(cat.Folder, "b.recoup")
	copyFile(t, format2, path)
	play(t, path, "note This raises the format")
	check(t, BackUp(t.Context(), path))
	check(t, withCampaign(t.Context(), path, func(c *campaign.Campaign) error { return c.Backup(t.Context(), byHand) }))
	must(cat.OpenBackup(t.Context(), cat.backups(t.Context())[0].ID))
	must(Restore(t.Context(), path, byHand))
	copies := slices.Concat(must(filepath.Glob(cat.Folder+"/*.recoup")), must(filepath.Glob(cat.backupFolder()+"/*.recoup")))
	for _, name := range copies {
		if mode := must(os.Stat(name)).Mode(); mode != 0o600 || len(copies) != 6 {
			t.Errorf("%s, one of %d, has the mode %v", name, len(copies), mode)
		}
	}
}

func TestRestoringWhatIsNoBackupAsksForABackup(t *testing.T) {
	_, path := folderWith(t)
	whole := must(os.ReadFile(path))
	for name, content := range map[string][]byte{
		"party.csv": []byte("name,hits\nAria,9\n"), "empty.recoup": nil, "cut.recoup": whole[:len(whole)/2],
	} {
		wrong := filepath.Join(t.TempDir(), name)
		check(t, os.WriteFile(wrong, content, 0o600))
		_, err := Restore(t.Context(), path, wrong)
		if err == nil || !strings.Contains(err.Error(), ": choose a whole backup") || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if !bytes.Equal(must(os.ReadFile(path)), whole) {
		t.Error("the campaign has changed")
	}
}
