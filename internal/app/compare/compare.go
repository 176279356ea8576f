// Package compare plays one party, scenario or sweep under several rulesets, side by side.
// The JSON of a Comparison is promised; lengths of time are in game seconds.
package compare

import (
	"context"
	"strings"

	"github.com/recoup-rpg/recoup/internal/app/command"
	"github.com/recoup-rpg/recoup/internal/base/gametime"
	"github.com/recoup-rpg/recoup/internal/base/lists"
	"github.com/recoup-rpg/recoup/internal/base/usererror"
	"github.com/recoup-rpg/recoup/internal/game/engine"
	"github.com/recoup-rpg/recoup/internal/game/forecast"
	"github.com/recoup-rpg/recoup/internal/rules/ruleset"
	"github.com/recoup-rpg/recoup/internal/storage/files"
)

type Comparison struct {
	// Scenario is the file's name, and Sweep the swept name. With neither, the party was compared.
	Scenario string `json:"scenario,omitempty"`
	Sweep    string `json:"sweep,omitempty"`
	// Drained is true if the party started with one hit each, and nothing else.
	Drained bool `json:"drained,omitempty"`
	// Stats are the swept character's formulas.
	Stats []ruleset.Setting `json:"stats,omitempty"`
	// Routine is how the time to full is spent, such as "asleep".
	Routine  string  `json:"routine"`
	Rulesets []*Side `json:"rulesets"`

	values []string
	// played tells that the curves are a scenario's own time, and not the way to full.
	played bool
}

// Side is what came of one ruleset.
type Side struct {
	// Label is the ruleset with the options that are not at their defaults.
	Label    string            `json:"label"`
	Rules    string            `json:"rules"`
	Options  []ruleset.Setting `json:"options"`
	Pools    []*Result         `json:"pools"`
	Problems []Problem         `json:"problems"`

	book    *ruleset.Book
	routine forecast.Routine
	// own marks the campaign's rules.
	own bool
}

// Heading is the label with the ruleset's name before it, where there is room for both. A file's label is its name already.
func (s *Side) Heading() string {
	if strings.HasPrefix(s.Label, s.book.Name) {
		return s.Label
	}
	return s.book.Name + " (" + s.Label + ")"
}

// Subject is one pool of one character.
type Subject struct {
	// Part counts a scenario's new lines, if it has several.
	Part int    `json:"part,omitempty"`
	Name string `json:"name,omitempty"`
	// Value is the sweep's, in place of a name.
	Value string `json:"value,omitempty"`
	Pool  string `json:"pool"`
}

// Result is how a subject fares under one ruleset.
type Result struct {
	Subject
	// Current and Max are at the scenario's end, or at the start of the way to full.
	Current int64 `json:"current"`
	Max     int64 `json:"max"`
	// Recovered is what the rules brought back during a scenario.
	Recovered int64 `json:"recovered"`
	// Full is null where the scenario stopped short.
	Full  *forecast.When `json:"full"`
	Curve forecast.Curve `json:"curve,omitempty"`

	// curve draws the way to full.
	curve func(ctx context.Context, length gametime.Duration) (forecast.Curve, error)
}

// Problem is something that a ruleset cannot play.
type Problem struct {
	// Line and Command are a scenario's, which stops there until its next new.
	Line    int    `json:"line,omitempty"`
	Command string `json:"command,omitempty"`
	// Values are those of the sweep that have this problem.
	Values  []string `json:"values,omitempty"`
	Message string   `json:"message"`
	// plain is the message for a page.
	plain string
}

func problemOf(err error) Problem { return Problem{Message: err.Error(), plain: usererror.Plain(err)} }

// Request is a compare line and what it may read.
type Request struct {
	Line  command.Line
	Files files.Source
	// State is called only if the party or its rules are needed.
	State    func() (*engine.State, error)
	Progress forecast.Progress
}

