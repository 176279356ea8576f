// Package campaign is the only way that a campaign changes: parse, authorise, play, store.
package campaign

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// Campaign is safe for concurrent use, by goroutines and by processes.
type Campaign struct {
	store *sqlite.Store
	// These are used only inside transactions, which the store runs one at a time.
	codec   codec
	recent  recentRecords
	stories stories
	// tokens are those of recent invitations, by their idempotency keys. No file holds a token.
	tokens map[string]string
}

// Format is the newest campaign format that this program reads.
const Format = sqlite.Format

// InMemory is the path of a campaign that has no file.
const InMemory = ""

// Create starts a campaign from a "new" line. It never overwrites, and for a dry run it makes no file.
func Create(ctx context.Context, path string, line command.Line, source files.Source) (*Campaign, view.Entry, error) {
	state, seed, err := line.Start(source.FindRules)
	if err != nil {
		return nil, view.Entry{}, err
	}
	if seed == "" {
		seed = dice.Seed(rand.Text())
	}
	outcome := engine.Outcome{From: state.Clock, To: state.Clock, Changes: []engine.Change{}}
	opening := fmt.Sprintf("A new campaign under %s begins on %s.", playedAs(state.Book), state.Clock)
	outcome.Notes = engine.Verbatim(slices.Concat([]string{opening}, optionsOf(state.Book), state.Book.Cautions())...)
	// The log is shown and shared; the seed is a secret.
	first := newRecord(line.Without("seed"), nil, outcome)
	if line.DryRun() {
		path = InMemory
	}
	c := &Campaign{}
	var entry view.Entry
	c.store, err = sqlite.Create(ctx, path, string(seed), func(tx *sqlite.Tx) error {
		patch, err := patchBetween(nil, &engine.State{}, state)
		if err == nil {
			entry, err = write(tx, first, patch, sqlite.Entry{}, "")
		}
		return err
	})
	if err != nil {
		return nil, view.Entry{}, err
	}
	if line.DryRun() {
		entry = first.preview(0)
	}
	return c, entry, nil
}

// playedAs reads "Rolemaster 2nd edition (rm2)".
func playedAs(book *ruleset.Book) string {
	if book.Text[0].Builtin {
		return book.Name + " (" + book.ID + ")"
	}
	return book.Name
}

// optionsOf is a sentence of the options that are not at their defaults, if there are any.
func optionsOf(book *ruleset.Book) []string {
	var chosen []string
	for i, option := range book.Options {
		if book.Settings[i].Value != option.Usual() {
			chosen = append(chosen, option.Label+": "+book.Settings[i].Value)
		}
	}
	if len(chosen) == 0 {
		return nil
	}
	return []string{phrase.Capital(strings.Join(chosen, "; ")) + "."}
}

func Open(ctx context.Context, path string) (*Campaign, error) {
	opened, err := sqlite.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Campaign{store: opened}, nil
}

func (c *Campaign) Close() error { return c.store.Close() }

// Backup writes a consistent copy to a file that must not exist yet.
func (c *Campaign) Backup(ctx context.Context, path string) error { return c.store.Backup(ctx, path) }

// Version differs from an earlier one if anything was stored in between, by any process.
func (c *Campaign) Version(ctx context.Context) (int64, error) { return c.store.Version(ctx) }

// State reads the present state, which nobody may change.
func (c *Campaign) State(ctx context.Context) (*engine.State, error) {
	return Get(ctx, c, func(r *Reading) (*engine.State, error) { return r.State, nil })
}

// StateWithBestiary is State, for the few that need it.
func (c *Campaign) StateWithBestiary(ctx context.Context) (*engine.State, error) {
	return Get(ctx, c, func(r *Reading) (*engine.State, error) { return r.State, r.LoadBestiary() })
}
