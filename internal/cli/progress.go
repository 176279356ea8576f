package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/charmbracelet/x/term"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/console"
)

// meter shows how far slow work has got, once it has taken a second.
type meter struct {
	to io.Writer
	// redraws is for a terminal; anywhere else each report is a line of its own, and rarer.
	redraws bool
	next    time.Time
	shown   bool
}

// ask answers a line through the console, with its progress on standard error.
func (t *terminal) ask(ctx context.Context, line command.Line) (console.Reply, error) {
	request := t.request(ctx, line)
	file, isFile := t.err.(*os.File)
	m := &meter{to: t.err, redraws: isFile && term.IsTerminal(file.Fd()), next: time.Now().Add(time.Second)}
	// A program that asks for JSON reads errors as JSON there.
	if m.redraws || !t.json {
		request.Progress = m.hear
	}
	defer m.clear()
	return console.Run(ctx, request)
}

func (m *meter) hear(done, total int64) {
	if time.Now().Before(m.next) {
		return
	}
	ending, pause := "\n", 5*time.Second
	if m.redraws {
		ending, pause = "\r", 100*time.Millisecond
	}
	m.next, m.shown = time.Now().Add(pause), true
	fmt.Fprintf(m.to, "Working: %d%% done. Ctrl-C cancels.%s", 100*done/max(total, 1), ending)
}

func (m *meter) clear() {
	if m.shown && m.redraws {
		fmt.Fprintf(m.to, "%40s\r", "")
	}
}
