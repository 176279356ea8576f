package campaign

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/describe"
	"github.com/recoup-rpg/recoup/internal/dice"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/store"
	"github.com/recoup-rpg/recoup/internal/view"
)

// Request is a command that changes the campaign.
type Request struct {
	Line  command.Line
	Files files.Source
	// Player is the character whose player asks, or "" for the GM.
	Player engine.ID
	// Key, if not "", makes a repeat of the request give the first answer and do nothing.
	Key string
	// Sheets reads the file of an import line.
	Sheets func(*engine.State, command.Line) (engine.Action, error)
	// Progress, if not nil, hears how far slow work has got.
	Progress func(done, total int64)
}

// previewSeed keeps a dry run from showing the dice that are about to fall.
const previewSeed dice.Seed = "preview"

const (
	// patience is how long a command may work while others wait for the campaign.
	patience = 10 * time.Millisecond
	// attempts is how often a slow one starts again because others got in first.
	attempts = 5
)

var errSlow = errors.New("too slow to play under the lock")

// move is a command that is worked out on one state, and not yet stored.
type move struct {
	// parts is that state as stored. An entry's number would not tell it from another campaign's, copied over this one.
	parts  store.Parts
	before *engine.State
	player *engine.Character
	seed   dice.Seed

	action  engine.Action
	after   *engine.State
	outcome engine.Outcome
}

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
		err = refusal.New(refusal.Conflict, "others kept changing the campaign while this was being worked out, so it was not played: try again")
	}
	if err != nil && ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = cancelled{err}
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
	if entry, done, err := r.repeated(request); done || err != nil {
		return entry, err
	}
	switch kind := request.Line.Verb.Kind; kind {
	case command.Starts:
		return view.Entry{}, refusal.New(refusal.Conflict,
			"a campaign is already open here: change its rules with adopt, or start another in a file of its own")
	case command.Undoes, command.Redoes:
		return c.restore(r, request, kind == command.Undoes)
	}
	if request.Line.Verb.Bestiary {
		if err := r.LoadBestiary(); err != nil {
			return view.Entry{}, err
		}
	}
	if m.after == nil || !maps.EqualFunc(m.parts, r.parts, slices.Equal) {
		if err := m.hurry(r, request, player); err != nil {
			return view.Entry{}, err
		}
	}
	played := newRecord(request.Line, player, m.outcome)
	played.Upload, played.Date = digestOf(request.Files), m.after.DateOf(m.after.Clock.Day())
	if request.Line.DryRun() {
		return played.preview(0), nil
	}
	return r.keep(played, m, request.Key)
}

// hurry works a command out while others wait, and gives errSlow rather than keep them long.
func (m *move) hurry(r *Reading, request Request, player *engine.Character) error {
	*m = move{parts: r.parts, before: r.State, player: player, seed: dice.Seed(r.head.Seed)}
	if request.Line.DryRun() {
		m.seed = previewSeed
	}
	// Reading a spreadsheet may take seconds, and cannot be broken off.
	if slices.Contains(request.Line.Verb.Slots, command.SlotFile) {
		return errSlow
	}
	deadline := time.Now().Add(patience)
	return m.work(request, func(int64, int64) error {
		if time.Now().After(deadline) {
			return errSlow
		}
		return nil
	})
}

func (m *move) work(request Request, monitor engine.Monitor) (err error) {
	if m.action == nil {
		if m.action, err = actionOf(m.before, request, m.player); err != nil {
			return err
		}
	}
	m.after, m.outcome, err = engine.ApplyMonitored(m.before, m.action, m.seed, monitor)
	return err
}

func (r *Reading) keep(played record, m *move, key string) (view.Entry, error) {
	patch, err := patchBetween(r.parts, m.before, m.after)
	if err != nil {
		return view.Entry{}, err
	}
	entry, err := write(r.tx, played, patch, store.Entry{Below: r.head.Undo}, key)
	for _, change := range m.outcome.Changes {
		// A newcomer may have the id of a namesake whose joining was undone, but not that one's links.
		if change.Added && err == nil {
			err = r.tx.RevokeFor(string(change.ID))
		}
	}
	if err != nil {
		return view.Entry{}, err
	}
	return entry, r.tx.SetHead(store.Head{Undo: entry.Number})
}

func digestOf(source files.Source) string {
	if upload, is := source.(files.Upload); is && upload.Name != "" {
		return fmt.Sprintf("%x", sha256.Sum256(upload.Content))
	}
	return ""
}

func (r record) preview(target int64) view.Entry {
	entry := r.entry(store.Entry{Target: target})
	entry.DryRun = true
	return entry
}

func (r *Reading) repeated(request Request) (view.Entry, bool, error) {
	if request.Key == "" {
		return view.Entry{}, false, nil
	}
	row, found, err := r.tx.EntryFor(request.Key)
	if !found {
		return view.Entry{}, false, err
	}
	row.Undone = false
	var first record
	if json.Unmarshal(row.Record, &first) != nil {
		return view.Entry{}, true, errMalformed
	}
	if first.Command != request.Line.Without("entry").String() || (first.Upload != "" && first.Upload != digestOf(request.Files)) {
		err = refusal.New(refusal.Conflict, "that Idempotency-Key was used for another command: send a new key with each new command")
	}
	return first.entry(row), true, err
}

func actionOf(state *engine.State, request Request, player *engine.Character) (engine.Action, error) {
	line := request.Line
	switch {
	case player != nil:
		return playerAction(state, line, player)
	case !line.IsAction() || !line.Changes():
		return nil, refusal.New(refusal.Usage, "%s does not change a campaign", line.Verb.Name)
	}
	action, err := line.Action(state, command.Outside{Rules: files.Ours(request.Files, state.Book.Text), Sheets: request.Sheets})
	if adopt, changesRules := action.(engine.Adopt); changesRules {
		adopt.Notes = append([]string{"The rules are now " + playedAs(adopt.Book) + "."}, describe.Announcement(state.Book, adopt.Book)...)
		if err == nil && adopt.Book.Ruleset != state.Book.Ruleset {
			adopt.Notes = append(adopt.Notes, adopt.Book.Cautions()...)
		}
		return adopt, nil
	}
	return action, err
}
