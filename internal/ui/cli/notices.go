package cli

import (
	"context"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
)

// printNotices keeps the news for a person: a program that asked for JSON would use it up unread.
func (t *program) printNotices(ctx context.Context, line command.Line) {
	if t.opened == nil || t.json || line.DryRun() {
		return
	}
	for _, notice := range t.opened.TakeNotices(ctx) {
		t.printFaint("Note: " + oneLine(notice.Text))
		name := phrase.Typed(notice.Adopt)
		diff := strings.TrimSuffix("rules diff "+name, " "+adoption.Latest)
		if notice.Correction {
			t.printFaint(diff + " shows the corrections, adopt " + name + " takes them, and rules keep stays with your copy.")
		} else if notice.Adopt != "" {
			t.printFaint("Nothing changes unless you say so: " + diff + " shows how, and adopt " + name + " takes it up.")
		}
	}
}

func (t *program) printFaint(text string) {
	_, _ = lipgloss.Fprintln(t.err, terminal.Faint.Render(text))
}
