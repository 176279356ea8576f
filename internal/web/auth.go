package web

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/limits"
	"github.com/recoup-rpg/recoup/internal/pages"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

const (
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
	cookieDays = 400

	// A line may be written wholly in six-byte escapes, and a file is sent in base64.
	playerBodyBytes = 8 * limits.LineBytes
	gmBodyBytes     = playerBodyBytes + limits.FileBytes*4/3
)

var errStaleGM = refusal.New(refusal.Unauthorized, "this browser's GM link has ended, as it does when the table is started again: open the link that recoup serve has just printed")

// guard is what every request passes first.
func (s *Server) guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		err := s.network.admits(r)
		if origin := r.Header.Get("Origin"); err == nil && (origins.Check(r) != nil || origin != "" && origin != "http://"+r.Host) {
			err = refusal.New(refusal.Forbidden, "that request came from another site's page: use the table's own")
		}
		if err != nil {
			fail(w, r, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// caller is who is asking.
type caller struct {
	// player is "" for a GM.
	player engine.ID
	hash   campaign.TokenHash
}

func (s *Server) callerFor(ctx context.Context, token string) (caller, error) {
	found := caller{hash: campaign.HashOf(token)}
	if s.isOwn(found) {
		return found, nil
	}
	c, err := s.holder.campaign(ctx)
	if err != nil {
		return caller{}, s.holder.whyNot(ctx, found.hash)
	}
	err = c.Read(ctx, func(r *campaign.Reading) (err error) {
		found.player, err = r.Holder(found.hash)
		return err
	})
	if errors.Is(err, campaign.ErrNoSuchToken) {
		err = s.holder.whyNot(ctx, found.hash)
	}
	return found, err
}

// isOwn compares hashes, whose timing tells nothing about a token.
func (s *Server) isOwn(asker caller) bool { return asker.hash == campaign.HashOf(s.token) }

// cookieName holds the port, because browsers share a host's cookies among its ports.
func (s *Server) cookieName(gm bool) string {
	if gm {
		return "recoup-gm-" + s.network.port()
	}
	return "recoup-player-" + s.network.port()
}

func (s *Server) callerOf(r *http.Request) (caller, error) {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return s.callerFor(r.Context(), strings.TrimSpace(token))
	}
	if !strings.HasPrefix(r.URL.Path+"/", pages.PlayerBase+"/") {
		if found, err := s.gmByCookie(r); !errors.Is(err, http.ErrNoCookie) {
			return found, err
		}
	}
	cookie, err := r.Cookie(s.cookieName(false))
	if err != nil {
		return caller{}, pages.ErrNoToken
	}
	return s.callerFor(r.Context(), cookie.Value)
}

// gmByCookie gives errStaleGM for the cookie of an earlier run, so that its browser does not pass for a player's.
func (s *Server) gmByCookie(r *http.Request) (caller, error) {
	cookie, err := r.Cookie(s.cookieName(true))
	if err != nil {
		return caller{}, err
	}
	found, err := s.callerFor(r.Context(), cookie.Value)
	if errors.Is(err, campaign.ErrNoSuchToken) {
		err = errStaleGM
	}
	return found, err
}

// authorised lets in only those with a token, and bounds what they may send.
func (s *Server) authorised(handle func(http.ResponseWriter, *call) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asker, err := s.callerOf(r)
		if err == nil {
			most := int64(gmBodyBytes)
			if asker.player != "" {
				most = playerBodyBytes
			}
			r.Body = http.MaxBytesReader(w, r.Body, most)
			err = handle(w, &call{&pages.Request{Request: r, Server: host{s}, Player: asker.player}, asker})
		}
		if err != nil {
			fail(w, r, err)
		}
	})
}

// join trades a link for a cookie, and takes the token out of the address bar.
func (s *Server) join(w http.ResponseWriter, r *http.Request, token string) {
	asker, err := s.callerFor(r.Context(), token)
	if err != nil {
		fail(w, r, err)
		return
	}
	// Lax, since a link is often followed from a chat on another site. No GET changes anything.
	http.SetCookie(w, &http.Cookie{
		Name: s.cookieName(asker.player == ""), Value: token, Path: "/", MaxAge: cookieDays * 24 * 60 * 60,
		HttpOnly: true, SameSite: http.SameSiteLaxMode,
	})
	next := "/"
	if asker.player != "" {
		next = pages.PlayerBase
		// One who was once a GM here must be able to come back as a player.
		if _, err := s.gmByCookie(r); errors.Is(err, errStaleGM) {
			http.SetCookie(w, &http.Cookie{Name: s.cookieName(true), Path: "/", MaxAge: -1, HttpOnly: true, SameSite: http.SameSiteLaxMode})
		}
	}
	http.Redirect(w, r, next, http.StatusSeeOther)
}
