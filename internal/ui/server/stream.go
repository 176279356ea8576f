package server

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

const (
	// heartbeat lets both ends tell a quiet table from a dead connection.
	heartbeat = 15 * time.Second
	// writeTimeout is how long a listener may keep one write waiting.
	writeTimeout = 5 * time.Second
)

// signals is what a stream says besides its feed.
type signals struct {
	hello, heartbeat, farewell string
	// caughtUp follows the first drawing, with that drawing's digest for its %s. A page that misses it is behind a proxy that holds
	// streams back.
	caughtUp string
}

// poll is a request that ends with its first drawing, since a proxy passes on an answer that has ended.
type poll struct {
	// seen is the digest of what the page has. The answer waits for something else, or for a heartbeat.
	seen string
}

// A script cannot see a comment, so pages get events of their own.
var pageSignals = signals{
	hello: "retry: 1000\n\n", heartbeat: "event: beat\ndata:\n\n", farewell: "event: reload\ndata:\n\n",
	caughtUp: "event: done\nid: %s\ndata:\n\n",
}

func (s *Server) live(w http.ResponseWriter, req *pages.Request) error {
	// A page asks by HEAD whether its link still works.
	if req.Method == http.MethodHead {
		return nil
	}
	name := pages.TopBarFeed
	if asked := req.FormValue("feed"); req.Player == campaign.Screen {
		name = pages.ScreenFeed
	} else if asked == pages.TableFeed || asked == pages.ScreenFeed {
		name = asked
	}
	if id := req.FormValue("campaign"); id != "" && id != s.Served().ID {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, pageSignals.farewell)
		return nil
	}
	var polled *poll
	if req.FormValue("once") == "true" {
		polled = &poll{seen: req.FormValue("seen")}
	}
	return s.stream(w, req, name, pageSignals, polled)
}

// stream sends a feed now and then, unless it is polled, those of its parts that change.
func (s *Server) stream(w http.ResponseWriter, req *pages.Request, name string, says signals, polled *poll) error {
	// With no campaign yet, the listener waits to be told of one.
	c, _ := req.Campaign()
	l, err := s.hub.join(req, name, c)
	if err != nil {
		return err
	}
	defer s.hub.drop(l)
	w.Header().Set("Content-Type", "text/event-stream")
	control := http.NewResponseController(w)
	send := func(events []byte) bool {
		// The GM may have shut phones out since the stream began.
		if s.admits(req.Request) != nil {
			return false
		}
		_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
		defer func() { _ = control.SetWriteDeadline(time.Time{}) }()
		_, _ = w.Write(events)
		return control.Flush() == nil
	}
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	var sent pages.Drawing
	for alive := send([]byte(says.hello)); alive; {
		select {
		case drawn := <-l.latest:
			if polled != nil && polled.seen == drawn.Digest() {
				continue
			}
			events := drawn.Since(sent)
			if says.caughtUp != "" {
				events, says.caughtUp = fmt.Appendf(slices.Clip(events), says.caughtUp, drawn.Digest()), ""
			}
			alive, sent = send(events) && polled == nil, drawn
		case <-beat.C:
			alive = send([]byte(says.heartbeat)) && polled == nil
		case <-l.dropped:
			send([]byte(says.farewell))
			return nil
		case <-req.Context().Done():
			return nil
		}
	}
	return nil
}
