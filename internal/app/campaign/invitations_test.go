package campaign_test

import (
	"testing"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func TestLinksAreLimitedToThoseThatWork(t *testing.T) {
	g := savedGame{TB: t, request: campaign.Request{Role: campaign.GM}}
	line, err := command.Parse("new rm2")
	g.check(err)
	c, _, err := campaign.Create(t.Context(), campaign.InMemory, line, files.Upload{})
	g.check(err)
	defer c.Close()
	invite := func() error {
		_, err := c.Invite(t.Context(), campaign.Invitee{Screen: true}, campaign.Once{})
		return err
	}
	for range limits.Links {
		g.check(invite())
	}
	if err := invite(); err == nil || usererror.From(err).Code != usererror.TooLarge {
		t.Errorf("one link too many gave %v", err)
	}
	_, err = c.Revoke(t.Context(), campaign.Once{}, func(_ *engine.State, all []campaign.Invitation) ([]campaign.Invitation, error) {
		return all[:1], nil
	})
	g.check(err)
	g.check(invite())
}
