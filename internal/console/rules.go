package console

import (
	"context"

	"github.com/recoup-rpg/recoup/internal/report"
	"github.com/recoup-rpg/recoup/internal/rules"
	"github.com/recoup-rpg/recoup/internal/rulesets"
)

// Rulesets lists the built-in ones.
type Rulesets struct {
	Rulesets []Listed `json:"rulesets"`
}

type Listed struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Options are at their defaults.
	Options []rules.Setting `json:"options"`
}

func (r Rulesets) Text() string {
	var rows [][]string
	for _, listed := range r.Rulesets {
		rows = append(rows, []string{report.Strong.Render(listed.ID), listed.Name}, []string{"", listed.Summary})
		for _, option := range listed.Options {
			rows = append(rows, []string{"", report.Faint.Render(option.String())})
		}
	}
	return report.Lines(report.Columns(rows))
}

func answerRules(context.Context, Request) (Reply, error) {
	books, err := rulesets.All()
	var list Rulesets
	for _, book := range books {
		list.Rulesets = append(list.Rulesets, Listed{book.ID, book.Name, book.Summary, book.Settings})
	}
	return list, err
}
