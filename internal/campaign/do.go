package campaign

import (
	"context"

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
}

// previewSeed keeps a dry run from showing the dice that are about to fall.
const previewSeed dice.Seed = "preview"

// Do plays a command in one transaction. The entry is as the GM sees it.
func (c *Campaign) Do(ctx context.Context, request Request) (entry view.Entry, err error) {
	transact := c.store.Update
	if request.Line.DryRun() {
		transact, request.Key = c.store.View, ""
	}
	// Each speaker has keys of its own, so that none can learn or spoil another's.
	if request.Key != "" {
		request.Key = string(request.Player) + "/" + request.Key
	}
	err = transact(ctx, c.reading(func(r *Reading) (err error) {
		entry, err = c.do(r, request)
		return err
	}))
	return entry, err
}

func (c *Campaign) do(r *Reading, request Request) (view.Entry, error) {
	player, err := admit(r.State, request)
	if err != nil {
		return view.Entry{}, err
	}
	if entry, done, err := r.repeated(request); done || err != nil {
		return entry, err
	}
	switch verb := request.Line.Verb.Name; verb {
	case "new":
		return view.Entry{}, refusal.New(refusal.Conflict, "a campaign is already open here: change its rules with adopt, or start another in a file of its own")
	case "undo", "redo":
		return c.restore(r, request, verb == "undo")
	}
	seed := dice.Seed(r.head.Seed)
	if request.Line.DryRun() {
		seed = previewSeed
	}
	after, outcome, err := play(r.State, request, player, seed)
	if err != nil {
		return view.Entry{}, err
	}
	played := newRecord(request.Line, player, outcome)
	if request.Line.DryRun() {
		return played.preview(0), nil
	}
	patch, err := patchBetween(r.parts, r.State, after)
	if err != nil {
		return view.Entry{}, err
	}
	entry, err := write(r.tx, played, patch, store.Entry{Below: r.head.Undo}, request.Key)
	if err != nil {
		return view.Entry{}, err
	}
	return entry, r.tx.SetHead(store.Head{Undo: entry.Number})
}

func play(state *engine.State, request Request, player *engine.Character, seed dice.Seed) (*engine.State, engine.Outcome, error) {
	if request.Line.Verb.Name == "import" {
		return ImportRoster(state, request)
	}
	action, err := actionOf(state, request, player)
	if err != nil {
		return nil, engine.Outcome{}, err
	}
	return engine.Apply(state, action, seed)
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
	entry, err := readEntry(row)
	if err == nil && entry.Command != request.Line.Without("entry").String() {
		err = refusal.New(refusal.Conflict, "that Idempotency-Key was used for another command: send a new key with each new command")
	}
	return entry, true, err
}

func actionOf(state *engine.State, request Request, player *engine.Character) (engine.Action, error) {
	line := request.Line
	switch {
	case player != nil:
		return playerAction(state, line, player)
	case !line.IsAction():
		return nil, refusal.New(refusal.Usage, "%s does not change a campaign", line.Verb.Name)
	}
	action, err := line.Action(state, files.Ours(request.Files, state.Book.Text))
	if adopt, changesRules := action.(engine.Adopt); changesRules {
		adopt.Notes = append([]string{"The rules are now " + playedAs(adopt.Book) + "."}, describe.Announcement(state.Book, adopt.Book)...)
		return adopt, nil
	}
	return action, err
}
