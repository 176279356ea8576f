package cli

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

func (t *program) export(ctx context.Context, line command.Line) error {
	name := line.Args[0]
	format, err := spreadsheet.FormatOf(name)
	if err != nil {
		return err
	}
	state, err := t.state(ctx)
	if err != nil {
		return err
	}
	if err := checkOutput(name, line); err != nil {
		return err
	}
	content, err := spreadsheet.Export(state, format)
	if err != nil {
		return err
	}
	if err := writeOutput(name, content, line); err != nil {
		return err
	}
	what := phrase.Count(int64(len(state.Characters)), "character")
	if len(state.Characters) == 0 {
		what = "headings to fill in"
	}
	return t.print(written{name, what})
}

// checkOutput refuses, before any work is done, a name that writeOutput would refuse.
func checkOutput(name string, line command.Line) error {
	if err := here.CheckReplaceable(name); err != nil {
		return err
	}
	if files.Exists(name) && !line.Has("overwrite") {
		return usererror.New(usererror.Conflict, "%q already exists: choose another name, or add --overwrite", name)
	}
	return nil
}

// writeOutput replaces an existing file only for a line with --overwrite.
func writeOutput(name string, content []byte, line command.Line) error {
	if line.Has("overwrite") {
		return here.Replace(name, content)
	}
	return here.Create(name, content)
}
