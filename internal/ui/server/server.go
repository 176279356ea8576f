// Package server carries the live table: who may ask, the network, the API and live updates. Package pages draws it.
package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
)

type Config struct {
	// File is the campaign's, which need not exist yet.
	File string
	// Folder is for when File is "": the GM then chooses among its campaigns. Otherwise the others are those beside File.
	Folder string
	// Address is HOST:PORT, or "" for the usual one.
	Address string
	LAN     bool
	// PublicURL is where a proxy or tunnel offers the table over HTTPS, or "".
	PublicURL string
}

// Server is one table. It is the pages.Server of every request.
type Server struct {
	// token is the GM's for this run. It is in no file, since there may be no campaign yet.
	token string
	*holder
	*network
	hub  *hub
	stop context.CancelFunc
	// Slow questions wait in these, so that a core is left for play.
	gmQuestions, playersQuestions queue
}

// Listen opens the campaign and the port. Serve must follow, and closes both.
func Listen(ctx context.Context, config Config) (*Server, error) {
	s := &Server{token: rand.Text(), gmQuestions: newQueue(), playersQuestions: newQueue()}
	var err error
	if s.network, err = listen(config, patient(s.guard(s.routes()))); err != nil {
		return nil, err
	}
	s.hub = &hub{server: s, wake: newBell(), listeners: map[*listener]bool{}}
	if s.holder, err = openHolder(ctx, config, s.LinkAddress, s.hub.wake); err != nil {
		s.network.close()
		return nil, err
	}
	return s, nil
}

// Link is the GM's, until the server stops.
func (s *Server) Link() string { return campaign.Link(s.own(), s.token) }

// Stop closes the table.
func (s *Server) Stop() { s.stop() }

// Serve answers until the context ends or the GM closes the table.
func (s *Server) Serve(ctx context.Context) error {
	ctx, s.stop = context.WithCancel(ctx)
	defer s.stop()
	s.main.BaseContext = func(net.Listener) context.Context { return ctx }
	failed := make(chan error, 1)
	go func() {
		defer close(failed)
		if err := s.main.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
			failed <- err
		}
		s.stop()
	}()
	// The last backup must follow the last command.
	playing, endPlay := context.WithCancel(context.WithoutCancel(ctx))
	var backingUp, live sync.WaitGroup
	backingUp.Go(func() { s.backups.run(playing) })
	live.Go(func() { s.hub.run(ctx) })
	// Listing the adapters is slow on some systems, and must not hold up a change.
	live.Go(func() { s.followNetwork(ctx) })
	live.Wait()
	// A command that is under way gets its answer out.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	_ = s.main.Shutdown(grace)
	s.network.close()
	endPlay()
	backingUp.Wait()
	err := errors.Join(<-failed, s.holder.close())
	if fault := s.backups.lastFault(); fault != nil && err == nil {
		return fmt.Errorf("the table is closed, but its last backup could not be made: %w", fault)
	}
	return err
}

// bell has some regular work done at once.
type bell chan struct{}

func newBell() bell { return make(bell, 1) }

// ring never waits.
func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// repeat does the work at every interval and at every ring, until the context ends.
func (b bell) repeat(ctx context.Context, interval time.Duration, work func()) {
	for ticks := time.Tick(interval); ; work() {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		case <-b:
		}
	}
}
