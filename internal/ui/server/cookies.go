package server

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

const cookieDays = 400

// cookieStem holds the port, because browsers share a host's cookies among its ports. Alone, the GM's names the cookie of this run's link.
func (s *Server) cookieStem(gm bool) string {
	if gm {
		return "recoup-gm-" + s.network.port()
	}
	return "recoup-player-" + s.network.port()
}

// remember gives each invitation a cookie of its own, since one browser may hold links to several characters and campaigns.
func (s *Server) remember(w http.ResponseWriter, asker caller) {
	name := s.cookieStem(asker.IsGM())
	if !s.isOwn(asker.hash) {
		name += "-" + string(asker.hash[:8])
	}
	value := asker.token
	if asker.IsGM() {
		value = encrypted(asker.token)
	}
	s.setCookie(w, name, value, cookieDays*24*60*60)
}

// setCookie is Lax, since a link is often followed from a chat on another site. No GET changes anything.
func (s *Server) setCookie(w http.ResponseWriter, name, value string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.network.public != nil,
	})
}

// cookies gives the GM's, or the players', with the oldest first.
func (s *Server) cookies(r *http.Request, gm bool) []*http.Cookie {
	stem := s.cookieStem(gm) + "-"
	return slices.DeleteFunc(r.Cookies(), func(cookie *http.Cookie) bool { return !strings.HasPrefix(cookie.Name+"-", stem) })
}

// playerByCookie takes the newest of the players' cookies that works.
func (s *Server) playerByCookie(r *http.Request) (caller, error) {
	failure := pages.ErrNoToken
	for _, cookie := range slices.Backward(s.cookies(r, false)) {
		found, err := s.callerFor(r.Context(), cookie.Value)
		if err == nil {
			return found, nil
		}
		if errors.Is(failure, pages.ErrNoToken) || errors.Is(failure, campaign.ErrNoSuchToken) {
			failure = err
		}
	}
	return caller{}, failure
}

// callerByCookie is never a GM. Nor does it let a GM's browser pass for a player's, unless it asks for a player's page.
func (s *Server) callerByCookie(r *http.Request) (caller, error) {
	gms := len(s.cookies(r, true))
	switch {
	case gms == 0 || strings.HasPrefix(r.URL.Path+"/", pages.PlayerBase+"/"):
		return s.playerByCookie(r)
	case gms == 1 && s.hasStaleCookie(r):
		return caller{}, errStaleGM
	}
	return caller{}, pages.ErrNoKey
}
