// Package scenario plays scenario files: commands, one to a line, with checks.
package scenario

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// Runner plays scenarios on campaigns in memory. Close it afterwards.
type Runner struct {
	// Show, if not nil, sees each step with what it printed, or with the check that it failed.
	Show func(Result)

	// Campaign is the latest one.
	Campaign *campaign.Campaign
	Checks   int
}

type Result struct {
	command.Step
	Output string
	// Failure starts with the file and the line.
	Failure string
}

// Run goes on after a failed check, and stops at any other refused line.
func (r *Runner) Run(ctx context.Context, scenario command.Scenario, source files.Source) error {
	for _, step := range scenario.Steps {
		result := Result{Step: step}
		err := r.step(ctx, &result, source)
		if result.Failure != "" {
			result.Failure = fmt.Sprintf("%s:%d: %s", scenario.Name, step.Number, result.Failure)
		}
		if r.Show != nil {
			r.Show(result)
		}
		if err != nil {
			// A faulty line is the file's fault, not wrong usage of run.
			return usererror.New(usererror.Refused, "%s:%d: %v", scenario.Name, step.Number, err)
		}
	}
	return nil
}

func (r *Runner) Close() error {
	if r.Campaign == nil {
		return nil
	}
	return r.Campaign.Close()
}

func (r *Runner) step(ctx context.Context, result *Result, source files.Source) error {
	words, err := command.WordsBeforeComment(result.Text)
	if err != nil || len(words) == 0 {
		return err
	}
	switch strings.ToLower(words[0]) {
	case "expect":
		r.Checks++
		if r.Campaign == nil {
			return ErrNoCampaign
		}
		state, err := r.Campaign.State(ctx)
		if err != nil {
			return err
		}
		mismatches, fault := expect(ctx, state, words[1:])
		if result.Failure = strings.Join(mismatches, "; "); fault != nil {
			result.Failure = fault.Error()
		}
	case "refused":
		r.Checks++
		return r.refused(ctx, result, words[1:], source)
	default:
		result.Output, err = r.command(ctx, words, source)
	}
	return err
}

// ErrNoCampaign is for a line that needs a campaign before the first new.
var ErrNoCampaign = usererror.New(usererror.NotFound, "there is no campaign yet: start the file with new RULESET")

func (r *Runner) command(ctx context.Context, words []string, source files.Source) (string, error) {
	line, err := command.ParseWords(words)
	if err != nil {
		return "", err
	}
	reply, err := r.Play(ctx, line, source)
	if err != nil {
		return "", err
	}
	return reply.Text(), dispatch.Verdict(reply)
}

// Play answers one line as the GM's. A new campaign takes the place of the last.
func (r *Runner) Play(ctx context.Context, line command.Line, source files.Source) (dispatch.Reply, error) {
	return dispatch.Run(ctx, dispatch.Request{
		Role: campaign.GM, Line: line, Files: source, Campaign: r.campaign,
		Home: &dispatch.Home{Path: campaign.InMemory, Keep: func(c *campaign.Campaign) {
			_ = r.Close()
			r.Campaign = c
		}},
	})
}

func (r *Runner) campaign() (*campaign.Campaign, error) {
	if r.Campaign == nil {
		return nil, ErrNoCampaign
	}
	return r.Campaign, nil
}

func (r *Runner) refused(ctx context.Context, result *Result, words []string, source files.Source) error {
	if len(words) == 0 {
		result.Failure = "refused needs a command after it"
		return nil
	}
	if _, err := command.Lookup(words[0]); err != nil {
		result.Failure = err.Error()
		return nil
	}
	_, err := r.command(ctx, words, source)
	switch {
	case err == nil:
		result.Failure = "wanted a refusal, but the command was played"
	case errors.Is(err, ErrNoCampaign) || ctx.Err() != nil:
		return err
	default:
		// A refusal rolls its transaction back, so nothing can have changed.
		result.Output = terminal.Faint.Render("Refused, as expected: "+err.Error()) + "\n"
	}
	return nil
}
