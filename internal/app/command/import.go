package command

import (
	"slices"

	"github.com/recoup-rpg/recoup/internal/base/limits"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/storage/dndbeyond"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

// buildImport reads each file as if those before it had been imported, and all are played or none.
func buildImport(b *binder) engine.Action {
	switch {
	case b.player != nil:
		return b.upload()
	case b.Has("bestiary") && (b.Has("monster") || b.Has("update") || b.Has("current")):
		fail(b.Verb.Misused("--bestiary goes alone"))
	case b.Has("remedies") && slices.ContainsFunc([]string{"bestiary", "monster", "update", "current"}, b.Has):
		fail(b.Verb.Misused("--remedies goes alone"))
	case len(b.Args) > limits.ImportedFiles:
		fail(usererror.New(usererror.TooLarge, "that is too many files: the limit is %d at a time", limits.ImportedFiles))
	case len(b.Args) == 1:
		return b.importOf(b.Args[0], b.state)
	}
	check(b.RefuseFlags("goes with one file at a time", "as"))
	var all engine.Together
	state := b.state
	for _, name := range b.Args {
		action := b.importOf(name, state)
		after, _, err := engine.Apply(state, action, "")
		state, all = must(after, err), append(all, action)
	}
	return all
}

func (b *binder) importOf(name string, state *engine.State) engine.Action {
	content, update := must(b.files.Read(name)), b.Has("update") || b.Has("current")
	if !dndbeyond.Recognises(name, content) {
		check(b.RefuseFlags("is for a character from D&D Beyond, and not for a spreadsheet", "as"))
		mode := spreadsheet.Mode{Monster: b.Has("monster"), Bestiary: b.Has("bestiary"), Update: update, Current: b.Has("current")}
		mode.Remedies = b.Has("remedies")
		return must(spreadsheet.File{Name: name, Content: content, Sheet: b.Value("sheet"), Encoding: b.Value("encoding"),
			Mode: mode}.Action(state))
	}
	if check(b.RefuseFlags("is for a spreadsheet, and not for a PDF or JSON file", "bestiary", "remedies")); len(b.Args) == 1 {
		check(b.RefuseFlags("is for a spreadsheet, and not for a PDF or JSON file", "sheet", "encoding"))
	}
	file := dndbeyond.File{Name: name, Content: content, As: b.Value("as"), Monster: b.Has("monster"), Update: update,
		Current: b.Has("current")}
	return must(file.Action(state))
}

// upload is a player's import, which changes nothing until the GM accepts it.
func (b *binder) upload() engine.Action {
	if len(b.Args) > 1 || len(b.Without(jsonFlag.Name, dryRunFlag.Name).Flags) > 0 {
		fail(usererror.New(usererror.Forbidden,
			"you can upload only your own character: write import FILE, with one file and nothing else"))
	}
	b.subjects([]engine.ID{b.player.ID})
	file := dndbeyond.File{Name: b.Args[0], Content: must(b.files.Read(b.Args[0]))}
	if !dndbeyond.Recognises(file.Name, file.Content) {
		fail(usererror.New(usererror.Forbidden, "you can upload only a PDF or JSON file from D&D Beyond: give a spreadsheet to the GM"))
	}
	return engine.Upload{Who: b.player.ID, Figures: must(file.Figures(b.state))}
}

// ForTheLog gives the line without the names of players' accounts, which their exports are named after.
func (l Line) ForTheLog() Line {
	if slices.Contains(l.Verb.Slots, SlotFile) {
		l.Args = lists.Map(l.Args, dndbeyond.WithoutAccount)
	}
	return l
}
