package server

import (
	"crypto/sha256"
	"crypto/sha3"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"net/http"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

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
