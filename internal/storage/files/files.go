// Package files is where a command's file names lead: to a folder in the
// terminal, and to nothing but what was uploaded over HTTP.
package files

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// Source gives the files that a command names.
type Source interface {
	// Read refuses a file of more than limits.FileBytes.
	Read(name string) ([]byte, error)
	// FindRules is a ruleset.Finder.
	FindRules(name string, extendedBy ruleset.File) (ruleset.File, error)
}

// namesFile tells "house.toml" from "rm2", so that no file can stand in for a built-in ruleset.
func namesFile(name string) bool { return strings.ContainsAny(name, `./\`) }

// findRules gives a file no Path.
func findRules(source Source, name string, extendedBy ruleset.File) (ruleset.File, error) {
	if !namesFile(name) {
		return builtin.Find(name, extendedBy)
	}
	data, err := source.Read(name)
	if err != nil {
		return ruleset.File{}, err
	}
	text, err := rulesText(data)
	if err != nil {
		return ruleset.File{}, fmt.Errorf("%s: %w", name, err)
	}
	return ruleset.File{Name: filepath.Base(name), Text: text}, nil
}

func rulesText(data []byte) (string, error) {
	text, err := Text(data)
	// TOML knows no line that ends in a carriage return alone.
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text), err
}

// Upload is a Source that holds at most one file, and never touches a disk.
type Upload struct {
	Name    string `json:"name" example:"party.csv"`
	Content []byte `json:"content"`
}

func (u Upload) Read(name string) ([]byte, error) {
	switch {
	case u.Name == "" || name != u.Name:
		return nil, &usererror.Advice{
			Code:  usererror.Forbidden,
			Cause: usererror.Quote(name).String() + " names a file, and files cannot be opened by name from here",
			Typed: "upload it, or use the terminal", PlainCause: "there is nothing here called " + usererror.Quote(name).String(),
			Detail: usererror.Detail{Word: name},
		}
	case len(u.Content) > limits.FileBytes:
		return nil, tooLarge(name)
	}
	return u.Content, nil
}

func (u Upload) FindRules(name string, extendedBy ruleset.File) (ruleset.File, error) {
	return findRules(u, name, extendedBy)
}

// Uploads is a Source that holds several files.
type Uploads []Upload

func (u Uploads) Read(name string) ([]byte, error) {
	return lists.Find(u, func(file Upload) bool { return file.Name == name }).Read(name)
}

func (u Uploads) FindRules(name string, extendedBy ruleset.File) (ruleset.File, error) {
	return findRules(u, name, extendedBy)
}
