package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/charmbracelet/x/term"
)

// meter shows how far slow work has got, once it has taken a second.
type meter struct {
	to io.Writer
	// redraws is for a terminal; anywhere else each report is a line of its own, and rarer.
	redraws bool
	next    time.Time
	shown   bool
}

func newMeter(to io.Writer) *meter {
	file, isFile := to.(*os.File)
	return &meter{to: to, redraws: isFile && term.IsTerminal(file.Fd()), next: time.Now().Add(time.Second)}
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
