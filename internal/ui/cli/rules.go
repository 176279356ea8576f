package cli

import (
	"context"
	"crypto/rand"
	"path/filepath"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

func (t *program) newRules(ctx context.Context, line command.Line) error {
	named := line.Named()
	name := named[0].Name
	// A name with no dot would be taken for a built-in ruleset's.
	if filepath.Ext(name) == "" {
		name += ".toml"
	}
	base, err := t.baseRules(ctx, line)
	if err != nil {
		return err
	}
	extended := base.Text[0]
	if !extended.Builtin {
		if extended.Name, err = relativeTo(name, extended.Path); err != nil {
			return err
		}
	}
	starter := edit.Identify(ruletext.Starter(base, extended.Reference()), rand.Text())
	if err := here.Create(name, []byte(starter)); err != nil {
		return err
	}
	return t.print(written{name, "a start for house rules"})
}

func (t *program) baseRules(ctx context.Context, line command.Line) (*ruleset.Book, error) {
	if name, given := line.Flag("extends"); given {
		return ruleset.Load(name, nil, here.FindRules)
	}
	// A file that was uploaded lies nowhere, and so cannot be extended.
	if state, err := t.state(ctx); err == nil && (state.Book.Text[0].Builtin || state.Book.Text[0].Path != "") {
		return state.Book, nil
	}
	return nil, usererror.New(usererror.Usage,
		"which rules should it build on? Add --extends RULESET, as in: rules new house.toml --extends rm2")
}

// relativeTo gives a path as it is reached from a file's folder, so that the two can be moved together.
func relativeTo(file, path string) (string, error) {
	folder, err := filepath.Abs(filepath.Dir(file))
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path), err
}
