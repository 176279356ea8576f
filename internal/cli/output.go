package cli

import (
	"encoding/json"
	"io"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/report"
)

func (t *terminal) print(reply console.Reply) error {
	if t.json {
		return encoder(t.out).Encode(reply)
	}
	_, err := lipgloss.Fprint(t.out, reply.Text())
	return err
}

func encoder(to io.Writer) *json.Encoder {
	encoder := json.NewEncoder(to)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder
}

// printError has nowhere to report its own failure.
func (t *terminal) printError(refused *refusal.Error) {
	if t.json {
		_ = encoder(t.err).Encode(struct {
			Error *refusal.Error `json:"error"`
		}{refused})
		return
	}
	_, _ = lipgloss.Fprintln(t.err, report.Bad.Render("recoup:"), oneLine(refused.Message))
}

// oneLine keeps text from a file or a file's name from steering the terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if refusal.Unshowable(r) {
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
