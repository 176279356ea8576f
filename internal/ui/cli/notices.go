package cli

import (
	"context"

	"charm.land/lipgloss/v2"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
)

// printNotices keeps the news for a person: a program that asked for JSON would use it up unread.
func (t *program) printNotices(ctx context.Context, line command.Line) {
	if t.opened == nil || t.json || line.DryRun() {
		return
	}
	for _, notice := range campaign.AdvisingOnce(t.opened.TakeNotices(ctx)) {
		t.printFaint("Note: " + oneLine(notice.Text))
		if notice.Adopt == "" {
			continue
		}
		diff := "rules diff"
		if !notice.Adoptable() {
			diff += " " + notice.Adopt
		}
		t.printFaint("Nothing changes unless you say so: " + diff + " shows how, and adopt " + notice.Adopt + " takes it up.")
	}
}

func (t *program) printFaint(text string) {
	_, _ = lipgloss.Fprintln(t.err, terminal.Faint.Render(text))
}
