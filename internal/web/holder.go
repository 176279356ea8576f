package web

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"sync"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/catalogue"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/pages"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

const (
	// editionHeader says which campaign the asking page was made for.
	editionHeader = "Recoup-Edition"
	noEdition     = "none"
)

var errOtherCampaign = refusal.New(refusal.Conflict, "this page is of a campaign that is no longer open, so nothing was changed: load it again")

// holder holds the campaign being served: none yet, a sample in memory, or one of the catalogue's.
type holder struct {
	catalogue *catalogue.Catalogue
	address   func() string
	backups   *backups

	mutex sync.Mutex
	// file is the open campaign's, or the one that is waited for. It is "" until the GM has chosen.
	file   string
	open   *campaign.Campaign
	sample bool
	// current is the open campaign's edition. A file's outlasts the server, as its pages do.
	current string
}

func openHolder(ctx context.Context, config Config, address func() string) (s *holder, err error) {
	s = &holder{file: config.File, address: address, backups: newBackups(), current: noEdition}
	if config.File == "" {
		s.catalogue, err = catalogue.In(config.Folder)
		return s, err
	}
	if s.catalogue, err = catalogue.Around(config.File); err != nil {
		return nil, err
	}
	c, err := campaign.Open(ctx, s.file)
	if err == nil {
		s.put(ctx, c, s.file)
	} else if refusal.From(err).Code != refusal.NotFound {
		return nil, err
	}
	return s, nil
}

type editionKey struct{}

// pinned ties a request to one campaign: its page's, or else the one that is open as it arrives.
// So neither a page that was left open nor a token that was checked a moment ago can reach another.
func (s *Server) pinned(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		edition := r.Header.Get(editionHeader)
		if edition == "" {
			_, _ = s.holder.campaign(r.Context())
			edition = s.holder.edition()
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), editionKey{}, edition)))
	})
}

func (s *holder) edition() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.current
}

// campaign looks for the file while there is none, since the terminal may start it.
func (s *holder) campaign(ctx context.Context) (*campaign.Campaign, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.file != "" && !s.holdsFile() {
		if c, err := campaign.Open(ctx, s.file); err == nil {
			s.put(ctx, c, s.file)
		}
	}
	if edition, pinned := ctx.Value(editionKey{}).(string); pinned && edition != s.current {
		return nil, errOtherCampaign
	}
	if s.open == nil {
		return nil, pages.ErrNoCampaign
	}
	return s.open, nil
}

// whyNot gives the refusal for a token that the open campaign does not know.
func (s *holder) whyNot(ctx context.Context, hash campaign.TokenHash) error {
	if s.catalogue.HasLink(ctx, hash) {
		return pages.ErrNotOpen
	}
	return campaign.ErrNoSuchToken
}

func (s *holder) holdsFile() bool { return s.open != nil && !s.sample }

func (s *holder) isSample() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.sample
}

// place gives the holder's file, and whether that is open.
func (s *holder) place() (file string, open bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.file, s.holdsFile()
}

// put serves a campaign in place of the last one. A sample has no file.
func (s *holder) put(ctx context.Context, c *campaign.Campaign, file string) {
	if s.open != nil {
		_ = s.open.Close()
	}
	s.open, s.sample, s.current = c, file == campaign.InMemory, rand.Text()
	if !s.sample {
		s.file, s.current = file, catalogue.IDOf(file)
		s.backups.watch(file)
	}
	// A read-only campaign can still be looked at, and can make no invitations anyway.
	_ = c.SetServed(context.WithoutCancel(ctx), s.address())
}

// switchTo leaves the open campaign open if the other cannot be read.
func (s *holder) switchTo(ctx context.Context, file string) error {
	c, err := campaign.Open(ctx, file)
	if err != nil {
		return err
	}
	if _, err := c.State(ctx); err != nil {
		return errors.Join(err, c.Close())
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.current == catalogue.IDOf(file) {
		return c.Close()
	}
	s.put(ctx, c, file)
	return nil
}

// create plays a "new" line into a file of the catalogue's, and opens that. With no name, it is the file that was waited for.
func (s *holder) create(ctx context.Context, name string, line command.Line, upload files.Upload) (reply console.Reply, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	path := s.file
	switch {
	case line.DryRun():
		path = campaign.InMemory
	case name != "" || s.holdsFile():
		path, err = s.catalogue.PathFor(name)
	case path == "":
		path, err = s.catalogue.FreePath("")
	}
	if err != nil {
		return nil, err
	}
	c, entry, err := campaign.Create(ctx, path, line, upload)
	if err != nil {
		return nil, err
	}
	if line.DryRun() {
		entry.DryRun, entry.Number = true, 0
		return console.Changed{Entry: entry}, c.Close()
	}
	s.put(ctx, c, path)
	return console.Changed{Entry: entry}, nil
}

// offerSample takes over a campaign in memory, unless the GM has one of their own open.
func (s *holder) offerSample(ctx context.Context, c *campaign.Campaign) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.holdsFile() {
		_ = c.Close()
		return refusal.New(refusal.Conflict, "a campaign is already open here: a sample is offered only before one is")
	}
	s.put(ctx, c, campaign.InMemory)
	return nil
}

func (s *holder) close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.open == nil {
		return nil
	}
	return s.open.Close()
}
