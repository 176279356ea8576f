package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/builtin"
	"github.com/recoup-rpg/recoup/internal/rules/edit"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/ui/site"
)

func (t *program) newRules(ctx context.Context, line command.Line) error {
	name := line.Named()[0].Name
	// A name with no dot would be taken for a built-in ruleset's.
	if filepath.Ext(name) == "" {
		name += ".toml"
	}
	base, err := t.baseRules(ctx, line)
	if err != nil {
		return err
	}
	extended := base.Text[0]
	if !extended.Builtin {
		if extended.Name, err = relativeTo(name, extended.Path); err != nil {
			return err
		}
	}
	starter := edit.Identify(ruletext.Starter(base, extended.Reference()), rand.Text())
	if err := here.Create(name, []byte(starter)); err != nil {
		return err
	}
	return t.print(written{name, "a start for house rules"})
}

func (t *program) baseRules(ctx context.Context, line command.Line) (*ruleset.Book, error) {
	if name, given := line.Flag("extends"); given {
		return ruleset.Load(name, nil, here.FindRules)
	}
	// A file that was uploaded lies nowhere, and so cannot be extended.
	if state, err := t.state(ctx); err == nil && (state.Book.Text[0].Builtin || state.Book.Text[0].Path != "") {
		return state.Book, nil
	}
	return nil, usererror.New(usererror.Usage,
		"which rules should it build on? Add --extends RULESET, as in: rules new house.toml --extends rm2")
}

// relativeTo gives a path as it is reached from a file's folder, so that the two can be moved together.
func relativeTo(file, path string) (string, error) {
	folder, err := filepath.Abs(filepath.Dir(file))
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path), err
}

type published struct {
	Folder string   `json:"folder"`
	Files  []string `json:"files"`
}

func (p published) Text() string {
	return "Wrote a site of " + phrase.Count(int64(len(p.Files)), "file") + ". Open " + oneLine(filepath.Join(p.Folder, "index.html")) +
		", or copy the folder to a web host.\n"
}

func (t *program) publishRules(ctx context.Context, line command.Line) error {
	named := line.Named()
	folder, wanted := named[0].Name, append(named, command.Named{})[1]
	wanted.Settings = append(named[0].Settings, wanted.Settings...)
	if err := checkSiteFolder(folder, wanted.Name); err != nil {
		return err
	}
	book, err := dispatch.RulesToPublish(ctx, t.request(ctx, line), wanted)
	if err != nil {
		return err
	}
	made, err := site.Publish(ctx, book, folder)
	if err != nil {
		return err
	}
	t.saves = true
	defer t.noteLocalFile(ctx, line)
	return t.print(published{folder, made.Names()})
}

// checkSiteFolder makes no folder of a word that was meant as the ruleset.
func checkSiteFolder(folder, rulesName string) error {
	isFile := func(word string) bool {
		return strings.EqualFold(filepath.Ext(ruleset.ParseReference(word).Name), ".toml")
	}
	isRuleset := func(word string) bool {
		_, err := builtin.Find(ruleset.ParseReference(word).Name, ruleset.File{})
		return err == nil || isFile(word) || adoption.IsLatest(word)
	}
	if info, err := os.Stat(folder); (err == nil && info.IsDir()) || !isRuleset(folder) {
		return nil
	}
	if isRuleset(rulesName) {
		if !isFile(folder) {
			return nil
		}
		folder, rulesName = rulesName, ""
	}
	return usererror.New(usererror.Usage, "the site's folder comes first, and then the ruleset: write rules publish %s %s",
		phrase.Typed(cmp.Or(rulesName, "site")), phrase.Typed(folder))
}

func (t *program) amendRules(ctx context.Context, line command.Line) error {
	named := line.Named()
	found, exists := t.localFile(ctx)
	switch unnamed := len(named) == 1 || adoption.IsLatest(named[1].Name); {
	case !exists:
	// What was written to a file that is behind would be lost when the pages' copy is saved over it.
	case (unnamed && !found.isUpToDate) || (!unnamed && found.isBehind(named[1].Name)):
		return usererror.New(usererror.Refused, "%s", found.howItDiffers())
	case unnamed:
		line.Args = slices.Concat(line.Args[:2], []string{found.name}, slices.DeleteFunc(slices.Clone(line.Args[2:]), adoption.IsLatest))
	}
	amended, err := t.amended(ctx, line)
	if err != nil {
		return err
	}
	err = files.WithLock(ctx, amended.Path, func() (err error) {
		// Another command or an editor may have saved the file since it was read. The decision is then added to their text.
		for range rewriteAttempts {
			if err = here.Rewrite(amended.Path, amended.Was, amended.Source); !errors.Is(err, files.ErrChanged) {
				return err
			}
			if amended, err = t.amended(ctx, line); err != nil {
				return err
			}
		}
		return files.ErrChanged
	})
	if err != nil {
		return err
	}
	t.saves = true
	return t.print(dispatch.Saved{Amended: amended})
}

const rewriteAttempts = 20

func (t *program) amended(ctx context.Context, line command.Line) (dispatch.Amended, error) {
	reply, err := t.ask(ctx, line)
	if err != nil {
		return dispatch.Amended{}, err
	}
	amended := reply.(dispatch.Amended)
	if amended.Path == "" {
		err = usererror.New(usererror.Refused, "the campaign's rules were last changed on the pages, and there is no %s here to write to: "+
			"download it under Rules, Decisions, save it beside the campaign, and try again", amended.File)
	}
	return amended, err
}
