package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Table gives the table that plays a book. It also finds "latest", and the files of which the campaign keeps a copy.
// It opens no path but those that the terminal gave, and those that such files extend.
func Table(playing *ruleset.Book, source Source) adoption.Table {
	kept := playing.Text
	find := func(name string, extendedBy ruleset.File) (ruleset.File, error) {
		if extendedBy.Name == "" && strings.EqualFold(name, adoption.Latest) {
			return Refresh(kept[0])
		}
		if extendedBy.Name == "" || !namesFile(name) {
			return source.FindRules(name, extendedBy)
		}
		held := slices.IndexFunc(kept, func(file ruleset.File) bool {
			return !file.Builtin && file.Name == filepath.Base(name) &&
				(extendedBy.Path == "" || file.Path == Folder(filepath.Dir(extendedBy.Path)).Path(name))
		})
		switch {
		case held >= 0:
			return Refresh(kept[held])
		case extendedBy.Path != "":
			return Folder("").FindRules(name, extendedBy)
		}
		return source.FindRules(name, extendedBy)
	}
	return adoption.Table{Playing: playing, Find: find}
}

// Refresh reads a kept file again from where it came. If it is no longer there, the kept copy serves.
func Refresh(kept ruleset.File) (ruleset.File, error) {
	if kept.Builtin {
		return builtin.Find(kept.Name, ruleset.File{})
	}
	if info, err := os.Stat(kept.Path); err != nil || !info.Mode().IsRegular() {
		return ruleset.File{Name: kept.Name, Path: kept.Path, Text: kept.Text}, nil
	}
	return Folder("").FindRules(kept.Path, ruleset.File{})
}
