package browser

import (
	"bytes"
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
)

// Mishap is what a bad network does to one command.
type Mishap int

const (
	Delivered Mishap = iota
	RequestLost
	AnswerLost
	// RequestHeld arrives only after the page has given up on it.
	RequestHeld
	AnswerHeld
)

// Unreliable puts a proxy before the table, for the pages opened from now on. It asks what befalls each command.
func (table *Table) Unreliable(next func() Mishap) {
	target, err := url.Parse(table.URL)
	table.check(err)
	pass := httputil.NewSingleHostReverseProxy(target)
	pass.ErrorLog = log.New(io.Discard, "", 0)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mishap := Delivered
		if strings.HasSuffix(r.URL.Path, "/do") {
			mishap = next()
		}
		if mishap == Delivered {
			pass.ServeHTTP(w, r)
			return
		}
		// Only once its body is read does a request learn that its sender has gone.
		body, _ := io.ReadAll(r.Body)
		unheard := r.Clone(context.WithoutCancel(r.Context()))
		unheard.Body = io.NopCloser(bytes.NewReader(body))
		if mishap == RequestHeld {
			<-r.Context().Done()
		}
		if mishap != RequestLost {
			pass.ServeHTTP(httptest.NewRecorder(), unheard)
		}
		if mishap == AnswerHeld {
			<-r.Context().Done()
		}
		panic(http.ErrAbortHandler)
	}))
	table.t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})
	table.URL, table.unreliable = proxy.URL, true
}
