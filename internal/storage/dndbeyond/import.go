package dndbeyond

import (
	"fmt"
	"path/filepath"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// File is an export. Its content says which sort it is; its name is only for messages.
type File struct {
	Name    string
	Content []byte
	// As is the character's name in the campaign, or "" for the one in the file.
	As string
	// These are import's flags.
	Monster, Update, Current bool
}

// Action adds the character, or updates the one of that name. Its notes say what was left out.
func (f File) Action(state *engine.State) (engine.Action, error) {
	figures, err := f.Figures(state)
	if err != nil {
		return nil, err
	}
	action := engine.Import{Figures: figures, Monster: f.Monster, Current: f.Current}
	switch known := lists.Find(state.Characters,
		func(c *engine.Character) bool { return engine.Look(c.Name) == engine.Look(figures.Name) }); {
	case known == nil:
	case !f.Update:
		return nil, f.refuse(&usererror.Advice{
			Code: usererror.Conflict, Cause: known.Name + " is in the campaign already",
			Typed: "import with --update to take the new figures and keep the wounds", Plain: "update those who are here",
			Fixes: []usererror.Fix{{Label: "Change those who are here", Flag: "--update"}},
		})
	case known.Monster && !f.Monster:
		return nil,
			f.refuse(usererror.New(usererror.Conflict, "%s is a monster here: add --monster to update it, or --as NAME", known.Name))
	default:
		action.Updates = known.ID
	}
	if _, _, err := engine.Apply(state, action, ""); err != nil {
		return nil, f.refuse(err)
	}
	return action, nil
}

// Figures reads the file, for the campaign's rules.
func (f File) Figures(state *engine.State) (_ engine.Figures, err error) {
	if !Suits(state.Book) {
		return engine.Figures{},
			f.refuse(invalid("PDF and JSON files are read as characters of fifth edition, and this campaign plays %s: "+
				"import a spreadsheet instead", state.Book.Name))
	}
	c, err := read(f.Content)
	if err != nil {
		return engine.Figures{}, f.refuse(err)
	}
	if f.As != "" {
		c.name = f.As
	}
	if c.name, err = engine.CleanName(c.name); err != nil {
		return engine.Figures{}, f.refuse(usererror.Wrap("", err, " (--as NAME imports it under another name)"))
	}
	figures, err := translate(c, state)
	if err != nil {
		return figures, f.refuse(err)
	}
	return figures, nil
}

// Suits reports whether a character from D&D Beyond can be played under some rules.
func Suits(book *ruleset.Book) bool {
	return book.Pool("hit_dice") != nil && book.Stat("con_mod") != nil
}

func (f File) refuse(err error) error {
	return usererror.Wrap(fmt.Sprintf("nothing was imported from %s: ", usererror.Quote(filepath.Base(f.Name))), err, "")
}
