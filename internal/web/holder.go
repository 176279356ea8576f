package web

import (
	"context"
	"strconv"
	"sync"

	"github.com/recoup-rpg/recoup/internal/campaign"
	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/pages"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// holder holds the campaign being served: none yet, a sample in memory, or the GM's file.
type holder struct {
	file    string
	address func() string

	mutex  sync.Mutex
	open   *campaign.Campaign
	sample bool
	// changes counts the campaigns put here, so that a page can tell whether it was made for this one.
	changes int
}

func openHolder(ctx context.Context, file string, address func() string) (*holder, error) {
	s := &holder{file: file, address: address}
	c, err := campaign.Open(ctx, file)
	if err == nil {
		s.put(ctx, c, false)
	} else if refusal.From(err).Code != refusal.NotFound {
		return nil, err
	}
	return s, nil
}

// campaign looks for the file while there is none, since the terminal may start it.
func (s *holder) campaign(ctx context.Context) (*campaign.Campaign, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.open == nil || s.sample {
		if c, err := campaign.Open(ctx, s.file); err == nil {
			s.put(ctx, c, false)
		}
	}
	if s.open == nil {
		return nil, pages.ErrNoCampaign
	}
	return s.open, nil
}

func (s *holder) isSample() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.sample
}

func (s *holder) edition() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return strconv.Itoa(s.changes)
}

// hasFile is true once the GM's own campaign is open.
func (s *holder) hasFile(ctx context.Context) bool {
	_, err := s.campaign(ctx)
	return err == nil && !s.isSample()
}

func (s *holder) put(ctx context.Context, c *campaign.Campaign, sample bool) {
	if s.open != nil {
		_ = s.open.Close()
	}
	s.open, s.sample, s.changes = c, sample, s.changes+1
	// A read-only campaign can still be looked at, and can make no invitations anyway.
	_ = c.SetServed(ctx, s.address())
}

// create plays a "new" line into the GM's file.
func (s *holder) create(ctx context.Context, line command.Line, upload files.Upload) (console.Reply, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	path := s.file
	if line.DryRun() {
		path = campaign.InMemory
	}
	c, entry, err := campaign.Create(ctx, path, line, upload)
	if err != nil {
		return nil, err
	}
	if line.DryRun() {
		entry.DryRun, entry.Number = true, 0
		return console.Changed{Entry: entry}, c.Close()
	}
	s.put(ctx, c, false)
	return console.Changed{Entry: entry}, nil
}

// offerSample takes over a campaign in memory, unless the GM has one of their own.
func (s *holder) offerSample(ctx context.Context, c *campaign.Campaign) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.open != nil && !s.sample {
		_ = c.Close()
		return refusal.New(refusal.Conflict, "a campaign is already open here: for a sample, serve another file with --file")
	}
	s.put(ctx, c, true)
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
