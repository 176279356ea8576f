package web

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/pages"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

const cookieDays = 400

var errStaleGM = refusal.New(refusal.Unauthorized,
	"this browser's GM link has ended, as it does when the table is started again: open the link that recoup serve has just printed")

// cookieStem holds the port, because browsers share a host's cookies among its ports. Alone, the GM's names the cookie of this run's link.
func (s *Server) cookieStem(gm bool) string {
	if gm {
		return "recoup-gm-" + s.network.port()
	}
	return "recoup-player-" + s.network.port()
}

// remember gives each invitation a cookie of its own, since one browser may hold links to several characters and campaigns.
func (s *Server) remember(w http.ResponseWriter, asker caller) {
	name := s.cookieStem(asker.player == "")
	if !s.isOwn(asker) {
		name += "-" + string(asker.hash[:8])
	}
	s.setCookie(w, name, asker.token, cookieDays*24*60*60)
}

// setCookie is Lax, since a link is often followed from a chat on another site. No GET changes anything.
func (s *Server) setCookie(w http.ResponseWriter, name, value string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.network.public != nil,
	})
}

// byCookie takes the newest of a GM's, or a player's, cookies that works. Browsers send the oldest first.
func (s *Server) byCookie(r *http.Request, gm bool) (caller, error) {
	stem, failure := s.cookieStem(gm), pages.ErrNoToken
	for _, cookie := range slices.Backward(r.Cookies()) {
		if !strings.HasPrefix(cookie.Name+"-", stem+"-") {
			continue
		}
		found, err := s.callerFor(r.Context(), cookie.Value)
		switch {
		case err == nil:
			return found, nil
		case gm && cookie.Name == stem && refusal.From(err).Code == refusal.Unauthorized:
			failure = errStaleGM
		case errors.Is(failure, pages.ErrNoToken), errors.Is(failure, campaign.ErrNoSuchToken):
			failure = err
		}
	}
	return caller{}, failure
}

// callerByCookie does not let the browser of an earlier run's GM pass for a player's.
func (s *Server) callerByCookie(r *http.Request) (caller, error) {
	if strings.HasPrefix(r.URL.Path+"/", pages.PlayerBase+"/") {
		return s.byCookie(r, false)
	}
	gm, err := s.byCookie(r, true)
	if err == nil || errors.Is(err, errStaleGM) {
		return gm, err
	}
	if player, failed := s.byCookie(r, false); !errors.Is(failed, pages.ErrNoToken) {
		return player, failed
	}
	return caller{}, err
}
