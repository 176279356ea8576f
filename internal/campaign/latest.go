package campaign

import (
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/engine"
	"github.com/recoup-rpg/recoup/internal/files"
	"github.com/recoup-rpg/recoup/internal/refusal"
	"github.com/recoup-rpg/recoup/internal/rules"
)

// suggestLatest rewords a refusal that comes only of the campaign's copy of its rules being out of date.
// It finds that out by trying the command under the rules as they now stand.
func suggestLatest(state *engine.State, request Request, refused error) error {
	if readsSheet(request.Line) || strings.Contains(refused.Error(), "adopt "+files.Latest) {
		return refused
	}
	if !slices.ContainsFunc(state.Book.Text, isOutOfDate) {
		return refused
	}
	// A version or a proposal that only the file has can be adopted along with it.
	text, atOnce := state.Book.Text, false
	if args := request.Line.Args; request.Line.Verb.Name == "adopt" && len(args) == 1 && rules.ParseReference(args[0]).Name == "" {
		text, atOnce = text.At(rules.ParseReference(args[0])), true
	}
	line, err := command.ParseWords([]string{"adopt", files.Reread(text)})
	if err != nil {
		return refused
	}
	adoption := move{before: state, seed: previewSeed}
	if adoption.work(Request{Line: line, Files: request.Files}, nil) != nil {
		return refused
	}
	cause, typed := "this campaign's copy of the rules is too old for that", "write "+line.String()
	if !atOnce {
		retry := move{before: adoption.after, seed: previewSeed}
		if retry.work(request, quickOnly()) != nil {
			return refused
		}
		cause, typed = cause+" ("+refusal.Plain(refused)+")", line.String()+" first"
	}
	return &refusal.Advice{
		Code: refusal.From(refused).Code, Cause: cause, Typed: typed, Plain: "take up the latest first",
		Fixes: []refusal.Fix{{Label: "Take up the latest rules", First: line.String()}},
	}
}

func isOutOfDate(kept rules.File) bool {
	now, err := files.Refresh(kept)
	return err == nil && now.Text != kept.Text
}
