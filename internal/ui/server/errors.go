package server

import (
	"cmp"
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

// statuses leaves out the codes that get 422.
var statuses = map[usererror.Code]int{
	usererror.Usage:          http.StatusBadRequest,
	usererror.UnknownCommand: http.StatusBadRequest,
	usererror.Unauthorized:   http.StatusUnauthorized,
	usererror.Forbidden:      http.StatusForbidden,
	usererror.NotFound:       http.StatusNotFound,
	usererror.Conflict:       http.StatusConflict,
	usererror.NeedsAnyway:    http.StatusConflict,
	usererror.TooLarge:       http.StatusRequestEntityTooLarge,
	usererror.Busy:           http.StatusTooManyRequests,
	usererror.Storage:        http.StatusInternalServerError,
	usererror.Failed:         http.StatusInternalServerError,
}

var errStopping = usererror.New(usererror.Busy, "the table is closing or restarting: try again in a moment")

// refusing is a handler that may give an error in place of an answer.
type refusing func(http.ResponseWriter, *http.Request) error

func (handle refusing) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := handle(w, r); err != nil {
		fail(w, r, err)
	}
}

// fail answers a person with a page, and a program with JSON.
func fail(w http.ResponseWriter, r *http.Request, err error) {
	refused := pages.RefusalOf(err)
	status := cmp.Or(statuses[refused.Code], http.StatusUnprocessableEntity)
	if errors.Is(err, pages.ErrNoKey) && browsing(r) && !strings.HasPrefix(r.URL.Path, "/api/") {
		// Every reload of a GM's page begins like this, and a browser would log any other status as an error.
		status = http.StatusOK
	}
	if r.Context().Err() != nil && browsing(r) {
		// Anyone who is still there to read this was cut off by the server's stopping. A page's scripts can no longer be
		// fetched, so the browser itself must try again.
		err, status = errStopping, http.StatusServiceUnavailable
		refused = pages.RefusalOf(err)
		w.Header().Set("Refresh", "3")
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

func (s *Server) notFound(w http.ResponseWriter, r *http.Request) error {
	if _, err := s.callerOf(r); err != nil {
		return err
	}
	for _, endpoint := range s.endpoints() {
		if endpoint.path == r.URL.Path {
			w.Header().Set("Allow", endpoint.method)
			wrong := usererror.New(usererror.Usage, "%s answers only %s: send that", endpoint.path, endpoint.method)
			pages.WriteJSON(w, http.StatusMethodNotAllowed, Failure{usererror.From(wrong)})
			return nil
		}
	}
	return usererror.New(usererror.NotFound, "nothing answers %s %s: check the address", r.Method, usererror.Quote(r.URL.Path))
}
