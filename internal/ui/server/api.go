package server

import (
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

// endpoint is one route of the API, with what the OpenAPI document says of it.
type endpoint struct {
	method, path string
	handle       func(http.ResponseWriter, *call) error
	describe     func(schemas) *huma.Operation
}

func (s *Server) endpoints() []endpoint {
	return []endpoint{
		{http.MethodPost, "/api/v1/commands", s.postCommand, describeCommands},
		{http.MethodGet, "/api/v1/status", getStatus, describeStatus},
		{http.MethodGet, "/api/v1/events", s.getEvents, describeEvents},
		{http.MethodGet, "/api/v1/completions", getCompletions, describeCompletions},
		{http.MethodGet, "/api/v1/rules/site", getRulesSite, describeRulesSite},
		{http.MethodGet, "/api/v1/openapi.json", s.getOpenAPI, describeOpenAPI},
	}
}

func (s *Server) postCommand(w http.ResponseWriter, req *call) error {
	var given pages.Command
	if err := req.Decode(&given); err != nil {
		return err
	}
	encoding := &encodingHost{host: host{s}}
	req.Server = encoding
	_, _, err := req.Play(given, nil)
	if err == nil {
		encoding.send(w)
	}
	return err
}

func getStatus(w http.ResponseWriter, req *call) error {
	reply, err := req.Status()
	if err == nil {
		pages.WriteJSON(w, http.StatusOK, reply)
	}
	return err
}

func (s *Server) getEvents(w http.ResponseWriter, req *call) error {
	if _, err := req.Campaign(); err != nil {
		return err
	}
	return s.stream(w, req, pages.StatusFeed, signals{heartbeat: ":\n\n"})
}

// wrongMethod gives the refusal for a path of the API that was asked in the wrong way, or nil.
func (s *Server) wrongMethod(w http.ResponseWriter, r *http.Request) *usererror.Error {
	for _, endpoint := range s.endpoints() {
		if endpoint.path == r.URL.Path {
			w.Header().Set("Allow", endpoint.method)
			return usererror.From(usererror.New(usererror.Usage, "%s answers only %s: send that", endpoint.path, endpoint.method))
		}
	}
	return nil
}
