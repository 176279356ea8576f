package terminal

import (
	"fmt"
	"strings"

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
		for _, line := range entryLines(entry) {
			lines = append(lines, "    "+line)
		}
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
			for _, line := range ChangeLines(entry, change) {
				told = append(told, change.Name+": "+strings.TrimSpace(line))
			}
		}
		for _, line := range append(append(told, entry.Activities()...), entry.Notes...) {
			if line != "" {
				lines = append(lines, "  - "+Markdown(Plain(line)))
			}
		}
	}
	return Lines(lines)
}

// MarkdownRecap gives each line of a recap a paragraph.
func MarkdownRecap(recap []string) string {
	lines := []string{"# Recap"}
	for _, line := range recap {
		lines = append(lines, "", Markdown(line))
	}
	return Lines(lines)
}
