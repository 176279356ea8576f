package server

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

const (
	// campaignHeader says which campaign the asking page was made for.
	campaignHeader = "Recoup-Campaign"
	noCampaign     = "none"
)

var errOtherCampaign = usererror.New(usererror.Conflict,
	"this page is of a campaign that is no longer open, so nothing was changed: load it again")

// holder holds the campaign being served: none yet, a sample in memory, or one of the catalogue's.
type holder struct {
	catalogue *backups.Catalogue
	address   func() string
	backups   *backupKeeper
	// changed is rung when another campaign is served.
	changed bell

	mutex  sync.Mutex
	served pages.Served
	open   *campaign.Campaign
	// identity is the open campaign's.
	identity campaign.Identity
	// tried is when the file was last tried.
	tried time.Time
}

func openHolder(ctx context.Context, config Config, address func() string, changed bell) (h *holder, err error) {
	h = &holder{address: address, backups: newBackups(), changed: changed, served: pages.Served{ID: noCampaign, File: config.File}}
	if config.File == "" {
		h.catalogue, err = backups.In(config.Folder)
	} else {
		h.catalogue, err = backups.Around(config.File)
	}
	if err != nil {
		return nil, err
	}
	h.catalogue.ClearDrafts()
	if h.served.File != "" {
		h.tryFile(ctx)
	}
	switch {
	case h.served.FileFault == nil || usererror.From(h.served.FileFault).Code == usererror.NotFound:
	case usererror.IsDamage(h.served.FileFault) && h.catalogue.WasCampaign(ctx, h.served.File):
	default:
		return nil, h.served.FileFault
	}
	return h, nil
}

type pinKey struct{}

// pinned ties a request to one campaign: its page's, or else the one that is open as it arrives.
// So neither a page that was left open nor a token that was checked a moment ago can reach another.
func (s *Server) pinned(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := r.Header.Get(campaignHeader)
		if id == "" && !strings.HasPrefix(r.URL.Path, "/static/") {
			_, _ = s.Campaign(r.Context())
			id = s.Served().ID
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), pinKey{}, id)))
	})
}

func (h *holder) Catalogue() *backups.Catalogue { return h.catalogue }

func (h *holder) Served() pages.Served {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.served.BackupFault = h.backups.lastFault()
	return h.served
}

func (h *holder) Campaign(ctx context.Context) (*campaign.Campaign, error) {
	h.follow(ctx)
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if id, pinned := ctx.Value(pinKey{}).(string); pinned && id != h.served.ID {
		return nil, errOtherCampaign
	}
	if h.open == nil {
		return nil, pages.ErrNoCampaign
	}
	return h.open, nil
}

// replace serves a campaign in place of the last one. A sample has no file.
func (h *holder) replace(ctx context.Context, c *campaign.Campaign, file string) {
	if h.open != nil {
		_ = h.open.Close()
	}
	h.open, h.served = c, pages.Served{ID: rand.Text(), File: h.served.File, Sample: true, FileFault: h.served.FileFault}
	h.identity, _ = c.Identity(context.WithoutCancel(ctx))
	// This comes before the backup: a write would wait for that to end, and every request would wait for the write.
	// A read-only campaign can still be looked at, and can make no invitations anyway.
	_ = c.SetServed(context.WithoutCancel(ctx), h.address())
	if file != campaign.InMemory {
		// A plain copy of a file has the same identity, and a new campaign may have an old one's file.
		h.served = pages.Served{ID: backups.IDOf(file) + "_" + string(h.identity), File: file, Open: true}
		h.backups.watch(file)
	}
	h.changed.ring()
}

// SwitchTo leaves the open campaign open if the other cannot be read.
func (h *holder) SwitchTo(ctx context.Context, file, news string) error {
	c, err := openReadable(ctx, file)
	if err != nil {
		return err
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.served.Open && backups.IDOf(h.served.File) == backups.IDOf(file) {
		err = c.Close()
	} else {
		h.replace(ctx, c, file)
	}
	h.served.News = news
	return err
}

func (h *holder) clearNews() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.served.News = ""
}

// pathFor gives a new campaign its file. With no name, that is the file that was waited for.
func (h *holder) pathFor(name string) (string, error) {
	switch waited := h.served.File; {
	case strings.TrimSpace(name) != "" || h.served.Open:
		return h.catalogue.PathFor(name)
	case waited == "" || files.Exists(waited):
		return h.catalogue.FreePath("")
	default:
		return waited, nil
	}
}

// create plays a "new" line into a file of the catalogue's, and opens that.
func (h *holder) create(r *pages.Request, line command.Line) (reply dispatch.Reply, err error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	home := &dispatch.Home{}
	home.Keep = func(c *campaign.Campaign) { h.replace(r.Context(), c, home.Path) }
	// A dry run makes no file, and so needs no name.
	if !line.DryRun() {
		if home.Path, err = h.pathFor(""); err != nil {
			return nil, err
		}
	}
	return dispatch.Run(r.Context(), dispatch.Request{Role: r.Role, Line: line, Files: r.Files(), Home: home})
}

// Keep copies a campaign in memory to a file of the catalogue's, and opens that.
func (h *holder) Keep(ctx context.Context, c *campaign.Campaign, name string) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	path, err := h.pathFor(name)
	if err != nil {
		return err
	}
	if err := c.Backup(ctx, path); err != nil {
		return err
	}
	kept, err := openReadable(context.WithoutCancel(ctx), path)
	if err == nil {
		h.replace(ctx, kept, path)
	}
	return err
}

// OfferSample takes over a campaign in memory, unless the GM has one of their own open.
func (h *holder) OfferSample(ctx context.Context, c *campaign.Campaign) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.served.Open {
		_ = c.Close()
		return usererror.New(usererror.Conflict, "a campaign is already open here: a sample is offered only before one is")
	}
	h.replace(ctx, c, campaign.InMemory)
	return nil
}

func (h *holder) close() error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.open == nil {
		return nil
	}
	return h.open.Close()
}

// follow opens the file while it is not open, since the terminal may start or restore it, and again if another campaign takes its place.
func (h *holder) follow(ctx context.Context) {
	h.mutex.Lock()
	open, identity, held := h.open, h.identity, h.served.Open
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
