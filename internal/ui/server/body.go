package server

import (
	"errors"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

// patient lets a request's body take any time, such as a large file over poor Wi-Fi, as long as it keeps coming.
func patient(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Body != http.NoBody {
			r = r.WithContext(r.Context())
			r.Body = &patientBody{ReadCloser: r.Body, control: http.NewResponseController(w)}
		}
		next.ServeHTTP(w, r)
	})
}

type patientBody struct {
	io.ReadCloser
	control *http.ResponseController
	// ended is true once the body is read. A deadline after that would cancel a slow command.
	ended bool
}

func (b *patientBody) Read(into []byte) (int, error) {
	if !b.ended {
		_ = b.control.SetReadDeadline(time.Now().Add(limits.UploadPauseSeconds * time.Second))
	}
	count, err := b.ReadCloser.Read(into)
	b.ended = b.ended || err != nil
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = usererror.New(usererror.Usage, "the upload stopped for too long (the limit is %d seconds), so nothing was changed: "+
			"check the connection and send it again", limits.UploadPauseSeconds)
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = usererror.New(usererror.Usage, "the upload was cut off, so nothing was changed: send it again")
	}
	return count, err
}
