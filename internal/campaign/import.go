package campaign

import (
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/roster"
)

// ImportRoster plays an import line on a state.
func ImportRoster(state *engine.State, request Request) (*engine.State, engine.Outcome, error) {
	file := roster.File{Name: request.Line.Args[0]}
	file.Sheet, _ = request.Line.Flag("sheet")
	file.Encoding, _ = request.Line.Flag("encoding")
	var err error
	if file.Content, err = request.Files.Read(file.Name); err != nil {
		return nil, engine.Outcome{}, err
	}
	return roster.Import(state, file)
}
