package terminal

import (
	"slices"
	"strconv"

	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/phrase"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

// Footnotes numbers the reasons in a table, so that each is spelt out once.
type Footnotes struct{ reasons []string }

// Wait is a table's cell.
func (f *Footnotes) Wait(when forecast.When) string {
	if when.Reason == "" {
		return when.String()
	}
	if !slices.Contains(f.reasons, when.Reason) {
		f.reasons = append(f.reasons, when.Reason)
	}
	return Warning.Render(when.String()) + Faint.Render(" ["+strconv.Itoa(slices.Index(f.reasons, when.Reason)+1)+"]")
}

func (f *Footnotes) Lines() []string {
	lines := make([]string, len(f.reasons))
	for i, reason := range f.reasons {
		lines[i] = Faint.Render("["+strconv.Itoa(i+1)+"] ") + reason
	}
	return lines
}

func Forecast(answer forecast.Forecast) string {
	var rows [][]string
	var whole, bleeding []string
	var notes Footnotes
	dice := false
	for _, prognosis := range answer.Characters {
		name, doing := Strong.Render(prognosis.Name), prognosis.Activity.Doing()
		if prognosis.State != engine.OK {
			doing = string(prognosis.State)
		}
		waits := prognosis.Rows()
		if prognosis.Bleeding > 0 {
			bleeding = append(bleeding, prognosis.Name)
		} else if len(waits) == 0 {
			whole = append(whole, prognosis.Name)
		}
		for _, row := range waits {
			cells := []string{name, doing, row.What}
			for _, when := range row.Waits {
				cells, dice = append(cells, notes.Wait(when)), dice || when.Range != nil
			}
			rows, name, doing = append(rows, cells), "", ""
		}
	}
	var lines []string
	if len(rows) > 0 {
		ways := lists.Map(answer.Characters[0].Outlooks, func(outlook forecast.Outlook) string { return outlook.Label })
		heading := append(Heading("name", "now", "until"), Heading(ways...)...)
		lines = append(Columns(slices.Insert(rows, 0, heading)), notes.Lines()...)
	}
	travels := func(p forecast.Prognosis) bool { return !p.Outlooks[len(p.Outlooks)-1].StaysBehind }
	for _, fit := range answer.Fit {
		if len(rows) > 0 &&
			(fit.Way == forecast.WithHealing || fit.Way == forecast.OnJourney && slices.ContainsFunc(answer.Characters, travels)) {
			lines = append(lines, wording.Fit([]forecast.Fit{fit}, wording.Foreseen(answer))...)
		}
	}
	lines = append(lines, wording.Away(answer)...)
	if dice {
		lines = append(lines, Faint.Render(`The rules roll dice: "about" is the median, and nine falls in ten land within the brackets.`))
	}
	if len(bleeding) > 0 {
		warning := Bad.Render("Still bleeding: " + phrase.Join(bleeding, "and") + ".")
		lines = append(lines, warning+" The forecast takes it that nobody stanches it.")
	}
	if len(whole) > 0 {
		lines = append(lines, "Nothing to wait for: "+phrase.Join(whole, "and")+".")
	}
	return Lines(lines)
}
