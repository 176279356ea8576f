package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// Failure is the body of every error in JSON.
type Failure struct {
	Error *refusal.Error `json:"error"`
}

func statusOf(code refusal.Code) int {
	switch code {
	case refusal.Usage, refusal.UnknownCommand:
		return http.StatusBadRequest
	case refusal.Unauthorized:
		return http.StatusUnauthorized
	case refusal.Forbidden:
		return http.StatusForbidden
	case refusal.NotFound:
		return http.StatusNotFound
	case refusal.Conflict, refusal.NeedsAnyway:
		return http.StatusConflict
	case refusal.TooLarge:
		return http.StatusRequestEntityTooLarge
	case refusal.Busy:
		return http.StatusTooManyRequests
	case refusal.Storage, refusal.Failed:
		return http.StatusInternalServerError
	}
	return http.StatusUnprocessableEntity
}

func refusalOf(err error) *refusal.Error {
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		err = refusal.New(refusal.TooLarge, "the request is too large: the limits are %d KB for a command and %d MB for a file", limits.LineBytes>>10, limits.FileBytes>>20)
	}
	return refusal.From(err)
}

// fail answers a person with a page, and a program with JSON.
func fail(w http.ResponseWriter, r *http.Request, err error) {
	refused := refusalOf(err)
	status := statusOf(refused.Code)
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if strings.HasPrefix(r.URL.Path, "/api/") || !strings.Contains(r.Header.Get("Accept"), "text/html") {
		writeJSON(w, status, Failure{refused})
	} else if err := writeHTML(w, status, "shut.html", refused); err != nil {
		http.Error(w, refused.Message, status)
	}
}

func (s *Server) notFound(w http.ResponseWriter, r *http.Request) {
	_, err := s.seatOf(r)
	if wrong := s.wrongMethod(w, r); err == nil && wrong != nil {
		writeJSON(w, http.StatusMethodNotAllowed, Failure{wrong})
		return
	} else if err == nil {
		err = refusal.New(refusal.NotFound, "nothing answers %s %s: check the address", r.Method, refusal.Quote(r.URL.Path))
	}
	fail(w, r, err)
}

// writeJSON has nobody to tell if the asker has gone.
func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}
