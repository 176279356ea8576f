package terminal

import (
	"fmt"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/present/ruletext"
)

func MarkdownReference(r ruletext.Reference) string {
	lines := []string{"# " + Markdown(referenceTitle(r))}
	lines = append(lines, markdownParagraphs(lists.NonZero(r.Summary)...)...)
	heading := func(title string) { lines = append(lines, "", "## "+Markdown(phrase.Capital(title)), "") }
	if r.Base != "" {
		heading("How this differs from " + r.Base)
		for _, difference := range r.Differences {
			lines = append(lines, "- "+Markdown(difference.Sentence()))
		}
		if len(r.Differences) == 0 {
			lines = append(lines, noDifference)
		}
	}
	for _, section := range r.Sections {
		heading(section.Title)
		for _, statement := range section.Statements {
			lines = append(lines, "- "+Markdown(statement.Text+citation(statement.Source))+markdownRemark(statement.Remark))
			if statement.Table != nil {
				lines = append(append(append(lines, ""), prefixed("  ", markdownTable(statement.Table.Lines()))...), "")
			}
		}
	}
	if len(r.Options) > 0 {
		heading("Options")
	}
	for _, option := range r.Options {
		lines = append(lines, "- **"+Markdown(option.String())+"**"+Markdown(optionText(option))+markdownRemark(option.Remark))
	}
	if example := r.Example; example != nil {
		heading("Worked example")
		lines = append(append(lines, Markdown(example.Text), ""), markdownTable(example.Table())...)
		lines = append(lines, markdownParagraphs(example.Night...)...)
	}
	if len(r.Sources) > 0 {
		heading("Sources")
	}
	for i, source := range r.Sources {
		lines = append(lines, fmt.Sprintf("%d. %s%s", i+1, Markdown(source.Text), markdownLink(source.Link)))
	}
	return Lines(append(lines, "", r.Footnote()))
}

func markdownRemark(remark ruletext.Remark) (text string) {
	if remark.Why != "" {
		text = " " + Markdown(remark.Why)
	}
	if mark := remark.Mark(); mark != "" {
		text += " *" + Markdown(mark) + "*"
	}
	return text
}
