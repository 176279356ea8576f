package dispatch

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/scenario"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// NewRunner gives a scenario runner that can play every line that Run can.
func NewRunner(show func(scenario.Result)) *scenario.Runner {
	play := func(ctx context.Context, c *campaign.Campaign, line command.Line, source files.Source) (string, error) {
		request := Request{Role: campaign.GM, Line: line, Files: source, Campaign: AlreadyOpen(c)}
		if c == nil {
			request.Campaign = func() (*campaign.Campaign, error) { return nil, scenario.ErrNoCampaign }
		}
		reply, err := Run(ctx, request)
		if err != nil {
			return "", err
		}
		return reply.Text(), Verdict(reply)
	}
	return &scenario.Runner{Show: show, Play: play}
}
