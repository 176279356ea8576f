package server

import (
	"bytes"
	"encoding/json"
	"net"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

// endpoint is one route of the API, with what the OpenAPI document says of it.
type endpoint struct {
	method, path string
	handle       func(http.ResponseWriter, *pages.Request) error
	describe     func(huma.Registry) *huma.Operation
}

func (s *Server) endpoints() []endpoint {
	return []endpoint{
		{http.MethodPost, "/api/v1/commands", postCommand, describeCommands},
		{http.MethodGet, "/api/v1/status", asJSON((*pages.Request).Status), describeStatus},
		{http.MethodGet, "/api/v1/events", s.getEvents, describeEvents},
		{http.MethodGet, "/api/v1/completions", asJSON(getCompletions), describeCompletions},
		{http.MethodGet, "/api/v1/rules/site", getRulesSite, describeRulesSite},
		{http.MethodGet, "/api/v1/openapi.json", asJSON(s.openAPI), describeOpenAPI},
	}
}

func postCommand(w http.ResponseWriter, req *pages.Request) error {
	var given pages.Command
	if err := req.Decode(&given); err != nil {
		return err
	}
	// Encoding keeps a core busy too, and so is done within the turn. Sending comes after it, so a slow phone holds nobody up.
	var body net.Buffers
	req.Then = func(reply dispatch.Reply) (err error) {
		body, err = encode(reply)
		return err
	}
	progress, mediaType := progressWriter{to: w}, "application/json"
	// How much work a command takes could tell a player of what is hidden.
	if req.IsGM() && strings.Contains(req.Header.Get("Accept"), jsonLines) {
		req.Progress, mediaType = progress.hear, jsonLines
	}
	switch _, _, err := req.Play(given, nil); {
	case err == nil:
		w.Header().Set("Content-Type", mediaType)
		_, _ = body.WriteTo(w)
	case progress.percent == 0:
		return err
	default:
		// The status has been sent already.
		_ = json.NewEncoder(w).Encode(Failure{pages.RefusalOf(err)})
	}
	return nil
}

func asJSON[T any](get func(*pages.Request) (T, error)) func(http.ResponseWriter, *pages.Request) error {
	return func(w http.ResponseWriter, req *pages.Request) error {
		body, err := get(req)
		if err == nil {
			pages.WriteJSON(w, http.StatusOK, body)
		}
		return err
	}
}

func (s *Server) getEvents(w http.ResponseWriter, req *pages.Request) error {
	if _, err := req.Campaign(); err != nil {
		return err
	}
	return s.stream(w, req, pages.StatusFeed, signals{heartbeat: ":\n\n"}, nil)
}

// encode gives a log in a piece for each entry. Growing one buffer to its size would pause every other request.
func encode(reply dispatch.Reply) (net.Buffers, error) {
	log, isLog := reply.(dispatch.Log)
	if !isLog {
		whole, err := json.Marshal(reply)
		return net.Buffers{whole, []byte("\n")}, err
	}
	entries := log.Entries
	log.Entries = []view.Entry{}
	frame, err := json.Marshal(log)
	const opening = `"entries":[`
	inside := bytes.Index(frame, []byte(opening)) + len(opening)
	pieces := net.Buffers{frame[:inside]}
	for i := 0; err == nil && i < len(entries); i++ {
		var piece []byte
		if piece, err = json.Marshal(&entries[i]); i < len(entries)-1 {
			piece = append(piece, ',')
		}
		pieces = append(pieces, piece)
	}
	return append(pieces, frame[inside:], []byte("\n")), err
}
