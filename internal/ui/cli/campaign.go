package cli

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
)

func (t *program) backup(ctx context.Context, line command.Line) error {
	c, err := t.campaign(ctx)
	if err != nil {
		return err
	}
	if err := c.Backup(ctx, line.Args[0]); err != nil {
		return err
	}
	return t.print(written{line.Args[0], "a copy of the campaign"})
}

func (t *program) restore(ctx context.Context, line command.Line) error {
	done, err := backups.Restore(ctx, t.file, line.Args[0])
	if err != nil {
		return err
	}
	t.saves = true
	return t.print(restored{done, line.Args[0]})
}

type restored struct {
	backups.Restored
	backup string
}

func (r restored) Text() string {
	lines := []string{"Restored " + oneLine(r.File) + " from " + oneLine(r.backup) + "."}
	if r.Replaced != "" {
		lines = append(lines, "The file that it replaced is kept as "+oneLine(r.Replaced)+".")
	}
	if news := r.LinkNews(); news != "" {
		lines = append(lines, news)
	}
	return terminal.Lines(lines)
}
