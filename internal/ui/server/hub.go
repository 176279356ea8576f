package server

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/ui/pages"
)

// pollEvery is how soon a change made in the terminal is noticed.
const pollEvery = 10 * time.Millisecond

// settleAfter is how long the table must be quiet before slow forecasts are added to the cards.
const settleAfter = 200 * time.Millisecond

// hub draws each feed once for every change, and hands it to all its listeners without waiting for any.
type hub struct {
	server *Server
	// wake spares a change made here the wait for the next poll.
	wake bell

	mutex     sync.Mutex
	listeners map[*listener]bool
	// joined is true while a new listener waits for its first view.
	joined bool

	// The rest belongs to run.
	campaign *campaign.Campaign
	version  int64
	// settles is when views that were drawn roughly are drawn in full, or the zero time.
	settles time.Time
	drawn   map[pages.Feed]pages.Drawing
}

type listener struct {
	hash campaign.TokenHash
	feed pages.Feed
	// campaign is the one that the listener's page was made for, or nil.
	campaign *campaign.Campaign
	// latest holds only the newest view, so a slow listener skips to it.
	latest chan pages.Drawing
	// dropped is closed when the listener may hear no more.
	dropped chan struct{}
}

func (h *hub) join(asker *pages.Request, name string, c *campaign.Campaign) (*listener, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	own := 0
	for other := range h.listeners {
		if other.hash == asker.Link {
			own++
		}
	}
	// Players cannot take up the room that the GM needs.
	if own >= limits.StreamsPerLink || len(h.listeners) >= limits.Streams && !h.server.isOwn(asker.Link) {
		return nil, usererror.New(usererror.Busy, "too many pages are listening: close some (the limits are %d for one link and %d in all)",
			limits.StreamsPerLink, limits.Streams)
	}
	l := &listener{
		hash: asker.Link, feed: pages.Feed{Name: name, Role: asker.Role}, campaign: c,
		latest: make(chan pages.Drawing, 1), dropped: make(chan struct{}),
	}
	// Until there is a campaign nothing is drawn, and an empty drawing tells the page that it has missed nothing.
	if c == nil {
		l.offer(pages.Drawing{})
	}
	h.listeners[l], h.joined = true, true
	h.wake.ring()
	return l, nil
}

func (h *hub) drop(l *listener) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.listeners[l] {
		delete(h.listeners, l)
		close(l.dropped)
	}
}

func (h *hub) run(ctx context.Context) {
	h.wake.repeat(ctx, pollEvery, func() {
		// A campaign that cannot be read just now is tried again at the next poll.
		if h.refresh(ctx) != nil {
			h.campaign = nil
		}
	})
}

func (h *hub) refresh(ctx context.Context) error {
	h.mutex.Lock()
	listeners, joined := slices.Collect(maps.Keys(h.listeners)), h.joined
	h.joined = false
	h.mutex.Unlock()
	// Even with nobody listening, a campaign started in the terminal must learn where it is served.
	c, err := h.server.polled(ctx)
	if err != nil || len(listeners) == 0 {
		return err
	}
	version, err := c.Version(ctx)
	if err != nil {
		return err
	}
	changed := c != h.campaign || version != h.version
	due := !h.settles.IsZero() && time.Now().After(h.settles)
	if !changed && !joined && !due {
		return nil
	}
	settled := !changed || h.drawn == nil
	h.campaign, h.version, h.settles = c, version, time.Time{}
	// Each feed is drawn and sent while the next is read. There is room for all, so the reading never waits for the drawing.
	gathered, published := make(chan audience, len(listeners)), make(chan error)
	go func() { published <- h.publish(gathered) }()
	// Tokens are checked in the same reading, so nothing that follows a revocation reaches its holder.
	err = c.Read(ctx, func(r *campaign.Reading) (err error) {
		now := pages.MomentOf(r, settled)
		for _, next := range audiencesOf(h.admitted(r, listeners)) {
			if next.parts, err = next.feed.Gather(now); err != nil || r.Failed() {
				return err
			}
			gathered <- next
		}
		return nil
	})
	close(gathered)
	return errors.Join(err, <-published)
}

// audience is all who listen to one feed, and what it now shows.
type audience struct {
	feed      pages.Feed
	listeners []*listener
	parts     []pages.Part
}

// audiencesOf puts the GM's first, since most changes are theirs and they wait to see them.
func audiencesOf(listeners []*listener) (audiences []audience) {
	byFeed := map[pages.Feed][]*listener{}
	for _, l := range listeners {
		byFeed[l.feed] = append(byFeed[l.feed], l)
	}
	for feed, listeners := range byFeed {
		at := len(audiences)
		if feed.IsGM() {
			at = 0
		}
		audiences = slices.Insert(audiences, at, audience{feed: feed, listeners: listeners})
	}
	return audiences
}

func (h *hub) publish(gathered <-chan audience) (err error) {
	drawn := map[pages.Feed]pages.Drawing{}
	var latest pages.Drawing
	for next := range gathered {
		if latest, err = pages.Draw(next.parts, h.drawn[next.feed], latest); err != nil {
			return err
		}
		drawn[next.feed] = latest
		if latest.Rough() {
			h.settles = time.Now().Add(settleAfter)
		}
		for _, l := range next.listeners {
			l.offer(latest)
		}
	}
	h.drawn = drawn
	return nil
}

// offer never waits, since only the hub sends.
func (l *listener) offer(drawn pages.Drawing) {
	select {
	case <-l.latest:
	default:
	}
	l.latest <- drawn
}

// admitted drops those whose token has ended, or whose campaign is no longer the one served.
func (h *hub) admitted(r *campaign.Reading, listeners []*listener) []*listener {
	works := map[campaign.TokenHash]bool{campaign.HashOf(h.server.token): true}
	return slices.DeleteFunc(listeners, func(l *listener) bool {
		if _, known := works[l.hash]; !known {
			_, err := r.Holder(l.hash)
			works[l.hash] = err == nil
		}
		ended := !works[l.hash] || l.campaign != h.campaign
		if ended {
			h.drop(l)
		}
		return ended
	})
}
