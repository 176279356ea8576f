// Package web is the live table: pages, the API and their updates.
//
// To add a page, put in files of its own:
//
//   - page_NAME.go, whose init calls addRoute. Its show function asks the visit for what it needs.
//   - pages/NAME.html, the inside of <main>. All templates share one set, with parts.html and the functions in render.go.
//   - static/NAME.css and static/NAME.js (a module), which the layout links if they exist.
//
// A route with no title is a fragment, for hx-get or hx-post. A <form data-command> runs a command and shows its
// outcome, refusal or preview: see static/commands.js. An element with an id and data-follow is fetched again
// whenever the campaign changes. The CSP allows no inline script, style attribute or hx-on. Package webtest drives a browser.
package web

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"github.com/recoup-rpg/recoup/internal/campaign"
)

type Config struct {
	// File is the campaign's, which need not exist yet.
	File string
	// Address is HOST:PORT, or "" for the usual one.
	Address string
	LAN     bool
}

// Server is one table.
type Server struct {
	// token is the GM's for this run. It is in no file, since there may be no campaign yet.
	token   string
	shelf   *shelf
	network *network
	hub     *hub
	stop    context.CancelFunc
}

// Listen opens the campaign and the port. Serve must follow, and closes both.
func Listen(ctx context.Context, config Config) (*Server, error) {
	s := &Server{token: rand.Text()}
	var err error
	if s.network, err = listen(config, s.guard(s.routes())); err != nil {
		return nil, err
	}
	s.hub = newHub(s)
	if s.shelf, err = openShelf(ctx, config.File, s.network.shared); err != nil {
		s.network.close()
		return nil, err
	}
	return s, nil
}

// Link is the GM's, until the server stops.
func (s *Server) Link() string { return campaign.Link(s.network.own(), s.token) }

// Reachable lists the addresses that other devices can use.
func (s *Server) Reachable() []string { return s.network.reachable() }

// Serve answers until the context ends or the GM closes the table.
func (s *Server) Serve(ctx context.Context) error {
	ctx, s.stop = context.WithCancel(ctx)
	defer s.stop()
	failed := make(chan error, 1)
	go func() {
		failed <- s.network.serve(ctx)
		s.stop()
	}()
	s.hub.run(ctx)
	// A command that is under way gets its answer out.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	s.network.shutDown(grace)
	return errors.Join(<-failed, s.shelf.close())
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /static/", http.FileServerFS(assets))
	mux.HandleFunc("GET /{$}", s.home)
	for _, route := range routes {
		mux.Handle(route.pattern, s.page(route))
	}
	for _, base := range []string{"", playerBase} {
		mux.Handle("POST "+base+"/do", s.seated(s.do))
		mux.Handle("POST "+base+"/ask", s.seated(answerQuestion))
		mux.Handle("GET "+base+"/live", s.seated(s.live))
	}
	for _, endpoint := range s.endpoints() {
		mux.Handle(endpoint.method+" "+endpoint.path, s.seated(endpoint.handle))
	}
	mux.Handle("GET /download/{file}", s.seated(download))
	mux.HandleFunc("/", s.notFound)
	return mux
}
