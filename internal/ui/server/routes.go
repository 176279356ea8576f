package server

import (
	"net/http"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /static/", pages.Static)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("token") {
			refusing(s.join).ServeHTTP(w, r)
		} else {
			s.authorised(pages.Home).ServeHTTP(w, r)
		}
	})
	for _, route := range pages.Routes {
		mux.Handle(route.Pattern, s.authorised(route.Serve))
	}
	answered := &pages.Answered{}
	for _, base := range []string{"", pages.PlayerBase} {
		mux.Handle("POST "+base+"/do", s.authorised(answered.Do))
		mux.Handle("POST "+base+"/ask", s.authorised(pages.AnswerQuestion))
		mux.Handle("GET "+base+"/live", s.authorised(s.live))
	}
	for _, endpoint := range s.endpoints() {
		mux.Handle(endpoint.method+" "+endpoint.path, s.authorised(endpoint.handle))
	}
	mux.Handle("GET /download/{file}", s.authorised(download))
	mux.HandleFunc("POST /start/upload", func(w http.ResponseWriter, r *http.Request) {
		// A long campaign is far larger than any other body may be. Only a GM's is read.
		backup := http.MaxBytesReader(w, r.Body, limits.BackupBytes)
		s.authorised(func(w http.ResponseWriter, req *pages.Request) error { return pages.OpenUpload(w, req, backup) }).ServeHTTP(w, r)
	})
	mux.Handle("/", refusing(s.notFound))
	return s.pinned(mux)
}
