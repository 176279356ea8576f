package web

import (
	"encoding/json"
	"html/template"
	"io"
	"net/http"
	"strings"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/report"
)

const mostKeyBytes = 255

// Command is the body of a request to run one.
type Command struct {
	Line string `json:"line" doc:"One command, as typed after recoup in a terminal" example:"damage Aria 5"`
	File *File  `json:"file,omitempty" doc:"The one file that the line may name"`
}

type File struct {
	Name    string `json:"name" example:"party.csv"`
	Content []byte `json:"content"`
}

// pageCommand may come as words, which spares a form from quoting. They follow the line's own.
type pageCommand struct {
	Command
	Words []string `json:"words"`
}

func (v *visit) decode(body any) error {
	data, err := io.ReadAll(v.Body)
	if err != nil {
		return err
	}
	if json.Unmarshal(data, body) != nil {
		return refusal.New(refusal.Usage, `the body is not a command in JSON: send {"line": "damage Aria 5"}, with any file's content in base64`)
	}
	return nil
}

func (v *visit) play(given Command, more []string) (command.Line, console.Reply, error) {
	key := v.Header.Get("Idempotency-Key")
	if len(key) > mostKeyBytes {
		return command.Line{}, nil, refusal.New(refusal.Usage, "the Idempotency-Key is too long: the limit is %d bytes", mostKeyBytes)
	}
	words, err := command.Words(given.Line)
	if err != nil {
		return command.Line{}, nil, err
	}
	line, err := command.ParseWords(append(words, more...))
	if err != nil {
		return line, nil, err
	}
	if given.File != nil {
		v.upload = files.Upload{Name: given.File.Name, Content: given.File.Content}
	}
	reply, err := v.run(line, key)
	return line, reply, err
}

// outcome is what static/commands.js shows.
type outcome struct {
	// Kind is done, preview, answer, refused or anyway.
	Kind string        `json:"kind"`
	HTML template.HTML `json:"html"`
}

// do runs a page's command. A refusal is an outcome like any other.
func (s *Server) do(w http.ResponseWriter, v *visit) error {
	var given pageCommand
	if err := v.decode(&given); err != nil {
		return err
	}
	shown, err := outcomeOf(v.play(given.Command, given.Words))
	if err == nil {
		writeJSON(w, http.StatusOK, shown)
	}
	return err
}

func outcomeOf(line command.Line, reply console.Reply, failed error) (shown outcome, err error) {
	if failed != nil {
		refused := refusalOf(failed)
		if shown.Kind = "refused"; refused.Code == refusal.NeedsAnyway {
			// A page has a button for the flag.
			shown.Kind, refused = "anyway", refusalOf(refusal.New(refused.Code, "%s", strings.Replace(refused.Message, "add --anyway", "go anyway", 1)))
		}
		shown.HTML, err = render("refusal", refused)
		return shown, err
	}
	switch {
	case line.DryRun():
		shown.Kind = "preview"
	case line.Verb.Changes || line.Verb.Name == "revoke":
		shown.Kind = "done"
	default:
		shown.Kind = "answer"
	}
	switch reply := reply.(type) {
	case console.Changed:
		shown.HTML, err = render("entry", reply.Entry)
	case console.Why:
		shown.HTML, err = render("why", reply.Why)
	default:
		shown.HTML, err = render("terminal", report.Plain(reply.Text()))
	}
	return shown, err
}
