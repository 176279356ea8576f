// Package recoup tracks hit points and power points for tabletop role-playing
// games, and says exactly which came back as time passed, and why.
//
// A [Campaign] takes the same commands as the recoup program, and shares its
// files. Lengths of game time are in seconds. Later releases add fields to this
// package's structs, so name the fields in any literal.
package recoup

import (
	"context"
	"encoding/json"

	"github.com/recoup-rpg/recoup/internal/app/campaign"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

// Campaign is safe for concurrent use, also while other programs use its file.
type Campaign struct{ campaign *campaign.Campaign }

// workingFolder is where the file names in commands start from.
const workingFolder = files.Folder("")

// Create starts a campaign in a file that must not exist yet. The ruleset is a
// built-in name or a house-rule file. The options are the words that may follow
// it in the command new, such as "power_level=epic", "--start=20:00" or "--seed=1".
func Create(ctx context.Context, path, ruleset string, options ...string) (*Campaign, error) {
	if path == campaign.InMemory {
		return nil, public(usererror.New(usererror.Usage, "a campaign's file needs a name: give one, or use InMemory"))
	}
	return create(ctx, path, ruleset, options)
}

// InMemory is [Create] for a campaign that has no file, and ends when it is closed.
func InMemory(ctx context.Context, ruleset string, options ...string) (*Campaign, error) {
	return create(ctx, campaign.InMemory, ruleset, options)
}

func create(ctx context.Context, path, ruleset string, options []string) (*Campaign, error) {
	line, err := command.ParseWords(append([]string{"new", ruleset}, options...))
	if err != nil {
		return nil, public(err)
	}
	created, _, err := campaign.Create(ctx, path, line, workingFolder)
	if err != nil {
		return nil, public(err)
	}
	return &Campaign{created}, nil
}

// Open opens a campaign's file.
func Open(ctx context.Context, path string) (*Campaign, error) {
	opened, err := campaign.Open(ctx, path)
	if err != nil {
		return nil, public(err)
	}
	return &Campaign{opened}, nil
}

// Close lets go of the file. Every command was saved when it returned.
func (c *Campaign) Close() error { return public(c.campaign.Close()) }

// Run plays one line, such as "damage Aria 2d6" or "why Aria pp", with the GM's
// rights: a line may read any file that it names. The commands that write files
// or start programs, such as export and serve, are the recoup program's alone.
// A line that is refused changes nothing.
func (c *Campaign) Run(ctx context.Context, line string) (Result, error) {
	parsed, err := command.Parse(line)
	if err != nil {
		return Result{}, public(err)
	}
	result, err := c.answer(ctx, parsed)
	if err != nil || !parsed.Changes() {
		return result, err
	}
	var told struct {
		Changes  []Change `json:"changes"`
		Commands []string `json:"commands"`
	}
	err = json.Unmarshal(result.JSON, &told)
	result.Changes, result.Commands = told.Changes, told.Commands
	return result, public(err)
}

type progressKey struct{}

// WithProgress gives a context under which slow work, such as recover or odds, calls hear with how far it has got.
// Quick work may never call it. Cancel the context to stop the work, which then changes nothing.
func WithProgress(ctx context.Context, hear func(done, total int64)) context.Context {
	return context.WithValue(ctx, progressKey{}, hear)
}

// Quote writes a name so that a line given to [Campaign.Run] reads it as one word.
func Quote(name string) string { return phrase.Typed(name) }

func (c *Campaign) answer(ctx context.Context, line command.Line) (Result, error) {
	progress, _ := ctx.Value(progressKey{}).(func(done, total int64))
	reply, err := dispatch.Run(ctx, dispatch.Request{
		Role: campaign.GM, Line: line, Files: workingFolder, Campaign: dispatch.AlreadyOpen(c.campaign), Progress: progress,
	})
	if err != nil {
		return Result{}, public(err)
	}
	data, err := json.Marshal(reply)
	return Result{Text: terminal.Plain(reply.Text()), JSON: data}, public(err)
}

// ask fills this package's types from the promised JSON, which leaves the internal types free to change.
func ask[T any](ctx context.Context, c *Campaign, words ...string) (answer T, err error) {
	line, err := command.ParseWords(words)
	if err != nil {
		return answer, public(err)
	}
	result, err := c.answer(ctx, line)
	if err == nil {
		err = public(json.Unmarshal(result.JSON, &answer))
	}
	return answer, err
}
