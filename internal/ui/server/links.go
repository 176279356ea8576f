package server

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

const (
	gmBase = "/gm"
	// windowHeader holds the base of the page whose script is asking.
	windowHeader = "Recoup-Window"
	keyPattern   = `[0-9a-f]{32}`
)

// A player's or a screen's pages keep the token in their address: /me/TOKEN, /me/TOKEN/rules. So each window stays
// whose it was, whatever else the browser opens, and the address still works when a chat app hands it to a browser.
// A GM's are fetched from /gm/KEY/rules, and the page then leaves only /rules in the address bar.
var (
	windowPath = regexp.MustCompile(
		`^(` + pages.PlayerBase + `|` + pages.ScreenBase + `|` + gmBase + `)/([A-Z2-7]{26,}|` + keyPattern + `)(/.*)?$`)
	isKey = regexp.MustCompile(`^` + keyPattern + `$`)
)

type windowKey struct{}

// enterWindow moves a token or a key out of the path, and leaves the path that the routes know.
func enterWindow(r *http.Request) *http.Request {
	match := windowPath.FindStringSubmatch(r.URL.Path)
	if match == nil {
		return r
	}
	r = r.Clone(context.WithValue(r.Context(), windowKey{}, match[2]))
	r.URL.Path, r.URL.RawPath = cmp.Or(match[3], match[1]), ""
	return r
}

// addressProof is the token or the key in a request's own address, or "".
func addressProof(r *http.Request) string {
	proof, _ := r.Context().Value(windowKey{}).(string)
	return proof
}

// windowProof is the token or the key of the window that a request is for, or whose script or plain link it comes from, or "".
func windowProof(r *http.Request) string {
	return cmp.Or(addressProof(r), proofIn(r.Header.Get(windowHeader)), proofIn(r.Referer()))
}

func proofIn(address string) string {
	if from, err := url.Parse(address); err == nil {
		if match := windowPath.FindStringSubmatch(from.Path); match != nil {
			return match[2]
		}
	}
	return ""
}

// browsing reports whether a request is a browser's for a page.
func browsing(r *http.Request) bool {
	return r.Method == http.MethodGet && strings.Contains(r.Header.Get("Accept"), "text/html") && r.Header.Get("Authorization") == ""
}

// window is where a player's or a screen's addresses start.
func (c caller) window() string {
	if c.Player == campaign.Screen {
		return pages.ScreenBase + "/" + c.token
	}
	return pages.PlayerBase + "/" + c.token
}

// sendToWindow redirects a browser that has come to a player's page by a cookie or a plain link, and reports whether it did.
func sendToWindow(w http.ResponseWriter, r *http.Request, asker caller) bool {
	if asker.IsGM() || !browsing(r) || addressProof(r) == asker.token {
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
func (s *Server) join(w http.ResponseWriter, r *http.Request) error {
	asker, err := s.callerFor(r.Context(), r.URL.Query().Get("token"))
	if err != nil {
		return err
	}
	if asker.Player != campaign.Screen {
		s.remember(w, asker)
	}
	next := asker.window()
	if asker.IsGM() {
		// This address has the token, in case the cookie is refused. The page takes it out of the address bar.
		next = gmBase + "/" + asker.token + "/"
	} else if s.hasStaleCookie(r) {
		// One who was once a GM here must be able to come back as a player.
		s.setCookie(w, s.cookieStem(true), "", -1)
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
	return nil
}
