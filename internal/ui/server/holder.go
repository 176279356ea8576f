package server

import (
	"context"
	"crypto/rand"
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

	mutex sync.Mutex
	// file is the open campaign's, or the one that is waited for. It is "" until the GM has chosen.
	file   string
	open   *campaign.Campaign
	sample bool
	// identity is the open campaign's, and current its id for pages, which outlasts the server as they do.
	identity campaign.Identity
	current  string
	// fault says why the file could not be opened when it was last tried.
	fault error
	tried time.Time
	// news is what the GM should know of the way the open campaign began, until the next command.
	news string
}

func openHolder(ctx context.Context, config Config, address func() string) (h *holder, err error) {
	h = &holder{file: config.File, address: address, backups: newBackups(), current: noCampaign}
	if config.File == "" {
		h.catalogue, err = backups.In(config.Folder)
	} else {
		h.catalogue, err = backups.Around(config.File)
	}
	if err != nil {
		return nil, err
	}
	h.catalogue.ClearDrafts()
	if h.file != "" {
		h.tryFile(ctx)
	}
	switch {
	case h.fault == nil || usererror.From(h.fault).Code == usererror.NotFound:
	case usererror.IsDamage(h.fault) && h.catalogue.WasCampaign(ctx, h.file):
	default:
		return nil, h.fault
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
			_, _ = s.holder.campaign(r.Context())
			id = s.holder.campaignID()
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), pinKey{}, id)))
	})
}

func (h *holder) campaignID() string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.current
}

func (h *holder) campaign(ctx context.Context) (*campaign.Campaign, error) {
	h.follow(ctx)
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if id, pinned := ctx.Value(pinKey{}).(string); pinned && id != h.current {
		return nil, errOtherCampaign
	}
	if h.open == nil {
		return nil, pages.ErrNoCampaign
	}
	return h.open, nil
}

// refuseToken gives the refusal for a token that the open campaign does not know.
func (h *holder) refuseToken(ctx context.Context, hash campaign.TokenHash) error {
	if h.catalogue.HasLink(ctx, hash) {
		return pages.ErrNotOpen
	}
	return campaign.ErrNoSuchToken
}

func (h *holder) holdsFile() bool { return h.open != nil && !h.sample }

func (h *holder) isSample() bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.sample
}

// path gives the holder's file, and whether that is open.
func (h *holder) path() (file string, open bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.file, h.holdsFile()
}

// replace serves a campaign in place of the last one. A sample has no file.
func (h *holder) replace(ctx context.Context, c *campaign.Campaign, file string) {
	if h.open != nil {
		_ = h.open.Close()
	}
	h.open, h.sample, h.current = c, file == campaign.InMemory, rand.Text()
	h.identity, _ = c.Identity(context.WithoutCancel(ctx))
	h.news = ""
	if !h.sample {
		// A plain copy of a file has the same identity, and a new campaign may have an old one's file.
		h.file, h.fault, h.current = file, nil, backups.IDOf(file)+"_"+string(h.identity)
		h.backups.watch(file)
	}
	// A read-only campaign can still be looked at, and can make no invitations anyway.
	_ = c.SetServed(context.WithoutCancel(ctx), h.address())
}

// switchTo leaves the open campaign open if the other cannot be read.
func (h *holder) switchTo(ctx context.Context, file, news string) error {
	c, err := openReadable(ctx, file)
	if err != nil {
		return err
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.holdsFile() && backups.IDOf(h.file) == backups.IDOf(file) {
		err = c.Close()
	} else {
		h.replace(ctx, c, file)
	}
	h.news = news
	return err
}

func (h *holder) openingNews() string {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.news
}

func (h *holder) clearNews() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.news = ""
}

// create plays a "new" line into a file of the catalogue's, and opens that. With no name, it is the file that was waited for.
func (h *holder) create(r *pages.Request, name string, line command.Line) (reply dispatch.Reply, err error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	path := h.file
	switch {
	case line.DryRun():
		// It makes no file, and so needs no name.
	case name != "" || h.holdsFile():
		path, err = h.catalogue.PathFor(name)
	case path == "" || files.Exists(path):
		path, err = h.catalogue.FreePath("")
	}
	if err != nil {
		return nil, err
	}
	home := &dispatch.Home{Path: path, Keep: func(c *campaign.Campaign) { h.replace(r.Context(), c, path) }}
	return dispatch.Run(r.Context(), dispatch.Request{Role: r.Role, Line: line, Files: r.Upload, Home: home})
}

// offerSample takes over a campaign in memory, unless the GM has one of their own open.
func (h *holder) offerSample(ctx context.Context, c *campaign.Campaign) error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.holdsFile() {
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
