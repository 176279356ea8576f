package cli

import (
	"context"
	"os"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/engine"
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
	state, err := t.state(ctx)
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
	if err := here.CheckReplaceable(name); err != nil {
		return err
	}
	if _, err := os.Stat(name); err != nil || overwrite {
		return nil
	}
	old, err := here.Read(name)
	if err != nil || !roster.IsExport(state, old) {
		return refusal.New(refusal.Conflict,
			"%q already exists, and holds more than an export of this campaign would: choose another name, or add --overwrite", name)
	}
	return nil
}
