//go:build linux || darwin

package durability_test

import (
	"strconv"
	"syscall"
	"testing"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// limitFileSize makes this process's writes fail part-way, as on a full disk, with no need to mount one.
func limitFileSize(bytes string) {
	if limit, err := strconv.ParseUint(bytes, 10, 64); err == nil {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: limit}); err != nil {
			panic(err)
		}
	}
}

// giveUpRoot makes this process another user's, so that the modes of files bind it.
func giveUpRoot(user string) {
	if id, err := strconv.Atoi(user); err == nil {
		if err := syscall.Setuid(id); err != nil {
			panic(err)
		}
	}
}

func TestFullDisk(t *testing.T) {
	f := withParty(t)
	const horde = "add Orc hits=9 --monster --count 300"
	size := int64(len(f.contents()[campaignName]))
	// The first limits stop the journal; the last ones stop the file itself as it grows.
	for _, limit := range []int64{0, 600, 5000, size, size + 100, size + 20_000} {
		f.with(fileSizeLimit, limit).refuses(horde, usererror.Storage, "disk is full")
	}
	f.with(fileSizeLimit, 0).must("status")
	f.must(horde)
	if undone := f.undo(); undone.Number != 4 || undone.Command != horde {
		t.Errorf("the refused commands left a trace: entry %d is %s", undone.Number, undone.Command)
	}
}

func TestFullDiskLeavesNoPartOfANewFile(t *testing.T) {
	f := withParty(t)
	f.must("export party.xlsx")
	f.must(blow(1))
	for _, limit := range []int64{0, 3000} {
		full := f.with(fileSizeLimit, limit)
		full.refuses("backup copy.recoup", usererror.Storage, "disk is full")
		full.refuses("new rm2 -f other.recoup", usererror.Storage, "disk is full")
		full.refuses("export party.xlsx --overwrite", usererror.Storage, "cannot write")
		full.refuses("export other.xlsx", usererror.Storage, "cannot write")
	}
}
