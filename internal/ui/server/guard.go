package server

import (
	"errors"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
)

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// guard is what every request passes first.
func (s *Server) guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return refusing(func(w http.ResponseWriter, r *http.Request) error {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		// Without this, nginx holds back streams and news of progress.
		header.Set("X-Accel-Buffering", "no")
		if err := s.admits(r); err != nil {
			return err
		}
		// An Origin is judged here, since behind a proxy it need not match the Host.
		if origin, ours := r.Header.Get("Origin"), s.origin(r); origin != ours && (origin != "" || origins.Check(r) != nil) {
			return usererror.New(usererror.Forbidden, "that request came from another site's page: use the table's own, at %s", ours)
		}
		next.ServeHTTP(w, enterWindow(r))
		return nil
	})
}

// admits checks where a request came from, and that it was not led here by a stranger's DNS name.
func (n *network) admits(r *http.Request) error {
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	local := from.Addr().IsLoopback() || from.Addr() == n.bound.Addr()
	if !local && !n.IsOpen() {
		return usererror.New(usererror.Forbidden, "the table is closed to other devices: ask the GM to let phones in")
	}
	if host := strings.ToLower((&url.URL{Host: r.Host}).Hostname()); !n.answersTo(host) {
		return usererror.New(usererror.Forbidden, "this table does not answer to the name %s: use the address in your link",
			usererror.Quote(host))
	}
	return nil
}

func (n *network) answersTo(host string) bool {
	ip, err := netip.ParseAddr(host)
	if n.public != nil {
		// Loopback is for this computer's own programs, and for a tunnel that puts its target in the header.
		return host == n.public.Hostname() || host == "localhost" || ip.IsLoopback()
	}
	return err == nil || slices.ContainsFunc(n.names, func(name string) bool { return strings.EqualFold(name, host) })
}

// origin is the only one whose pages may send this request.
func (n *network) origin(r *http.Request) string {
	if n.public != nil {
		return n.public.String()
	}
	return "http://" + r.Host
}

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
