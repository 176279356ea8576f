package server

import (
	"crypto/sha256"
	"crypto/sha3"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

const cookieDays = 400

// cookieStem holds the port, because browsers share a host's cookies among its ports. Alone, the GM's names the cookie of this run's link.
func (s *Server) cookieStem(gm bool) string {
	if gm {
		return "recoup-gm-" + s.port()
	}
	return "recoup-player-" + s.port()
}

// remember gives each invitation a cookie of its own, since one browser may hold links to several characters and campaigns.
func (s *Server) remember(w http.ResponseWriter, asker caller) {
	name, value := s.cookieStem(asker.IsGM()), asker.token
	if !s.isOwn(asker.hash) {
		name += "-" + string(asker.hash[:8])
	}
	if asker.IsGM() {
		value = encrypted(asker.token)
	}
	s.setCookie(w, name, value, cookieDays*24*60*60)
}

// setCookie is Lax, since a link is often followed from a chat on another site. No GET changes anything.
func (s *Server) setCookie(w http.ResponseWriter, name, value string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: seconds,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: s.public != nil,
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

// A browser sends a host's cookies to all its ports, so any other server on this computer sees the GM's. That cookie therefore
// holds the token encrypted. The key is kept in the pages' storage, which belongs to one port, and is useless without the cookie.

var errStaleGM = usererror.New(usererror.Unauthorized,
	"this browser's GM link has ended, as it does when the table is started again: open the link that recoup serve has just printed")

// keyOf is in lower case, which tells it from a token.
func keyOf(token string) string {
	sum := sha256.Sum256([]byte("the key to the cookie of " + token))
	return hex.EncodeToString(sum[:16])
}

// mask both encrypts and decrypts. A key only ever encrypts its own token.
func mask(text []byte, key string) []byte {
	masked := sha3.SumSHAKE256([]byte(key), len(text))
	subtle.XORBytes(masked, masked, text)
	return masked
}

func encrypted(token string) string { return hex.EncodeToString(mask([]byte(token), keyOf(token))) }

// decryptCookie gives the token in the GM's cookie that this key opens, or "".
func (s *Server) decryptCookie(r *http.Request, key string) string {
	for _, cookie := range s.cookies(r, true) {
		masked, _ := hex.DecodeString(cookie.Value)
		if token := string(mask(masked, key)); keyOf(token) == key {
			return token
		}
	}
	return ""
}

func (s *Server) callerByKey(r *http.Request, key string) (caller, error) {
	token := s.decryptCookie(r, key)
	if token == "" {
		return caller{}, pages.ErrNoToken
	}
	found, err := s.callerFor(r.Context(), token)
	if err == nil || usererror.From(err).Code != usererror.Unauthorized {
		return found, err
	}
	if own, _ := r.Cookie(s.cookieStem(true)); own != nil && own.Value == encrypted(token) {
		return caller{}, errStaleGM
	}
	// Someone who is no longer a GM may still be a player.
	if player, failed := s.playerByCookie(r); failed == nil && browsing(r) && !errors.Is(err, pages.ErrNotOpen) {
		return player, nil
	}
	return caller{}, err
}

// hasStaleCookie reports whether a browser has the GM's link from an earlier run.
func (s *Server) hasStaleCookie(r *http.Request) bool {
	own, _ := r.Cookie(s.cookieStem(true))
	return own != nil && subtle.ConstantTimeCompare([]byte(own.Value), []byte(encrypted(s.token))) == 0
}

// gmWindow is where a GM's addresses start. It holds the token itself only for a browser that refuses cookies.
func (s *Server) gmWindow(r *http.Request, asker caller) string {
	if key := keyOf(asker.token); s.decryptCookie(r, key) != "" {
		return gmBase + "/" + key
	}
	return gmBase + "/" + asker.token
}
