package campaign

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// Request is a command that changes the campaign.
type Request struct {
	Line  command.Line
	Files files.Source
	Role
	// Key, if not "", makes a repeat of the request give the first answer and do nothing.
	Key string
	// Progress, if not nil, hears how far slow work has got.
	Progress func(done, total int64)
}

// attempts is how often a slow command starts again because others got in first.
const attempts = 5

var errOvertaken = usererror.New(usererror.Conflict,
	"others kept changing the campaign while this was being worked out, so it was not played: try again")

// Do plays a command in one transaction. The entry is as the GM sees it.
// Slow work is done outside it, and stored only if nothing else has happened meanwhile.
func (c *Campaign) Do(ctx context.Context, request Request) (entry view.Entry, err error) {
	transact := c.store.Update
	if request.Line.DryRun() {
		transact, request.Key = c.store.View, ""
	}
	// Each speaker has keys of its own, so that none can learn or spoil another's.
	if request.Key != "" {
		request.Key = string(request.Player) + "/" + request.Key
	}
	var m move
	for range attempts {
		err = transact(ctx, c.reading(func(r *Reading) (err error) {
			entry, err = c.do(r, request, &m)
			return err
		}))
		if !errors.Is(err, errSlow) {
			break
		}
		err = m.work(request, func(done, total int64) error {
			if request.Progress != nil {
				request.Progress(done, total)
			}
			return ctx.Err()
		})
		if err != nil {
			break
		}
		err = errOvertaken
	}
	switch {
	case err == nil:
		entry.Notes = slices.Concat(entry.Notes, m.offers)
		return entry, nil
	case ctx.Err() != nil && errors.Is(err, ctx.Err()):
		return entry, cancelled{err}
	case m.before != nil && m.after == nil && request.IsGM():
		return entry, offerUpdate(m.before.Book, request, err)
	}
	return entry, err
}

// cancelled is the answer to a command whose context ended before it was committed.
type cancelled struct{ cause error }

func (c cancelled) Error() string { return "cancelled: nothing was changed" }
func (c cancelled) Unwrap() error { return c.cause }

func (c *Campaign) do(r *Reading, request Request, m *move) (view.Entry, error) {
	player, err := admit(r.State, request)
	if err != nil {
		return view.Entry{}, err
	}
	if entry, done, err := r.repeated(request); done {
		return entry, err
	}
	switch kind := request.Line.Verb.Kind; kind {
	case command.Starts:
		return view.Entry{}, usererror.New(usererror.Conflict,
			"a campaign is already open here: change its rules with adopt, or start another in a file of its own")
	case command.Undoes, command.Redoes:
		return c.restore(r, request, kind == command.Undoes)
	}
	if request.Line.Verb.Bestiary && request.IsGM() {
		if err := r.loadBestiaryFor(request.Line); err != nil {
			return view.Entry{}, err
		}
	}
	workedOut := m.after != nil && maps.EqualFunc(m.parts, r.parts, slices.Equal)
	if !workedOut {
		err := m.tryQuickly(r, request, player)
		// The refusal of an unknown foe suggests the nearest of all the names.
		if err != nil && r.State.Bestiary.Kept().Unread != 0 && usererror.From(err).Code == usererror.NotFound {
			if err = r.LoadBestiary(); err == nil {
				err = m.tryQuickly(r, request, player)
			}
		}
		if err != nil {
			return view.Entry{}, err
		}
	}
	played := newRecord(request.Line.ForTheLog().InWords(m.before), player, m.outcome)
	if sent := request.Line.ForTheLog().String(); sent != played.Command {
		played.Sent = sent
	}
	played.Upload = digestOf(request.Files)
	if _, adopts := m.action.(engine.Adopt); adopts {
		played.PlaysTheSame = len(ruletext.Differences(m.before.Book, m.after.Book, ruletext.Players)) == 0
	}
	if request.Line.DryRun() {
		return played.preview(0).Dated(m.after), nil
	}
	if m.outcome.Idle {
		return played.entry(sqlite.Entry{}).Dated(m.after), nil
	}
	return r.keep(played, m, request.Key)
}

func (r *Reading) keep(played record, m *move, key string) (view.Entry, error) {
	patch, err := patchBetween(r.parts, m.before, m.after)
	if err != nil {
		return view.Entry{}, err
	}
	entry, err := write(r.tx, played, patch, sqlite.Entry{Below: r.head.Undo}, key)
	for _, change := range m.outcome.Changes {
		// A newcomer may have the id of an earlier one of that name whose joining was undone, but not that one's links.
		if change.Added {
			r.tx.RevokeFor(string(change.ID))
		}
	}
	r.tx.SetTops(entry.Number, 0)
	return entry.Dated(m.after), err
}

func digestOf(source files.Source) string {
	uploads, _ := source.(files.Uploads)
	if upload, is := source.(files.Upload); is && upload.Name != "" {
		uploads = files.Uploads{upload}
	}
	return strings.Join(lists.Map(uploads, func(file files.Upload) string { return fmt.Sprintf("%x", sha256.Sum256(file.Content)) }), " ")
}

func (r record) preview(target int64) view.Entry {
	entry := r.entry(sqlite.Entry{Target: target})
	entry.DryRun = true
	return entry
}

// repeated gives the first answer to a request whose key has been used.
func (r *Reading) repeated(request Request) (answer view.Entry, isRepeat bool, err error) {
	if request.Key == "" {
		return view.Entry{}, false, nil
	}
	if _, used := r.tx.LinkRequest(request.Key); used {
		return view.Entry{}, true, errKeyUsed
	}
	row, found := r.tx.EntryFor(request.Key)
	if !found {
		return view.Entry{}, false, nil
	}
	row.Undone = false
	first, err := decodeLogged[record](row.Record)
	if err != nil {
		return view.Entry{}, true, err
	}
	sameLine := cmp.Or(first.Sent, first.Command) == request.Line.ForTheLog().Without("entry").String()
	sameFile := first.Upload == "" || first.Upload == digestOf(request.Files)
	if !sameLine || !sameFile {
		err = errKeyUsed
	}
	return first.entry(row).Dated(r.State), true, err
}
