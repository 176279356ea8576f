package campaign

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/storage/sqlite"
)

// restore plays undo or redo: it puts stored parts back, and runs no rule.
func (c *Campaign) restore(r *Reading, request Request, undo bool) (view.Entry, error) {
	find, word, told := r.Redoable, "redo", "Put back"
	if undo {
		find, word, told = r.Undoable, "undo", "Took back"
	}
	target, err := find()
	if err != nil {
		return view.Entry{}, err
	}
	if target == nil {
		return view.Entry{}, usererror.New(usererror.Refused, "there is nothing to %s", word)
	}
	if wanted, given := request.Line.Flag("entry"); given && wanted != strconv.FormatInt(target.Number, 10) {
		return view.Entry{},
			usererror.New(usererror.Conflict, "something else has happened since, and %s would now be of %s: look again first",
				word, naming(target))
	}
	patch, err := r.storedPatch(target.Number, undo)
	if err != nil {
		return view.Entry{}, err
	}
	parts := maps.Clone(r.parts)
	for _, edit := range patch {
		parts[edit.Part] = edit.After
	}
	after, err := c.codec.decode(parts)
	if err != nil {
		return view.Entry{}, err
	}
	outcome := engine.Difference(r.State, after, engine.Kind(word))
	outcome.Notes = append(engine.Verbatim(told+" "+naming(target)+"."), outcome.Notes...)
	played := newRecord(request.Line.Without("entry"), nil, outcome)
	if request.Line.DryRun() {
		return played.preview(target.Number).Dated(after), nil
	}
	entry, err := write(r.tx, played, patch, sqlite.Entry{Target: target.Number, Below: r.head.Redo}, request.Key)
	if err != nil {
		return view.Entry{}, err
	}
	return entry.Dated(after), r.moveHead(entry, undo)
}

func naming(entry *view.Entry) string {
	if entry.By != "" {
		return fmt.Sprintf("\"%s\" (by %s)", entry.Says, entry.By)
	}
	return `"` + entry.Says + `"`
}

func (r *Reading) storedPatch(number int64, reversed bool) ([]edit, error) {
	data, err := r.tx.Patch(number)
	if err != nil {
		return nil, err
	}
	var patch []edit
	if err := json.Unmarshal(data, &patch); err != nil {
		return nil, errMalformed
	}
	if reversed {
		for i, forward := range patch {
			patch[i] = edit{forward.Part, forward.After, forward.Before}
		}
	}
	return patch, nil
}

// moveHead pops one stack and pushes the other. The undo stack holds commands, and the redo stack their undos.
func (r *Reading) moveHead(entry view.Entry, undo bool) error {
	top := r.head.Redo
	if undo {
		top = r.head.Undo
	}
	popped, err := r.tx.Entry(top)
	if err != nil {
		return err
	}
	head := sqlite.Head{Undo: entry.Target, Redo: popped.Below}
	if undo {
		head = sqlite.Head{Undo: popped.Below, Redo: entry.Number}
	}
	if err := r.tx.SetUndone(entry.Target, undo); err != nil {
		return err
	}
	return r.tx.SetHead(head)
}
