package server_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/recoup-rpg/recoup/internal/ui/server"
)

func TestAPageThatLoadsAsTheServerStopsComesBackByItself(t *testing.T) {
	table := smallTable(t)
	second := must(server.Listen(t.Context(), server.Config{File: table.File, Address: "127.0.0.1:0"}))
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- second.Serve(ctx) }()
	defer func() {
		stop()
		if err := <-stopped; err != nil {
			t.Error(err)
		}
	}()

	// A server that is stopping ends its requests' contexts, and then takes no more, not even for a page's scripts.
	var stopping atomic.Bool
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if stopping.Load() && strings.HasPrefix(r.URL.Path, "/static/") {
			panic(http.ErrAbortHandler)
		} else if stopping.Load() {
			ended, end := context.WithCancel(r.Context())
			end()
			r = r.WithContext(ended)
		}
		second.Handler().ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)

	table.URL = front.URL
	aria := table.Player("Aria")
	aria.AllowFailedRequests()
	stopping.Store(true)
	aria.Eval("location.reload()")
	aria.See("body", "closing or restarting")
	aria.Miss("body", "context canceled")
	stopping.Store(false)
	aria.See("#own", "42/42")
}
