package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/present/view"
)

// Log is each entry under a heading with its game time.
func Log(log view.Log) string {
	var lines []string
	if log.More {
		lines = append(lines, Faint.Render("There are earlier entries: add --all to see them."))
	}
	for _, entry := range log.Entries {
		number := ""
		if entry.Number > 0 {
			number = fmt.Sprintf("#%d  ", entry.Number)
		}
		lines = append(lines, Faint.Render(number+entry.Began().String())+"  "+Strong.Render(entry.Command)+Warning.Render(standing(entry)))
		lines = append(lines, prefixed("    ", entryLines(entry))...)
	}
	if len(lines) == 0 {
		return "Nothing has happened yet.\n"
	}
	return Lines(lines)
}

func standing(entry view.Entry) string {
	text := ""
	if entry.By != "" {
		text = " (by " + entry.By + ")"
	}
	if entry.Undone {
		text += " (undone)"
	}
	return text
}

// MarkdownLog is the story as it stands, by game day: what was undone is left out.
func MarkdownLog(log view.Log) string {
	lines := []string{"# Campaign log"}
	var day int64
	for _, entry := range log.Entries {
		if entry.Undone || entry.Target != 0 {
			continue
		}
		began := entry.Began()
		if began.Day != day {
			day = began.Day
			lines = append(lines, "", "## "+Markdown(phrase.Capital(began.DateOrDay())), "")
		}
		lines = append(lines, fmt.Sprintf("- **%s** %s", began.ShortTime(), Markdown(entry.Command+standing(entry))))
		told := []string{entry.Moved()}
		for _, change := range entry.Changes {
			told = append(told, prefixed(change.Name+": ", lists.Map(ChangeLines(entry, change), strings.TrimSpace))...)
		}
		for _, line := range lists.NonZero(slices.Concat(told, entry.Activities(), entry.Notes)...) {
			lines = append(lines, "  - "+Markdown(Plain(line)))
		}
	}
	return Lines(lines)
}

// MarkdownRecap gives each line of a recap a paragraph.
func MarkdownRecap(recap []string) string { return "# Recap\n" + Lines(markdownParagraphs(recap...)) }