func Run(ctx context.Context, request Request) (*Comparison, error) {
	q, err := ask(request)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Drained: request.Line.Has("drained")}
	switch {
	case q.sweep != nil:
		err = q.compareSweep(ctx, c)
	case q.scenario != "":
		err = q.compareScenario(ctx, c)
	default:
		err = q.compareParty(ctx, c)
	}
	if err != nil {
		return nil, err
	}
	c.Routine = c.Rulesets[0].routine.String()
	return c, nil
}

func (q *question) compareParty(ctx context.Context, c *Comparison) error {
	state, err := q.State()
	if err != nil {
		return err
	}
	party, err := command.NewCast(state.Characters).Who(engine.PartyWord)
	if err != nil {
		return err
	}
	if c.Rulesets, err = q.sides(state.Book); err != nil {
		return err
	}
	for i, side := range c.Rulesets {
		// One by one, so that a stat which one lacks does not hide the others.
		for j, member := range party {
			if err := q.Progress.Tell(ctx, int64(i*len(party)+j), int64(len(c.Rulesets)*len(party))); err != nil {
				return err
			}
			adopted, _, err := engine.Apply(state.Only(member), engine.Adopt{Book: side.book}, forecast.Seed)
			if err == nil && c.Drained && member.State.Alive() {
				adopted, err = drainOne(adopted)
			}
			if err == nil {
				err = side.foresee(ctx, adopted, adopted.Characters[0], Subject{Name: member.Name})
			}
			if err != nil {
				side.Problems = append(side.Problems, problemOf(err))
			}
		}
	}
	return c.drawWayToFull(ctx)
}

// foresee adds a result for each of a character's pools.
func (s *Side) foresee(ctx context.Context, state *engine.State, who *engine.Character, subject Subject) error {
	outlook, err := forecast.OutlookOf(ctx, state, who, s.routine)
	if err != nil {
		return err
	}
	for _, pool := range outlook.Pools {
		subject.Pool = pool.Pool
		curve := func(ctx context.Context, length gametime.Duration) (forecast.Curve, error) {
			return forecast.CurveOf(ctx, state, who, pool.Pool, s.routine, length)
		}
		s.Pools = append(s.Pools, &Result{Subject: subject, Current: pool.Current, Max: pool.Max, Full: &pool.Full, curve: curve})
	}
	return nil
}

// Row is a subject's result under each ruleset; nil under one that could not play it.
type Row struct {
	Subject
	Results []*Result
}

// Rows lists the subjects in the order in which they first appear.
func (c *Comparison) Rows() []Row {
	var rows []Row
	places := map[Subject]int{}
	for i, side := range c.Rulesets {
		for _, result := range side.Pools {
			if _, met := places[result.Subject]; !met {
				places[result.Subject] = len(rows)
				rows = append(rows, Row{result.Subject, make([]*Result, len(c.Rulesets))})
			}
			rows[places[result.Subject]].Results[i] = result
		}
	}
	return rows
}

func (c *Comparison) drawWayToFull(ctx context.Context) error {
	for _, row := range c.Rows() {
		if err := row.draw(ctx); err != nil {
			return err
		}
	}
	return forecast.Cancelled(ctx)
}

// draw gives a subject's curves one length, so that they can share a chart.
func (r Row) draw(ctx context.Context) (err error) {
	played := lists.Filter(r.Results, func(result *Result) bool { return result != nil && result.Full != nil })
	waits := lists.Map(played, func(result *Result) forecast.When { return *result.Full })
	for _, result := range played {
		if result.Curve, err = result.curve(ctx, forecast.Horizon(waits)); err != nil {
			return err
		}
	}
	return nil
}

// Pool follows a pool to full during one activity, in campaigns of one character that each have their own rules.
func Pool(ctx context.Context, pool string, activity ruleset.Activity, states ...*engine.State) (Row, error) {
	row := Row{Subject{Pool: pool}, make([]*Result, len(states))}
	for i, state := range states {
		side := &Side{routine: forecast.Only(activity)}
		if err := side.foresee(ctx, state, state.Characters[0], Subject{}); err != nil {
			return Row{}, err
		}
		row.Results[i] = lists.Find(side.Pools, func(result *Result) bool { return result.Pool == pool })
	}
	return row, row.draw(ctx)
}
