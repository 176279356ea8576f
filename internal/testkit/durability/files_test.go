package durability_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// refusesAll checks a command that reads, one that writes and a backup; and that new leaves the file alone too.
func (f folder) refusesAll(cause string) {
	f.Helper()
	for _, line := range []string{"status", blow(1), "backup copy.recoup"} {
		f.refuses(line, usererror.Storage, cause)
	}
	f.refuses("new rm2", usererror.Conflict, "already exists")
}

func TestReadOnlyFile(t *testing.T) {
	f := withParty(t)
	f.must(blow(7))
	f.check(os.Chmod(f.path(campaignName), 0o444))
	for _, line := range []string{blow(1), "undo"} {
		f.refuses(line, usererror.Storage, "read-only")
	}
	before := f.contents()
	f.must("status")
	f.must(blow(1) + " --dry-run")
	f.unchangedSince(before)

	f.must("backup copy.recoup")
	f.must(blow(1) + " -f copy.recoup")
	if got := f.blows("copy.recoup"); !slices.Equal(got, []int64{7, 1}) {
		t.Errorf("the copy has %v", got)
	}
}

func TestReadOnlyFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a folder has no such mode here")
	}
	f := withParty(t)
	if os.Geteuid() == 0 {
		const nobody = 65534
		f.check(os.Chmod(filepath.Dir(f.dir), 0o755))
		f.check(os.Chown(f.path(campaignName), nobody, nobody))
		f = f.with(otherUser, nobody)
	}
	f.check(os.Chmod(f.dir, 0o555))
	t.Cleanup(func() { _ = os.Chmod(f.dir, 0o755) })
	f.must("status")
	f.refuses(blow(1), usererror.Storage, "read-only")
	for _, line := range []string{"backup copy.recoup", "new rm2 -f other.recoup", "export party.csv"} {
		f.refuses(line, usererror.Storage, "permission denied")
	}
}

func TestTruncatedFile(t *testing.T) {
	f := withParty(t)
	whole := f.contents()[campaignName]
	const page = 4096
	for _, size := range []int{len(whole) - 1, len(whole) - page, len(whole)/2 + 1, page, 100} {
		f.check(os.WriteFile(f.path(campaignName), []byte(whole[:size]), 0o666))
		f.refusesAll("cut short")
	}
	f.check(os.WriteFile(f.path(campaignName), []byte(whole[:10]), 0o666))
	f.refusesAll("not a Recoup campaign")
	f.check(os.WriteFile(f.path(campaignName), nil, 0o666))
	f.refusesAll("is empty")
}

func TestFileThatIsNoCampaign(t *testing.T) {
	for name, fill := range map[string]func(folder){
		"text": func(f folder) {
			f.check(os.WriteFile(f.path(campaignName), []byte(strings.Repeat("Aria,42\n", 999)), 0o666))
		},
		"one byte": func(f folder) { f.check(os.WriteFile(f.path(campaignName), []byte("\n"), 0o666)) },
		"database": func(f folder) { f.sql(campaignName, "CREATE TABLE campaign (name)") },
		"database with a write-ahead log": func(f folder) {
			f.sql(campaignName, "PRAGMA journal_mode = WAL")
			f.sql(campaignName, "CREATE TABLE bookmark (address)")
		},
		"folder": func(f folder) { f.check(os.Mkdir(f.path(campaignName), 0o777)) },
	} {
		t.Run(name, func(t *testing.T) {
			f := emptyFolder(t)
			fill(f)
			f.refusesAll("not a Recoup campaign")
		})
	}
}

func TestNewerFormat(t *testing.T) {
	f := withParty(t)
	f.sql(campaignName, "PRAGMA user_version = 99")
	f.sql(campaignName, "ALTER TABLE part RENAME TO piece")
	f.refusesAll("install a newer Recoup")
}

func TestContentsThatMakeNoSense(t *testing.T) {
	for _, statement := range []string{
		"DELETE FROM campaign",
		"DELETE FROM part WHERE name LIKE 'character/%'",
		"UPDATE part SET data = '{' WHERE name = 'clock'",
		"UPDATE campaign SET undo_top = 99",
		"UPDATE entry SET patch = 'lost'",
	} {
		f := withParty(t)
		f.sql(campaignName, statement)
		f.refuses("undo", usererror.Storage, "damaged")
	}
}

func TestMissingFileIsNotCreated(t *testing.T) {
	for _, line := range []string{"status", blow(1), "backup copy.recoup", "export party.csv"} {
		emptyFolder(t).refuses(line, usererror.NotFound, "no campaign")
	}
}

func TestNothingOverwritesACampaign(t *testing.T) {
	f := withParty(t)
	f.must("backup copy.svg")
	lines := []string{"compare rm2 rmu --svg copy.svg --csv new.csv --overwrite"}
	if os.Symlink(campaignName, f.path("link.csv")) == nil {
		lines = append(lines, "compare rm2 rmu --csv link.csv --overwrite", "export link.csv --overwrite")
	}
	for _, line := range lines {
		f.refuses(line, usererror.Conflict, "never overwritten")
	}
}

func TestABackupIsNotNamedAsAJournal(t *testing.T) {
	f := withParty(t)
	for _, ending := range []string{"-journal", "-wal", "-SHM"} {
		f.refuses("backup "+campaignName+ending, usererror.Invalid, ending)
	}
}
