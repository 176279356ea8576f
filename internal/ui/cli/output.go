package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/term"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/ui/server"
)

func (t *program) print(reply dispatch.Reply) (err error) {
	if t.json {
		err = encoder(t.out).Encode(reply)
	} else {
		_, err = lipgloss.Fprint(t.out, reply.Text())
	}
	if cause, ofOutput := errors.AsType[*fs.PathError](err); ofOutput {
		_, wroteFile := reply.(written)
		return unprintedError{cause.Err, t.saves || wroteFile}
	}
	return err
}

// unprintedError is an answer that met a closed pipe or a full disk.
type unprintedError struct {
	cause error
	saved bool
}

func (u unprintedError) Unwrap() error { return u.cause }

func (u unprintedError) Error() string {
	if u.saved {
		return fmt.Sprintf("the command was saved, but its answer could not be printed (%v): do not give it again", u.cause)
	}
	return fmt.Sprintf("the answer could not be printed (%v): check where the output goes", u.cause)
}

func encoder(to io.Writer) *json.Encoder {
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder
}

// printError has nowhere to report its own failure.
func (t *program) printError(refused *usererror.Error) {
	if t.json {
		_ = encoder(t.err).Encode(server.Failure{Error: refused})
		return
	}
	_, _ = lipgloss.Fprintln(t.err, terminal.Bad.Render("recoup:"), oneLine(refused.Message))
}

// oneLine keeps text from a file or a file's name from steering the terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if usererror.Unshowable(r) {
			return ' '
		}
		return r
	}, text)
}

// written is the reply of a command that wrote a file.
type written struct {
	File string `json:"file"`
	what string
}

func (w written) Text() string { return "Wrote " + w.what + " to " + oneLine(w.File) + ".\n" }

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
