package backups

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// tidy makes typed text a name that every system takes for one file in one folder.
func tidy(typed string) string {
	spaced := strings.Map(func(r rune) rune {
		if usererror.Unshowable(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return ' '
		}
		return r
	}, norm.NFC.String(typed))
	return strings.Trim(strings.Join(strings.Fields(withoutEnding(spaced)), " "), ". ")
}

// PathFor gives the file for a new campaign of a name that no other has.
func (cat *Catalogue) PathFor(typed string) (string, error) {
	name := tidy(typed)
	switch {
	case name == "":
		return "", usererror.New(usererror.Invalid, "the campaign needs a name: give it one with a letter or a digit")
	case utf8.RuneCountInString(name) > limits.NameLength:
		return "", usererror.New(usererror.TooLarge, "that name is too long: the limit is %d letters", limits.NameLength)
	case !cat.mayBeCalled(name):
		return "", usererror.New(usererror.Invalid, "%s cannot be the name of a campaign's file: choose another", usererror.Quote(name))
	case cat.isTaken(name):
		return "", usererror.New(usererror.Conflict, "there is already a campaign called %s: choose another name", usererror.Quote(name))
	}
	return cat.place(name)
}

// FreePath gives a file with a name as near to this one as is free.
func (cat *Catalogue) FreePath(wanted string) (string, error) {
	letters := []rune(tidy(beforeUpgrade.ReplaceAllString(wanted, "")))
	stem := tidy(files.Shorten(string(letters[:min(len(letters), limits.NameLength+len(" "+dayLayout))])))
	if stem == "" || !cat.mayBeCalled(stem) {
		stem = "Campaign"
	}
	name := stem
	for number := 2; cat.isTaken(name); number++ {
		name = fmt.Sprint(stem, " ", number)
	}
	return cat.place(name)
}

func (cat *Catalogue) mayBeCalled(name string) bool {
	return !files.IsReserved(name) && cat.holds(name+ending)
}

// sameName ignores case and the form of accents, as the disks of Windows and macOS do.
func sameName(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

// isTaken is also true of a name whose campaign is gone but left its journal.
func (cat *Catalogue) isTaken(name string) bool {
	entries, _ := os.ReadDir(cat.Folder)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return sameName(strings.TrimSuffix(entry.Name(), "-journal"), name+ending)
	})
}

func (cat *Catalogue) place(name string) (string, error) {
	return filepath.Join(cat.Folder, name+ending), cat.makeFolder()
}

func (cat *Catalogue) makeFolder() error {
	return files.Refuse("write", cat.Folder, os.MkdirAll(cat.Folder, 0o700))
}
