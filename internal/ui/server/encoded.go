package server

import (
	"bytes"
	"encoding/json"
	"net"
	"net/http"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

// encodingHost also turns a reply into JSON during its turn at slow work, since that keeps a core busy too.
// Sending comes after the turn, so a slow phone holds nobody up.
type encodingHost struct {
	host
	answer net.Buffers
}

func (h *encodingHost) Run(r *pages.Request, line command.Line, key string) (reply dispatch.Reply, err error) {
	err = h.inTurn(r, line, func() error {
		if reply, err = h.run(r, line, key); err == nil {
			h.answer, err = encode(reply)
		}
		return err
	})
	return reply, err
}

// send has nobody to tell if the asker has gone.
func (h *encodingHost) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = h.answer.WriteTo(w)
}

// encode gives a log in a piece for each entry. Growing one buffer to its size would pause every other request.
func encode(reply dispatch.Reply) (net.Buffers, error) {
	log, isLog := reply.(dispatch.Log)
	if !isLog {
		whole, err := json.Marshal(reply)
		return net.Buffers{whole, []byte("\n")}, err
	}
	entries := log.Entries
	log.Entries = []view.Entry{}
	frame, err := json.Marshal(log)
	const opening = `"entries":[`
	inside := bytes.Index(frame, []byte(opening)) + len(opening)
	pieces := net.Buffers{frame[:inside]}
	for i := 0; err == nil && i < len(entries); i++ {
		var piece []byte
		if piece, err = json.Marshal(&entries[i]); i < len(entries)-1 {
			piece = append(piece, ',')
		}
		pieces = append(pieces, piece)
	}
	return append(pieces, frame[inside:], []byte("\n")), err
}
