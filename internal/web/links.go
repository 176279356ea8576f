package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/pages"
)

// A player's or a screen's pages keep the token in their address: /me/TOKEN, /me/TOKEN/rules. So each window stays
// whose it was, whatever else the browser opens, and the address still works when a chat app hands it to a browser.
var windowPath = regexp.MustCompile(`^(` + pages.PlayerBase + `|` + pages.ScreenBase + `)/([A-Z2-7]{26,})(/.*)?$`)

type windowKey struct{}

// enterWindow moves a token out of the path, and leaves the path that the routes know.
func enterWindow(r *http.Request) *http.Request {
	match := windowPath.FindStringSubmatch(r.URL.Path)
	if match == nil {
		return r
	}
	r = r.Clone(context.WithValue(r.Context(), windowKey{}, match[2]))
	r.URL.Path, r.URL.RawPath = cmp.Or(match[3], match[1]), ""
	return r
}

// windowToken is the one in a request's own address, or "".
func windowToken(r *http.Request) string {
	token, _ := r.Context().Value(windowKey{}).(string)
	return token
}

// referringToken is that of the window whose plain link was followed, or "".
func referringToken(r *http.Request) string {
	if from, err := url.Parse(r.Referer()); err == nil {
		if match := windowPath.FindStringSubmatch(from.Path); match != nil {
			return match[2]
		}
	}
	return ""
}

// window is where a player's or a screen's addresses start.
func (c caller) window() string {
	if c.player == campaign.Screen {
		return pages.ScreenBase + "/" + c.token
	}
	return pages.PlayerBase + "/" + c.token
}

// sendToWindow redirects a browser that has come to a player's page by a cookie or a plain link, and reports whether it did.
func sendToWindow(w http.ResponseWriter, r *http.Request, asker caller) bool {
	browsing := r.Method == http.MethodGet && strings.Contains(r.Header.Get("Accept"), "text/html") && r.Header.Get("Authorization") == ""
	if asker.player == "" || !browsing || windowToken(r) != "" {
		return false
	}
	next := url.URL{Path: asker.window(), RawQuery: r.URL.RawQuery}
	if r.URL.Path != "/" && r.URL.Path != pages.PlayerBase {
		next.Path += r.URL.Path
	}
	http.Redirect(w, r, next.String(), http.StatusSeeOther)
	return true
}

// join answers a link, and has the browser remember it for when only the host is typed.
func (s *Server) join(w http.ResponseWriter, r *http.Request, token string) {
	asker, err := s.callerFor(r.Context(), token)
	if err != nil {
		fail(w, r, err)
		return
	}
	if asker.player != campaign.Screen {
		s.remember(w, asker)
	}
	switch {
	case s.isOwn(asker):
		http.Redirect(w, r, "/", http.StatusSeeOther)
	case asker.player == "":
		// An invited GM's first page keeps its link as well, since it may have been opened in a scanner app.
		r = r.Clone(r.Context())
		r.Header.Set("Authorization", "Bearer "+token)
		s.authorised(func(w http.ResponseWriter, req *call) error { return pages.Home(w, req.Request) }).ServeHTTP(w, r)
	default:
		// One who was once a GM here must be able to come back as a player.
		if _, err := s.byCookie(r, true); errors.Is(err, errStaleGM) {
			s.setCookie(w, s.cookieStem(true), "", -1)
		}
		http.Redirect(w, r, asker.window(), http.StatusSeeOther)
	}
}
