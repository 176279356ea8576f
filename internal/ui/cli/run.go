package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"charm.land/lipgloss/v2"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/scenario"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

func (t *program) run(ctx context.Context, line command.Line) (err error) {
	scenarios := make([]command.Scenario, len(line.Args))
	for i, name := range line.Args {
		data, err := here.Read(name)
		if err != nil {
			return err
		}
		if scenarios[i], err = command.ReadScenario(name, data); err != nil {
			return err
		}
	}
	shown := transcript{program: t, quiet: t.json || line.Has("quiet")}
	runner := &scenario.Runner{Show: shown.step}
	defer func() { err = errors.Join(err, runner.Close()) }()
	for _, each := range scenarios {
		// A scenario's own files lie beside it.
		if err := runner.Run(ctx, each, files.Folder(filepath.Dir(each.Name))); err != nil {
			return err
		}
	}
	if runner.Campaign == nil && runner.Checks == 0 && !shown.played {
		return usererror.New(usererror.Invalid, "%q has no commands: start it with new RULESET", line.Args[0])
	}
	return t.finishRun(ctx, runner, shown.failures)
}

func (t *program) finishRun(ctx context.Context, runner *scenario.Runner, failures []string) error {
	checks := phrase.Count(int64(runner.Checks), "check")
	if t.json && runner.Campaign != nil {
		status, err := command.Parse("status")
		if err != nil {
			return err
		}
		reply, err := runner.Play(ctx, status, here)
		if err != nil {
			return err
		}
		if err := t.print(reply); err != nil {
			return err
		}
	}
	switch {
	case len(failures) > 0 && t.json:
		return usererror.New(usererror.Failed, "%d of %s failed: %s", len(failures), checks, phrase.Join(failures, "and"))
	case len(failures) > 0:
		return usererror.New(usererror.Failed, "%d of %s failed", len(failures), checks)
	case runner.Checks > 0 && !t.json:
		_, err := lipgloss.Fprintln(t.out, terminal.Good.Render(checks+" passed."))
		return err
	}
	return nil
}

// transcript prints a scenario as it is played.
type transcript struct {
	*program
	quiet, played, inComment bool
	failures                 []string
}

func (t *transcript) step(result scenario.Result) {
	var text string
	switch {
	case t.quiet:
	case result.IsComment():
		if t.played && !t.inComment {
			text = "\n"
		}
		text += terminal.Faint.Render(oneLine(result.Text)) + "\n"
	default:
		text = fmt.Sprintf("%s %s\n%s", terminal.Faint.Render(">"), terminal.Strong.Render(oneLine(result.Text)), result.Output)
	}
	t.inComment = result.IsComment()
	t.played = t.played || !t.inComment
	_, _ = lipgloss.Fprint(t.out, text)
	t.failures = append(t.failures, lists.NonZero(result.Failure)...)
	if result.Failure != "" && !t.json {
		_, _ = lipgloss.Fprintln(t.err, terminal.Bad.Render(oneLine(result.Failure)))
	}
}
