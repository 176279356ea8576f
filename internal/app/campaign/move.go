package campaign

import (
	"errors"
	"slices"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/dice"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// previewSeed keeps a dry run from showing the dice that are about to fall.
const previewSeed dice.Seed = "preview"

// lockedWork is how long a command may work while others wait for the campaign.
const lockedWork = 10 * time.Millisecond

var errSlow = errors.New("too slow to play under the lock")

// move is a command that is worked out on one state, and not yet stored.
type move struct {
	// parts is that state as stored. An entry's number would not tell it from another campaign's, copied over this one.
	parts  sqlite.Parts
	before *engine.State
	player *engine.Character
	seed   dice.Seed

	action  engine.Action
	after   *engine.State
	outcome engine.Outcome
	// offers are for the GM who gave the command, and are not stored.
	offers []string
}

// tryQuickly works a command out while others wait, and gives errSlow rather than keep them long.
func (m *move) tryQuickly(r *Reading, request Request, player *engine.Character) error {
	*m = move{parts: r.parts, before: new(*r.State), player: player, seed: dice.Seed(r.head.Seed)}
	m.before.NextEntry = r.head.Last + 1
	if request.Line.DryRun() {
		m.seed = previewSeed
	}
	if readsSheet(request.Line) {
		return errSlow
	}
	deadline := time.Now().Add(lockedWork)
	return m.work(request, func(int64, int64) error {
		if time.Now().After(deadline) {
			return errSlow
		}
		return nil
	})
}

// readsSheet matters because that may take seconds, and cannot be broken off.
func readsSheet(line command.Line) bool { return slices.Contains(line.Verb.Slots, command.SlotFile) }

func (m *move) work(request Request, monitor engine.Monitor) (err error) {
	if m.action == nil {
		if m.action, err = actionOf(m.before, request, m.player); err != nil {
			return err
		}
	}
	if m.offers, err = checkMarks(m.before.Book, request, m.action); err != nil {
		return err
	}
	m.offers = append(m.offers, offerForMonsters(m.before.Book, request, m.action)...)
	m.after, m.outcome, err = engine.ApplyMonitored(m.before, m.action, m.seed, monitor)
	return err
}

func actionOf(state *engine.State, request Request, player *engine.Character) (engine.Action, error) {
	line := request.Line
	switch {
	case player != nil:
		return line.PlayerAction(state, player, request.Files)
	case !line.IsAction():
		return nil, usererror.New(usererror.Usage, "%s does not change a campaign", line.Verb.Name)
	}
	action, err := line.Action(state, request.Files)
	if adopt, changesRules := action.(engine.Adopt); changesRules {
		adopt.Notes = adoptionNotes(state.Book, adopt.Book)
		return adopt, nil
	}
	return action, err
}

func adoptionNotes(before, after *ruleset.Book) []string {
	notes := append([]string{"The rules are now " + playedAs(after) + "."}, ruletext.Announcement(before, after)...)
	if after.Ruleset != before.Ruleset {
		notes = slices.Concat(notes, ruletext.Recorded(before, after), after.Cautions())
	}
	return notes
}
