package cli

import (
	"context"
	"io"
	"os"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/roster"
)

func (t *terminal) export(ctx context.Context, line command.Line) error {
	name := line.Args[0]
	format, err := roster.FormatOf(name)
	if err != nil {
		return err
	}
	c, err := t.campaign(ctx)
	if err != nil {
		return err
	}
	state, err := c.State(ctx)
	if err != nil {
		return err
	}
	if err := mayReplace(state, name, line.Has("overwrite")); err != nil {
		return err
	}
	content, err := roster.Export(state, format)
	if err != nil {
		return err
	}
	if err := here.Replace(name, content); err != nil {
		return err
	}
	what := phrase.Count(int64(len(state.Characters)), "character")
	if len(state.Characters) == 0 {
		what = "headings to fill in"
	}
	return t.print(written{name, what})
}

// mayReplace lets an export take the place of an earlier one, but not of the sheet that the GM made.
func mayReplace(state *engine.State, name string, overwrite bool) error {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil // Replace says what is wrong with such a name.
	}
	file, err := os.Open(name)
	if err != nil {
		return files.Refuse("read", name, err)
	}
	defer file.Close()
	old, err := io.ReadAll(io.LimitReader(file, limits.FileBytes))
	switch {
	case err != nil:
		return files.Refuse("read", name, err)
	case roster.IsCampaign(old):
		return refusal.New(refusal.Conflict, "%q is a campaign or another database, which export never overwrites: choose another name", name)
	case !overwrite && !roster.IsExport(state, old):
		return refusal.New(refusal.Conflict, "%q already exists, and holds more than an export of this campaign would: choose another name, or add --overwrite", name)
	}
	return nil
}
