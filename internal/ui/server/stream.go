package server

import (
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
	// once, if not "", follows the first drawing and ends the stream.
	once string
}

// A script cannot see a comment, so pages get events of their own.
var pageSignals = signals{hello: "retry: 1000\n\n", heartbeat: "event: beat\ndata:\n\n", farewell: "event: reload\ndata:\n\n"}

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
	says := pageSignals
	if req.FormValue("once") == "true" {
		says.once = "event: done\ndata:\n\n"
	}
	if id := req.FormValue("campaign"); id != "" && id != s.Served().ID {
		says.hello = says.farewell
	}
	return s.stream(w, req, name, says)
}

// stream sends a feed now, and then those of its parts that change.
func (s *Server) stream(w http.ResponseWriter, req *pages.Request, name string, says signals) error {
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
			alive = send(append(slices.Clip(drawn.Since(sent)), says.once...)) && says.once == ""
			sent = drawn
		case <-beat.C:
			alive = send([]byte(says.heartbeat))
		case <-l.dropped:
			send([]byte(says.farewell))
			return nil
		case <-req.Context().Done():
			return nil
		}
	}
	return nil
}
