package server

import (
	"errors"
	"net/http"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

// Failure is the body of every error in JSON.
type Failure struct {
	Error *usererror.Error `json:"error"`
}

func statusOf(code usererror.Code) int {
	switch code {
	case usererror.Usage, usererror.UnknownCommand:
		return http.StatusBadRequest
	case usererror.Unauthorized:
		return http.StatusUnauthorized
	case usererror.Forbidden:
		return http.StatusForbidden
	case usererror.NotFound:
		return http.StatusNotFound
	case usererror.Conflict, usererror.NeedsAnyway:
		return http.StatusConflict
	case usererror.TooLarge:
		return http.StatusRequestEntityTooLarge
	case usererror.Busy:
		return http.StatusTooManyRequests
	case usererror.Storage, usererror.Failed:
		return http.StatusInternalServerError
	}
	return http.StatusUnprocessableEntity
}

// fail answers a person with a page, and a program with JSON.
func fail(w http.ResponseWriter, r *http.Request, err error) {
	refused := pages.RefusalOf(err)
	status := statusOf(refused.Code)
	if errors.Is(err, pages.ErrNoKey) && browsing(r) && !strings.HasPrefix(r.URL.Path, "/api/") {
		// Every reload of a GM's page begins like this, and a browser would log any other status as an error.
		status = http.StatusOK
	}
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if strings.HasPrefix(r.URL.Path, "/api/") || !strings.Contains(r.Header.Get("Accept"), "text/html") {
		pages.WriteJSON(w, status, Failure{refused})
	} else if pages.WriteDenied(w, status, err) != nil {
		http.Error(w, refused.Message, status)
	}
}

func (s *Server) notFound(w http.ResponseWriter, r *http.Request) {
	_, err := s.callerOf(r)
	if err != nil {
		fail(w, r, err)
		return
	}
	if wrong := s.wrongMethod(w, r); wrong != nil {
		pages.WriteJSON(w, http.StatusMethodNotAllowed, Failure{wrong})
		return
	}
	fail(w, r, usererror.New(usererror.NotFound, "nothing answers %s %s: check the address", r.Method, usererror.Quote(r.URL.Path)))
}
