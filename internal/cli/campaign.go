package cli

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/view"
)

func (t *terminal) create(ctx context.Context, line command.Line) (err error) {
	if files.Exists(t.file) {
		return refusal.New(refusal.Conflict,
			"%q already exists, and new never overwrites: name another file with --file, or change the rules with adopt", t.file)
	}
	var entry view.Entry
	if t.opened, entry, err = campaign.Create(ctx, t.file, line, here); err != nil {
		return err
	}
	defer t.printNotices(ctx, line)
	return t.print(console.Changed{Entry: entry})
}

func (t *terminal) backup(ctx context.Context, line command.Line) error {
	c, err := t.campaign(ctx)
	if err != nil {
		return err
	}
	if err := c.Backup(ctx, line.Args[0]); err != nil {
		return err
	}
	return t.print(written{line.Args[0], "a copy of the campaign"})
}
