package cli

import (
	"context"
	"path/filepath"

	"github.com/recoup-rpg/recoup/internal/command"
	"github.com/recoup-rpg/recoup/internal/console"
	"github.com/recoup-rpg/recoup/internal/phrase"
	"github.com/recoup-rpg/recoup/internal/refusal"
)

// rulesWriters answer the words after "rules" that write the user's files.
var rulesWriters = map[string]func(*terminal, context.Context, command.Line) error{
	"new": (*terminal).newRules, "publish": (*terminal).publishRules,
	"propose": (*terminal).amendRules, "accept": (*terminal).amendRules, "reject": (*terminal).amendRules,
}

type published struct {
	Folder string   `json:"folder"`
	Files  []string `json:"files"`
}

func (p published) Text() string {
	return "Wrote a site of " + phrase.Count(int64(len(p.Files)), "file") + ". Open " + oneLine(filepath.Join(p.Folder, "index.html")) +
		", or copy the folder to a web host.\n"
}

func (t *terminal) publishRules(ctx context.Context, line command.Line) error {
	named, err := console.RulesNamed(line)
	if err != nil {
		return err
	}
	folder, wanted := named[0].Name, append(named, console.NamedRules{})[1]
	wanted.Settings = append(named[0].Settings, wanted.Settings...)
	site, err := console.Site(ctx, t.request(ctx, line), wanted)
	if err != nil {
		return err
	}
	if err := site.Write(folder); err != nil {
		return err
	}
	return t.print(published{folder, site.Names()})
}

func (t *terminal) amendRules(ctx context.Context, line command.Line) error {
	reply, err := t.ask(ctx, line)
	if err != nil {
		return err
	}
	amended := reply.(console.Amended)
	if amended.Path == "" {
		return refusal.New(refusal.Refused,
			"this campaign's %s came from the pages, and is no file here: download it under Rules, and name it after the id", amended.File)
	}
	if err := here.Rewrite(amended.Path, amended.Source); err != nil {
		return err
	}
	return t.print(console.Saved{Amended: amended})
}
