package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
)

const pageWidth = 80

// hanging wraps plain text after a lead, and indents what follows the first line.
func hanging(lead, text string, indent int) []string {
	var lines []string
	line, started := lead, false
	for word := range strings.FieldsSeq(text) {
		switch {
		case !started:
			line, started = line+word, true
		case ansi.StringWidth(line+word) >= pageWidth:
			lines, line = append(lines, line), strings.Repeat(" ", indent)+word
		default:
			line += " " + word
		}
	}
	return append(lines, line)
}

// faintly wraps an aside, and gives nothing for an empty one.
func faintly(text string, indent int) []string {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return styled(Faint, hanging(strings.Repeat(" ", indent), text, indent))
}

// Listed is a built-in ruleset in the list of them.
type Listed struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Options are at their defaults.
	Options []ruletext.Option `json:"options"`
}

func Rulesets(rulesets []Listed) string {
	var lines []string
	for _, listed := range rulesets {
		lines = append(append(lines, Strong.Render(listed.ID)+"  "+listed.Name), hanging("  ", listed.Summary, 2)...)
		for _, option := range listed.Options {
			lines = append(lines, hanging("    ", option.String()+" ("+option.Allowed+")", 6)...)
		}
		lines = append(lines, "")
	}
	return Lines(append(lines, "Read one with rules show RULESET, and start a campaign with new RULESET."))
}

func Reference(r ruletext.Reference) string {
	lines := []string{Strong.Render(referenceTitle(r))}
	if r.Summary != "" {
		lines = append(lines, hanging("", r.Summary, 0)...)
	}
	heading := func(title string) { lines = append(lines, "", Strong.Render(phrase.Capital(title))) }
	if r.Base != "" {
		heading("How this differs from " + r.Base)
		lines = append(lines, differenceLines(r.Differences, "  - ")...)
	}
	for _, section := range r.Sections {
		heading(section.Title)
		for _, statement := range section.Statements {
			lines = append(lines, remarked(statement.Text+citation(statement.Source), statement.Remark)...)
			if statement.Table != nil {
				lines = append(lines, prefixed("      ", grid(statement.Table.Lines()))...)
			}
		}
	}
	if len(r.Options) > 0 {
		heading("Options")
	}
	for _, option := range r.Options {
		lines = append(lines, remarked(option.String()+optionText(option), option.Remark)...)
	}
	if example := r.Example; example != nil {
		heading("Worked example")
		lines = append(lines, hanging("  ", example.Text, 2)...)
		rows := example.Table()
		rows[0] = Heading(rows[0]...)
		lines = append(lines, prefixed("  ", Columns(rows, 2, 3, 4, 5))...)
		for _, line := range example.Night {
			lines = append(lines, hanging("  ", line, 4)...)
		}
	}
	if len(r.Sources) > 0 {
		heading("Sources")
	}
	for i, source := range r.Sources {
		lines = append(append(lines, hanging(fmt.Sprintf("  [%d] ", i+1), source.Text, 6)...), faintly(source.Link, 6)...)
	}
	return Lines(slices.Concat(lines, []string{""}, faintly(r.Footnote(), 0)))
}

func referenceTitle(r ruletext.Reference) string {
	if strings.HasPrefix(r.ID, r.Name) {
		return r.ID
	}
	return r.Name + " (" + r.ID + ")"
}

func remarked(text string, remark ruletext.Remark) []string {
	if remark.Assumed && remark.Assumption == "" {
		text, remark.Assumed = text+" (assumed)", false
	}
	return append(hanging("  - ", text, 4), faintly(remark.Why+" "+remark.Mark(), 4)...)
}

func citation(source int) string {
	if source == 0 {
		return ""
	}
	return fmt.Sprintf(" [%d]", source)
}

func optionText(option ruletext.Option) string {
	text := ": " + option.Label + ". It can be " + option.Allowed
	if option.Value != option.Default {
		text += ", and is " + option.Default + " by default"
	}
	return text + "."
}

func Problems(file string, problems, warnings ruleset.Problems) string {
	lines := lists.Map(problems, ruleset.Problem.String)
	lines = append(lines, prefixed(Warning.Render("warning: "), lists.Map(warnings, ruleset.Problem.String))...)
	if len(problems) == 0 {
		lines = append(lines, Good.Render(file+" has no problems."))
	}
	return Lines(lines)
}

// grid sets a table's numbers to the right.
func grid(rows [][]string) []string {
	rows[0] = Heading(rows[0]...)
	var right []int
	for i := 1; i < len(rows[0]); i++ {
		right = append(right, i)
	}
	return Columns(rows, right...)
}
