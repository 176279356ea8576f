package server

import (
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/recoup-rpg/recoup/internal/base/limits"
)

// onePipe hands out one end of a pipe, whose deadlines follow a test's clock.
type onePipe chan net.Conn

func (l onePipe) Addr() net.Addr { return &net.TCPAddr{} }
func (l onePipe) Close() error   { close(l); return nil }

func (l onePipe) Accept() (net.Conn, error) {
	if connection, open := <-l; open {
		return connection, nil
	}
	return nil, net.ErrClosed
}

func TestABodyMayBeSlowButMayNotStop(t *testing.T) {
	const limit = limits.UploadPauseSeconds * time.Second
	for pause, want := range map[time.Duration]string{limit - time.Second: "got abc", limit + time.Second: "the limit is 60 seconds"} {
		synctest.Test(t, func(t *testing.T) {
			n := &network{handler: patient(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				body, err := io.ReadAll(r.Body)
				if err != nil {
					fail(w, r, err)
					return
				}
				// A slow command follows.
				if time.Sleep(2 * limit); r.Context().Err() == nil {
					_, _ = io.WriteString(w, "got "+string(body))
				}
			}))}
			server, listener := n.newServer(), make(onePipe)
			defer server.Close()
			go func() { _ = server.Serve(listener) }()
			client, served := net.Pipe()
			listener <- served
			go func() {
				const head = "POST / HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: 3\r\n\r\n"
				for _, part := range []string{head, "a", "b", "c"} {
					_, _ = io.WriteString(client, part)
					time.Sleep(pause)
				}
			}()
			if answer, _ := io.ReadAll(client); !strings.Contains(string(answer), want) || strings.Contains(string(answer), " 500 ") {
				t.Errorf("with pauses of %v: %s", pause, answer)
			}
			time.Sleep(5 * limit)
		})
	}
}
