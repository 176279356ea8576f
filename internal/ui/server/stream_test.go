package server

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

// pipeListener hands a server one end of a pipe, which has no buffer: a client that stops reading stalls it at once.
type pipeListener struct {
	net.Listener
	pipes chan net.Conn
}

type loopbackPipe struct{ net.Conn }

func (loopbackPipe) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)} }

func (l pipeListener) Accept() (net.Conn, error) {
	select {
	case pipe := <-l.pipes:
		return loopbackPipe{pipe}, nil
	default:
		return l.Listener.Accept()
	}
}

func TestAStalledListenerIsDroppedAndHoldsNobodyUp(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits out the server's write timeout")
	}
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	s, err := Listen(ctx, Config{File: filepath.Join(t.TempDir(), "campaign.recoup"), Address: "127.0.0.1:0"})
	check(t, err)
	_, err = s.create(&pages.Request{Role: campaign.GM, Request: httptest.NewRequest(http.MethodPost, "/", nil)}, parse(t, "new rm2"))
	check(t, err)
	stalled, serverEnd := net.Pipe()
	defer stalled.Close()
	pipes := make(chan net.Conn, 1)
	pipes <- serverEnd
	s.listener = pipeListener{s.listener, pipes}
	stopped := make(chan error)
	go func() { stopped <- s.Serve(ctx) }()
	defer func() { stop(); check(t, <-stopped) }()

	request, _ := http.NewRequest(http.MethodGet, "http://localhost/api/v1/events", nil)
	request.Header.Set("Authorization", "Bearer "+s.token)
	check(t, request.Write(stalled))
	listening := func(count int) bool {
		s.hub.mutex.Lock()
		defer s.hub.mutex.Unlock()
		return len(s.hub.listeners) == count
	}
	for !listening(1) {
		check(t, ctx.Err())
		time.Sleep(time.Millisecond)
	}
	c, _ := s.Campaign(ctx)
	healthy, err := s.hub.join(&pages.Request{Role: campaign.GM, Link: campaign.HashOf(s.token)}, pages.StatusFeed, c)
	check(t, err)
	<-healthy.latest
	gm := &pages.Request{Role: campaign.GM, Request: request, Server: s}
	for range 3 {
		_, _, err = gm.Play(pages.Command{Line: "round"}, nil)
		check(t, err)
		<-healthy.latest
	}
	if !listening(2) {
		t.Error("the changes got through only once the stalled listener was gone")
	}
	for !listening(1) {
		check(t, ctx.Err())
		time.Sleep(20 * time.Millisecond)
	}
}
