package server

import (
	"context"
	"errors"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

// follow opens the file while it is not open, since the terminal may start or restore it, and again if another campaign takes its place.
func (h *holder) follow(ctx context.Context) {
	h.mutex.Lock()
	open, identity := h.open, h.identity
	held := h.served.Open
	h.mutex.Unlock()
	if held {
		// This waits for the file, and so must not hold the mutex. A file that cannot be read is refused by what uses it.
		if now, err := open.Identity(ctx); err != nil || now == identity {
			return
		}
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.served.File != "" && h.open == open {
		h.tryFile(ctx)
	}
}

// openReadable opens a campaign only if a table could be drawn from it.
func openReadable(ctx context.Context, file string) (*campaign.Campaign, error) {
	c, err := campaign.Open(ctx, file)
	if err != nil {
		return nil, err
	}
	if _, err = c.State(ctx); err == nil {
		_, err = c.Position(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (h *holder) tryFile(ctx context.Context) {
	c, err := openReadable(context.WithoutCancel(ctx), h.served.File)
	if h.served.FileFault, h.tried = err, time.Now(); err == nil {
		h.replace(ctx, c, h.served.File)
	}
}

// polled is Campaign for the hub, which asks too often to have a damaged file checked each time.
func (h *holder) polled(ctx context.Context) (*campaign.Campaign, error) {
	h.mutex.Lock()
	resting := h.open == nil && usererror.IsDamage(h.served.FileFault) && time.Since(h.tried) < time.Second
	h.mutex.Unlock()
	if resting {
		return nil, pages.ErrNoCampaign
	}
	return h.Campaign(ctx)
}
