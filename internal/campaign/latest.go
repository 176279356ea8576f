package campaign

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// suggestLatest adds to a refusal that comes only of the campaign's copy of its rules being out of date.
// It finds that out by trying the command under the rules as they now stand.
func suggestLatest(state *engine.State, request Request, refused error) error {
	if readsSheet(request.Line) || strings.Contains(refused.Error(), "adopt "+files.Latest) {
		return refused
	}
	if !slices.ContainsFunc(state.Book.Text, isOutOfDate) {
		return refused
	}
	latest := files.Reread(state.Book.Text)
	line, err := command.ParseWords([]string{"adopt", latest})
	if err != nil {
		return refused
	}
	adoption := move{before: state, seed: previewSeed}
	if adoption.work(Request{Line: line, Files: request.Files}, nil) != nil {
		return refused
	}
	retry := move{before: adoption.after, seed: previewSeed}
	if retry.work(request, quickOnly()) != nil {
		return refused
	}
	return fmt.Errorf("%w (this campaign's copy of the rules is out of date, and after adopt %s it would work)", refused, latest)
}

func isOutOfDate(kept rules.File) bool {
	now, err := files.Refresh(kept)
	return err == nil && now.Text != kept.Text
}
