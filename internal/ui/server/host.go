package server

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

// host is what pages need of the server.
type host struct{ *Server }

func (h host) Campaign(ctx context.Context) (*campaign.Campaign, error) {
	return h.holder.campaign(ctx)
}

func (h host) IsSample() bool          { return h.holder.isSample() }
func (h host) CampaignID() string      { return h.holder.campaignID() }
func (h host) IsOpen() bool            { return h.network.isOpen() }
func (h host) SetOpen(open bool) error { return h.network.setOpen(open) }
func (h host) LinkAddress() string     { return h.network.linkAddress() }
func (h host) Stop()                   { h.stop() }

func (h host) Catalogue() *backups.Catalogue { return h.holder.catalogue }
func (h host) File() (string, bool)          { return h.holder.path() }
func (h host) OpeningNews() string           { return h.holder.openingNews() }
func (h host) BackupFault() error            { return h.holder.backups.lastFault() }

func (h host) SwitchTo(ctx context.Context, file, news string) error {
	defer h.hub.nudge()
	return h.holder.switchTo(ctx, file, news)
}

func (h host) Create(r *pages.Request, name string, line command.Line) (dispatch.Reply, error) {
	defer h.hub.nudge()
	return h.holder.create(r, name, line)
}

func (h host) OfferSample(ctx context.Context, c *campaign.Campaign) error {
	return h.holder.offerSample(ctx, c)
}

func (h host) Run(r *pages.Request, line command.Line, key string) (reply dispatch.Reply, err error) {
	err = h.inTurn(r, line, func() error {
		reply, err = h.run(r, line, key)
		return err
	})
	return reply, err
}

// inTurn has the work for a slow line wait its turn.
func (h host) inTurn(r *pages.Request, line command.Line, work func() error) error {
	if line.Slow() {
		done, err := h.QueueSlowWork(r)
		if err != nil {
			return err
		}
		defer done()
	}
	return work()
}

func (h host) run(r *pages.Request, line command.Line, key string) (dispatch.Reply, error) {
	if line.Writes() {
		h.holder.clearNews()
		defer h.hub.nudge()
	}
	if _, open := h.File(); line.Verb.Kind == command.Starts && r.IsGM() && !open {
		return h.Create(r, "", line)
	}
	return dispatch.Run(r.Context(), dispatch.Request{
		Line: line, Campaign: r.Campaign, Files: r.Upload, Role: r.Role, Key: key, Progress: r.Progress,
	})
}

// QueueSlowWork waits for a turn at slow work. Players have a queue of their own, so that they cannot keep the GM waiting.
func (h host) QueueSlowWork(r *pages.Request) (done func(), err error) {
	if !r.IsGM() {
		return h.playersQuestions.enter(r.Context())
	}
	return h.gmQuestions.enter(r.Context())
}
