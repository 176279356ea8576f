package web

import (
	"bytes"
	"net/http"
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
	return s.stream(w, v, v.FormValue("feed"), pageDialect)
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
	send := func(events ...[]byte) bool {
		_ = control.SetWriteDeadline(time.Now().Add(patience))
		defer func() { _ = control.SetWriteDeadline(time.Time{}) }()
		for _, event := range events {
			_, _ = w.Write(event)
		}
		return control.Flush() == nil
	}
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	var sent []part
	for alive := send([]byte(says.hello)); alive; {
		select {
		case parts := <-l.latest:
			alive, sent = send(changed(parts, sent)...), parts
		case <-beat.C:
			alive = s.network.admits(v.Request) == nil && send([]byte(says.heartbeat))
		case <-l.dropped:
			send([]byte(says.farewell))
			return nil
		case <-v.Context().Done():
			return nil
		}
	}
	return nil
}

func changed(parts, sent []part) (events [][]byte) {
	for i, p := range parts {
		if i >= len(sent) || !bytes.Equal(p.event, sent[i].event) {
			events = append(events, p.event)
		}
	}
	return events
}
