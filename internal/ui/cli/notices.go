package cli

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/rules/adoption"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

// printNotices keeps the news for a person: a program that asked for JSON would use it up unread.
func (t *program) printNotices(ctx context.Context, line command.Line) {
	if t.opened == nil || t.json || line.DryRun() {
		return
	}
	for _, notice := range t.opened.TakeNotices(ctx) {
		t.printFaint("Note: " + notice.Text)
		name := phrase.Typed(notice.Adopt)
		diff := strings.TrimSuffix("rules diff "+name, " "+adoption.Latest)
		if notice.Correction {
			t.printFaint(diff + " shows the corrections, adopt " + name + " takes them, and rules keep stays with your copy.")
		} else if notice.Adopt != "" {
			t.printFaint("Nothing changes unless you say so: " + diff + " shows how, and adopt " + name + " takes it up.")
		}
	}
}

func (t *program) printFaint(text string) {
	_, _ = lipgloss.Fprintln(t.err, terminal.Faint.Render(oneLine(text)))
}

// localFile is a file with the name of house rules that the campaign took from the pages. Those came with
// no path, so the campaign follows no file until one is adopted by name, and the two may have gone their own ways.
type localFile struct {
	// name is the file as it is typed.
	name string
	same bool
	// lacks are the decisions that only the campaign's copy has.
	lacks []string
	// isUpToDate is true if it is plainly the same ruleset, and has all the copy's decisions.
	isUpToDate bool
}

// localFile looks beside the campaign, and then in the working folder.
func (t *program) localFile(ctx context.Context) (localFile, bool) {
	state, err := t.state(ctx)
	if err != nil || state.Book.Text[0].Builtin || state.Book.Text[0].Path != "" {
		return localFile{}, false
	}
	kept, origin := state.Book.Text[0], state.Book.Lineage[0]
	for _, name := range []string{filepath.Join(filepath.Dir(t.file), filepath.Base(kept.Name)), filepath.Base(kept.Name)} {
		file, err := here.FindRules(name, ruleset.File{})
		if err != nil || file.Builtin {
			continue
		}
		found := localFile{name: name, lacks: ruletext.Ahead(origin, file.Origin())}
		found.same = strings.ReplaceAll(file.Text, "\r", "") == strings.ReplaceAll(kept.Text, "\r", "")
		found.isUpToDate = found.same || (len(origin.Decisions) > 0 && len(found.lacks) == 0)
		return found, true
	}
	return localFile{}, false
}

// isBehind is true of a word that names this file, while it lacks some of the copy's decisions.
func (n localFile) isBehind(word string) bool {
	return len(n.lacks) > 0 && filepath.Base(ruleset.ParseReference(word).Name) == filepath.Base(n.name)
}

// howItDiffers says how the two came to differ, and how to fix that.
func (n localFile) howItDiffers() string {
	cause := "the campaign's rules were last changed on the pages, so it goes by its own copy and not by " + n.name
	adopt := "adopt " + phrase.Typed(n.name)
	if len(n.lacks) == 0 {
		return cause + ", which differs: to follow the file again, " + adopt
	}
	return cause + ", which lacks " + phrase.Join(n.lacks, "and") +
		": download the copy under Rules, Decisions, bring the file up to date from it, and then " + adopt
}

// noteLocalFile follows a line that may have been meant for the file and got the copy, or that got a file which is behind.
func (t *program) noteLocalFile(ctx context.Context, line command.Line) {
	if t.json || (line.Verb.Name != "rules" && line.Verb.Name != "adopt") {
		return
	}
	found, exists := t.localFile(ctx)
	concerned := func(word string) bool { return adoption.IsLatest(word) || found.isBehind(word) }
	if exists && !found.same && (defaultsToLatest(line) || slices.ContainsFunc(line.Args, concerned)) {
		t.printFaint("Note: " + found.howItDiffers() + ".")
	}
}

// defaultsToLatest is true of a line that names no rules, and so gets the campaign's own as they now stand.
func defaultsToLatest(line command.Line) bool {
	named, word := line.Named(), line.Word(0)
	return line.Verb.Name == "rules" && ((word == "publish" && len(named) == 1) || (len(named) == 0 && (word == "log" || word == "diff")))
}
