package files

import (
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Upload is a Source that holds at most one file, and never touches a disk.
type Upload struct {
	Name    string
	Content []byte
}

func (u Upload) Read(name string) ([]byte, error) {
	switch {
	case u.Name == "" || name != u.Name:
		return nil, usererror.New(usererror.Forbidden,
			"%s names a file, and files cannot be opened by name from here: upload it, or use the terminal", usererror.Quote(name))
	case len(u.Content) > limits.FileBytes:
		return nil, tooLarge(name)
	}
	return u.Content, nil
}

func (u Upload) FindRules(name string, extendedBy ruleset.File) (ruleset.File, error) {
	return findRules(name, extendedBy, func() (string, []byte, error) {
		data, err := u.Read(name)
		return "", data, err
	})
}
