package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// dispatch plays a verb, and leaves help and shell completion to cobra.
func (t *program) dispatch(ctx context.Context, args []string) error {
	isHelp := func(arg string) bool { return arg == "-h" || arg == "--help" }
	if len(args) > 0 && args[0] == "--version" {
		args[0] = "version"
	}
	switch {
	case len(args) == 0 || args[0] == "completion" || strings.HasPrefix(args[0], "__complete"):
	case isHelp(args[0]) || slices.Equal(args, []string{"help"}) || slices.Equal(args, []string{"help", "completion"}):
	case args[0] == "help" || slices.ContainsFunc(args, isHelp):
		word := args[0]
		if word == "help" {
			word = args[1]
		}
		verb, err := command.Lookup(word)
		if err != nil {
			return err
		}
		args = []string{"help", verb.Name}
	default:
		line, err := command.ParseWords(args)
		if err != nil {
			return err
		}
		t.json = line.JSON()
		return t.play(ctx, line)
	}
	root := t.rootCommand()
	root.SetArgs(append([]string{}, args...))
	if err := root.ExecuteContext(ctx); err != nil {
		return usererror.New(usererror.Usage, "%v", err)
	}
	return nil
}

// play answers the verbs that name the user's files itself, and leaves the rest to package dispatch.
func (t *program) play(ctx context.Context, line command.Line) error {
	t.saves = line.Writes()
	switch line.Verb.Name {
	case "new":
		if files.Exists(t.file) {
			return usererror.New(usererror.Conflict,
				"%q already exists, and new never overwrites: name another file with --file, or change the rules with adopt", t.file)
		}
	case "serve":
		return t.serve(ctx, line)
	case "run":
		return t.run(ctx, line)
	case "export":
		return t.export(ctx, line)
	case "version":
		return t.print(thisVersion())
	case "compare":
		return t.compare(ctx, line)
	case "rules":
		switch line.Word(0) {
		case "new":
			return t.newRules(ctx, line)
		case "publish":
			return t.publishRules(ctx, line)
		case "propose", "accept", "reject":
			return t.amendRules(ctx, line)
		}
	case "backup":
		return t.backup(ctx, line)
	case "restore":
		return t.restore(ctx, line)
	}
	defer t.noteLocalFile(ctx, line)
	reply, err := t.ask(ctx, line)
	if err != nil {
		return err
	}
	if err := t.print(reply); err != nil {
		return err
	}
	t.printNotices(ctx, line)
	return dispatch.Verdict(reply)
}

// ask answers a line through package dispatch, with its progress on standard error.
func (t *program) ask(ctx context.Context, line command.Line) (dispatch.Reply, error) {
	request := t.request(ctx, line)
	m := newMeter(t.err)
	// A program that asks for JSON reads errors as JSON there.
	if m.redraws || !t.json {
		request.Progress = m.hear
	}
	defer m.clear()
	return dispatch.Run(ctx, request)
}

func (t *program) request(ctx context.Context, line command.Line) dispatch.Request {
	return dispatch.Request{
		Role: campaign.GM, Line: line, Files: here, Campaign: func() (*campaign.Campaign, error) { return t.campaign(ctx) },
		Home: &dispatch.Home{Path: t.file, Keep: func(c *campaign.Campaign) { t.opened = c }},
	}
}
