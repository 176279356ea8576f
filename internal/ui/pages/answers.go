package pages

import (
	"context"
	"encoding/json"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/recoup-rpg/recoup/internal/app/compare"
	"github.com/recoup-rpg/recoup/internal/app/dispatch"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/game/odds"
	"github.com/recoup-rpg/recoup/internal/present/chart"
	"github.com/recoup-rpg/recoup/internal/present/view"
	"github.com/recoup-rpg/recoup/internal/present/wording"
)

const progressEvery = 200 * time.Millisecond

var questionVerbs = []string{"forecast", "plan", "compare", "odds"}

// answerLine is the last line of the reply to a question.
type answerLine struct {
	HTML template.HTML `json:"html,omitempty"`
	// Refused says what the page can offer, if the answer is a refusal.
	Refused *commandResult `json:"refused,omitempty"`
	// CSV, Curves and SVG are for downloading. They come with the answer, so that they show the same moment.
	CSV    string `json:"csv,omitempty"`
	Curves string `json:"curves,omitempty"`
	SVG    string `json:"svg,omitempty"`
}

// AnswerQuestion is for static/question.js. The work ends when the page hangs up.
func AnswerQuestion(w http.ResponseWriter, v *Request) error {
	var given pageCommand
	if err := v.Decode(&given); err != nil {
		return err
	}
	if !slices.Contains(questionVerbs, given.Line) {
		return usererror.Unknown("question", given.Line, questionVerbs)
	}
	if slices.ContainsFunc(given.Words, func(word string) bool { return strings.EqualFold(word, "--save") }) {
		return usererror.New(usererror.Usage, "a question changes nothing: save the watches with rota")
	}
	_ = json.NewEncoder(w).Encode(withProgress(w, v, progressEvery, func() answerLine { return v.answer(given) }))
	return nil
}

func (v *Request) answer(given pageCommand) (answer answerLine) {
	if table, err := v.Table(); err == nil && v.IsGM() && given.Line == "compare" {
		given = withReadyMade(given, table.Book())
	}
	line, reply, err := v.Play(given.Command, given.Words)
	if err == nil {
		answer, err = downloadsOf(reply)
	}
	if err == nil {
		answer.HTML, err = v.replyHTML(reply)
	}
	if err != nil {
		answer.Refused = new(v.resultOf(line, nil, err))
		answer.HTML = answer.Refused.HTML
	}
	return answer
}

func downloadsOf(reply dispatch.Reply) (answerLine, error) {
	switch reply := reply.(type) {
	case dispatch.Odds:
		return answerLine{SVG: chart.OddsFigure(reply.Odds).SVG()}, nil
	case *compare.Comparison:
		// A sweep's figures are its table. Other comparisons chart each pool through time.
		table, err := reply.CSV()
		var curves []byte
		if err == nil && reply.Sweep == "" {
			curves = table
			table, err = reply.TableCSV()
		}
		return answerLine{CSV: string(table), Curves: string(curves), SVG: reply.Figure().SVG()}, err
	}
	return answerLine{}, nil
}

// mostCharted bounds the characters whose forecast gets charts.
const mostCharted = 16

type shownPrognosis struct {
	forecast.Prognosis
	Figure chart.Figure
}

// Hopeless reports whether every way fails for the same reason, which then needs saying only once.
func (shownPrognosis) Hopeless(row forecast.Row) bool {
	return !slices.ContainsFunc(row.Waits, func(wait forecast.When) bool {
		return wait.Outcome != forecast.Never || wait.Range != nil || wait.Reason != row.Waits[0].Reason
	})
}

func forecastHTML(ctx context.Context, reply dispatch.Forecast) (html template.HTML, err error) {
	shown := make([]shownPrognosis, len(reply.Characters))
	for i, prognosis := range reply.Characters {
		if shown[i].Prognosis = prognosis; i < mostCharted {
			if shown[i].Figure, err = reply.Figure(ctx, prognosis); err != nil {
				return "", err
			}
		}
	}
	answer := shownForecast{Who: "everyone", Ways: reply.Fit, Notes: wording.Away(reply.Forecast), Characters: shown}
	if len(shown) == 1 {
		answer.Who = shown[0].Name
	}
	// One sentence says it all if everyone is fit already, or if no way helps.
	if lines := view.FitLines(reply.Fit, wording.Foreseen(reply.Forecast)); len(lines) == 1 {
		answer.Ways, answer.Notes = nil, append(lines, answer.Notes...)
	}
	return render("forecast-answer", answer)
}

type shownForecast struct {
	Who        string
	Ways       []forecast.Fit
	Notes      []string
	Characters []shownPrognosis
}

// shownComparison calls the rulesets and the swept stat by their names.
type shownComparison struct{ *compare.Comparison }

func (c shownComparison) Figure() chart.Figure {
	figure := c.Comparison.Figure()
	figure.Key = lists.Map(c.Rulesets, func(side *compare.Side) string {
		return strings.Join(append([]string{side.Name()}, side.Choices()...), " · ")
	})
	for i := range figure.Panels {
		if c.Sweep != "" {
			figure.Panels[i].X.Label = c.SweepLabel()
		}
	}
	return figure
}

// Table leaves out the pools that are full under every ruleset.
func (c shownComparison) Table() compare.Table {
	table := c.Comparison.Table()
	if c.Sweep != "" {
		table.Heads[0] = c.SweepLabel()
	}
	table.Rows = lists.Filter(table.Rows, func(row compare.TableRow) bool {
		return slices.ContainsFunc(row.Cells, func(cell compare.Cell) bool {
			return cell.Level != "" || cell.Full != nil && !cell.Full.Now()
		})
	})
	return table
}

type shownOdds struct{ odds.Odds }

func (o shownOdds) Verdict() string { return wording.OddsVerdict(o.Odds) }

func (shownOdds) Rounded(mean float64) string { return strconv.FormatFloat(mean, 'f', 1, 64) }
