package web

import (
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	// heartbeat lets both ends tell a quiet table from a dead connection.
	heartbeat = 15 * time.Second
	// patience is how long a listener may keep one write waiting.
	patience = 5 * time.Second
)

// dialect is what a stream says besides its feed.
type dialect struct{ hello, heartbeat, farewell string }

// A script cannot see a comment, so pages get events of their own.
var pageDialect = dialect{"retry: 1000\n\n", "event: beat\ndata:\n\n", "event: reload\ndata:\n\n"}

func (s *Server) live(w http.ResponseWriter, v *visit) error {
	// A page asks by HEAD whether its link still works.
	if v.Method == http.MethodHead {
		return nil
	}
	name := mastheadFeed
	if v.FormValue("feed") == tableFeed {
		name = tableFeed
	}
	says := pageDialect
	if edition := v.FormValue("edition"); edition != "" && edition != s.shelf.edition() {
		says.hello = says.farewell
	}
	return s.stream(w, v, name, says)
}

// stream sends a feed now, and then those of its parts that change.
func (s *Server) stream(w http.ResponseWriter, v *visit, name string, says dialect) error {
	// With no campaign yet, the listener waits to be told of one.
	c, _ := v.campaign()
	l, err := s.hub.join(v.seat, name, c)
	if err != nil {
		return err
	}
	defer s.hub.drop(l)
	w.Header().Set("Content-Type", "text/event-stream")
	control := http.NewResponseController(w)
	send := func(events ...string) bool {
		// The GM may have shut phones out since the stream began.
		if s.network.admits(v.Request) != nil {
			return false
		}
		_ = control.SetWriteDeadline(time.Now().Add(patience))
		defer func() { _ = control.SetWriteDeadline(time.Time{}) }()
		_, _ = io.WriteString(w, strings.Join(events, ""))
		return control.Flush() == nil
	}
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	var sent drawing
	for alive := send(says.hello); alive; {
		select {
		case drawn := <-l.latest:
			alive, sent = send(drawn.since(sent)...), drawn
		case <-beat.C:
			alive = send(says.heartbeat)
		case <-l.dropped:
			send(says.farewell)
			return nil
		case <-v.Context().Done():
			return nil
		}
	}
	return nil
}
