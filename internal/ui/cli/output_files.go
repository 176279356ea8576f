package cli

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/backups"
	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/present/terminal"
	"github.com/recoup-rpg/recoup/internal/storage/files"
	"github.com/recoup-rpg/recoup/internal/storage/spreadsheet"
)

func (t *program) export(ctx context.Context, line command.Line) error {
	name := line.Args[0]
	format, err := spreadsheet.FormatOf(name)
	if err != nil {
		return err
	}
	state, err := t.state(ctx)
	if err != nil {
		return err
	}
	if err := checkOutput(name, line); err != nil {
		return err
	}
	content, err := spreadsheet.Export(state, format)
	if err != nil {
		return err
	}
	if err := writeOutput(name, content, line); err != nil {
		return err
	}
	what := phrase.Count(int64(len(state.Characters)), "character")
	if len(state.Characters) == 0 {
		what = "headings to fill in"
	}
	return t.print(written{name, what})
}

// checkOutput refuses, before any work is done, a name that writeOutput would refuse.
func checkOutput(name string, line command.Line) error {
	if err := here.CheckReplaceable(name); err != nil {
		return err
	}
	if files.Exists(name) && !line.Has("overwrite") {
		return usererror.New(usererror.Conflict, "%q already exists: choose another name, or add --overwrite", name)
	}
	return nil
}

// writeOutput replaces an existing file only for a line with --overwrite.
func writeOutput(name string, content []byte, line command.Line) error {
	if line.Has("overwrite") {
		return here.Replace(name, content)
	}
	return here.Create(name, content)
}

// toScreen, as a file's name, prints the file in place of the table.
const toScreen = "-"

// output is a file that --csv or --svg asks for.
type output struct{ format, name string }

func outputsOf(line command.Line) (wanted []output, err error) {
	for _, format := range []string{"csv", "svg"} {
		name, given := line.Flag(format)
		if !given {
			continue
		}
		unwritable := checkOutput(name, line)
		switch {
		case name == toScreen && (line.JSON() || (len(wanted) > 0 && wanted[0].name == toScreen)):
			return nil,
				usererror.New(usererror.Usage, "only one of --json, --csv - and --svg - can be printed: give the others a file's name")
		case name == toScreen:
		// This keeps a slip such as "--csv rm2" from swallowing a ruleset.
		case !strings.EqualFold(filepath.Ext(name), "."+format):
			return nil, usererror.New(usererror.Usage,
				"--%s needs a file's name that ends in .%[1]s, not %s: write --%[1]s chart.%[1]s, or --%[1]s - to print it",
				format, usererror.Quote(name))
		case unwritable != nil:
			return nil, unwritable
		}
		wanted = append(wanted, output{format, name})
	}
	if len(wanted) == 0 {
		return nil, line.RefuseFlags("goes with --csv or --svg", "overwrite")
	}
	return wanted, nil
}

func (t *program) compare(ctx context.Context, line command.Line) error {
	wanted, err := outputsOf(line)
	if err != nil {
		return err
	}
	reply, err := t.ask(ctx, line.Without("csv", "svg"))
	if err != nil {
		return err
	}
	comparison := reply.(*compare.Comparison)
	var printed []byte
	var notes strings.Builder
	for _, file := range wanted {
		content := []byte(comparison.Figure().SVG())
		if file.format == "csv" {
			if content, err = comparison.CSV(); err != nil {
				return err
			}
		}
		if file.name == toScreen {
			printed = content
			continue
		}
		if err := writeOutput(file.name, content, line); err != nil {
			return err
		}
		notes.WriteString(written{file.name, "the " + strings.ToUpper(file.format)}.Text())
	}
	if printed != nil {
		_, err := t.out.Write(printed)
		return err
	}
	if err := t.print(reply); err != nil || t.json {
		return err
	}
	_, err = io.WriteString(t.out, notes.String())
	return err
}

func (t *program) backup(ctx context.Context, line command.Line) error {
	c, err := t.campaign(ctx)
	if err != nil {
		return err
	}
	if err := c.Backup(ctx, line.Args[0]); err != nil {
		return err
	}
	return t.print(written{line.Args[0], "a copy of the campaign"})
}

func (t *program) restore(ctx context.Context, line command.Line) error {
	done, err := backups.Restore(ctx, t.file, line.Args[0])
	if err != nil {
		return err
	}
	t.saves = true
	return t.print(restored{done, line.Args[0]})
}

type restored struct {
	backups.Restored
	backup string
}

func (r restored) Text() string {
	lines := []string{"Restored " + oneLine(r.File) + " from " + oneLine(r.backup) + "."}
	if r.Replaced != "" {
		lines = append(lines, "The file that it replaced is kept as "+oneLine(r.Replaced)+".")
	}
	return terminal.Lines(append(lines, lists.NonZero(r.LinkNews())...))
}
