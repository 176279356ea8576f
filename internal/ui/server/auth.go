package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

const (
	// A line may be written wholly in six-byte escapes, and a file is sent in base64.
	playerBodyBytes = 8*limits.LineBytes + limits.PlayerFileBytes*4/3
	gmBodyBytes     = 8*limits.LineBytes + limits.UploadBytes*4/3
)

var errOnlyLooks = usererror.New(usererror.Forbidden, "a screen's link only shows the table: ask the GM for a player's")

// screenPaths are all that a screen may get. It may send nothing.
var screenPaths = []string{pages.ScreenBase, "/live", "/api/v1/status", "/api/v1/events", "/api/v1/openapi.json"}

// caller is who is asking.
type caller struct {
	campaign.Role
	token string
	hash  campaign.TokenHash
}

func (s *Server) callerFor(ctx context.Context, token string) (caller, error) {
	found := caller{token: token, hash: campaign.HashOf(token)}
	if s.isOwn(found.hash) {
		found.Role = campaign.GM
		return found, nil
	}
	if c, err := s.Campaign(ctx); err == nil {
		found.Role, err = campaign.Get(ctx, c, func(r *campaign.Reading) (campaign.Role, error) { return r.Holder(found.hash) })
		if !errors.Is(err, campaign.ErrNoSuchToken) {
			return found, err
		}
	}
	if s.catalogue.HasLink(ctx, found.hash) {
		return caller{}, pages.ErrNotOpen
	}
	return caller{}, campaign.ErrNoSuchToken
}

// isOwn compares hashes, whose timing tells nothing about a token.
func (s *Server) isOwn(link campaign.TokenHash) bool { return link == campaign.HashOf(s.token) }

func (s *Server) callerOf(r *http.Request) (caller, error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") {
		return s.callerFor(r.Context(), strings.TrimSpace(token))
	}
	switch proof := windowProof(r); {
	case proof == "":
		return s.callerByCookie(r)
	case isKey.MatchString(proof):
		return s.callerByKey(r, proof)
	default:
		return s.callerFor(r.Context(), proof)
	}
}

// authorised lets in only those with a token, and bounds what they may send.
func (s *Server) authorised(handle func(http.ResponseWriter, *pages.Request) error) http.Handler {
	return refusing(func(w http.ResponseWriter, r *http.Request) error {
		asker, err := s.callerOf(r)
		if err == nil && asker.Player == campaign.Screen && !slices.Contains(screenPaths, r.URL.Path) {
			err = errOnlyLooks
		}
		if err == nil && !sendToWindow(w, r, asker) {
			err = handle(w, s.newRequest(w, r, asker))
		}
		return err
	})
}

func (s *Server) newRequest(w http.ResponseWriter, r *http.Request, asker caller) *pages.Request {
	most, base := int64(gmBodyBytes), ""
	if !asker.IsGM() {
		most, base = playerBodyBytes, pages.PlayerBase
	}
	switch {
	// Back may load a GM's page from its plain address, with the key only in the Referer.
	case asker.IsGM() && windowProof(r) != "":
		base = s.gmWindow(r, asker)
	case addressProof(r) != "":
		base = asker.window()
	}
	r.Body = http.MaxBytesReader(w, r.Body, most)
	return &pages.Request{Request: r, Server: s, Role: asker.Role, Link: asker.hash, Host: s.isOwn(asker.hash), Base: base}
}
